"""What the rule on show does, read from its marks."""

import numpy as np

from sandbox.core.words import count
from sandbox.kernels.density.automaton import mostly_on
from sandbox.kernels.genetic.breeding import selects
from scenes.common.breeding.controls import LOTTERY
from scenes.density.shown import Shown

PLATEAU = 0.55  # about what a rule scores that gives every row the same verdict
LEAP = 0.1  # a gain in the share of rows right
LOPSIDED = 0.85  # the share of the rows it gets right that are of one kind
CLOSE = 0.15  # how far from a half the density of a close call may be


def narrate(shown: Shown) -> str:
    moment = shown.moment
    right = shown.right
    score = f"{shown.name} gets {right.sum():,} of {len(right):,} right."
    if not (moment.params.bred and shown.is_champion):
        return f"{score} {habit(shown)}"
    if not moment.step:
        return f"The first rules are random. {score} {habit(shown)}"
    if not selects(moment.params):
        return f"{score} {LOTTERY}"
    former = former_champion(shown)
    if former is not None and right.mean() >= max(former, PLATEAU) + LEAP:
        return f"A leap: {right.mean():.0%} right, where the last champion gets {former:.0%}."
    return f"{score} {habit(shown)}"


def former_champion(shown: Shown) -> float | None:
    """Its fitness on this generation's rows, if it was kept."""
    kept = (shown.state.genomes == shown.moment.before.champion).all(axis=1)
    return float(shown.state.fitness[kept.argmax()]) if kept.any() else None


def habit(shown: Shown) -> str:
    rows = shown.state.trials
    right = shown.right
    dark = mostly_on(rows)
    if right.all():
        return "Other rows may yet catch it out."
    if not right.any():
        return "No row ends as it should."
    for kind, state in (dark, "on"), (~dark, "off"):
        if kind[right].mean() >= LOPSIDED and right[~kind].sum() < (~kind).sum() / 2:
            some = "All" if kind[right].all() else "Nearly all"
            return f"{some} of those began mostly {state}."
    clear = np.count_nonzero(abs(rows[~right].mean(axis=1) - 0.5) > CLOSE)
    if not clear:
        return "It misses only close calls."
    return f"It misses {count(int(clear), 'clear case')}."
