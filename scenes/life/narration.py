"""The narration: how a run begins, what it is doing, and how it has ended."""

import numpy as np

from sandbox.core.words import count
from sandbox.kernels import life
from sandbox.kernels.life.rules import ALIVE
from sandbox.kernels.life.watch import Cycle
from scenes.life.look import Now, present, showpiece, title

STEADY = 30  # readings of the chart without a change


def narrate(moment: Now) -> str:
    state, params = present(moment), moment.params
    watch, cells = state.watch, count(state.watch.alive, "cell")
    if not watch.alive:
        return _empty(moment)
    if moment.step == 0:
        return _opening(moment, cells)
    if state.rule != moment.before.rule:
        return f"The rule is now {title(state.rule)}, with {cells} to work on."
    intact = params.loaded and watch.alive == len(params.loaded.cells.x)
    if intact and showpiece(params) == "logic-gates":
        return "OR passes an electron from either clock, XOR from one alone, AND only from both."
    if watch.cycle:
        return _repeating(watch.cycle, cells)
    if state.rule.states > 2:
        live = life.tally(state.board, ALIVE)
        if state.rule.wired:
            return f"{count(live, 'electron')} on {cells} of wire. A tail follows each head."
        return f"{live:,} alive and {watch.alive - live:,} dying. A dying cell blocks any birth."
    if watch.age >= STEADY and np.ptp(moment.series("alive")[1][-STEADY:]) == 0:
        return f"The count holds steady at {watch.alive:,}, but something is still on the move."
    if outside := moment.metrics["outside"]:
        return f"No cell ever moves, yet life gets out: {outside:,} of {cells} outside the bag."
    if params.bounds:
        share = watch.alive / params.bounds.area.size
        return (
            f"Each cell obeys only its neighbours. {watch.alive:,} alive: {share:.1%} of the grid."
        )
    spread = f"{state.board.area.width:,} × {state.board.area.height:,}"
    return f"Each cell obeys only its neighbours. {watch.alive:,} alive, spread over {spread}."


def _opening(moment: Now, cells: str) -> str:
    params, pattern = moment.params, moment.params.loaded
    if params.bag:
        return f"{cells}, scattered in the bag. Each lives or dies by its eight neighbours alone."
    if pattern is None:
        return f"{cells} to begin with. Each lives or dies by its eight neighbours alone."
    name = pattern.name or (params.file.name if params.file else "")
    credit = f" ({_short(pattern.author)})" * bool(pattern.author)
    return f"{_short(name)}{credit}: {cells} under {title(params.law)}."


def _short(words: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in words[:37])
    return shown if len(shown) <= 36 else shown[:35] + "…"


def _empty(moment: Now) -> str:
    if moment.state.watch.age == 0:
        return "The board is empty. Pause and draw some cells, stamp a pattern or paste one."
    if last := moment.before.watch.alive:
        return f"Extinct at generation {moment.step:,}, as the last {count(last, 'cell')} died."
    return "Extinct. With no cell alive, none can ever be born."


def _repeating(cycle: Cycle, cells: str) -> str:
    period = count(cycle.period, "generation")
    if cycle.across or cycle.down:
        moves = (cycle.across, "right", "left"), (cycle.down, "down", "up")
        way = " and ".join(f"{abs(n)} {on if n > 0 else back}" for n, on, back in moves if n)
        return f"A spaceship: after {period} the same shape is back, {way}."
    if cycle.period == 1:
        return f"A still life of {cells}: nothing will ever change again."
    return f"It has settled into a cycle: the same board comes back every {period}, for ever."
