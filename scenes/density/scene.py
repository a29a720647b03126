"""Density: an automaton's rule is bred to tell whether most of its cells are on."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from sandbox.core.actions import Edit
from sandbox.core.arrays import Floats, Ints
from sandbox.core.budget import Budgeted
from sandbox.core.canvas import SMALL, Canvas, Colour
from sandbox.core.chart import Chart, Level, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.geometry import Box
from sandbox.core.random_search import RandomSearch
from sandbox.core.scene import Control, Notes, Preset, Response
from sandbox.core.spec import Value
from sandbox.core.view import Pointer, View
from sandbox.core.words import count
from sandbox.kernels import density
from sandbox.kernels.density import Params, toggle
from sandbox.kernels.density.evolution import CASES, OFFSETS, SEEN, VOTERS, any_density, mostly_on
from sandbox.kernels.evolution.state import State
from sandbox.kernels.genetic.breeding import selects
from sandbox.kernels.genetic.selection import ranked
from scenes.common.breeding.controls import LOTTERY
from scenes.common.evolving import Evolving
from scenes.common.widgets import heading, tile
from scenes.density import table
from scenes.density.bags import OFF, SETTLED, draw_bags, draw_compact, draw_ring
from scenes.density.explain import Rules
from scenes.density.shown import ChosenRule, Now, ShownRule, cell_under_pointer, expands_blocks

STACKS = 10  # on each side of a half
NO_ROW = -1
PLATEAU = 0.55  # about the score of a rule that gives every row the same answer
LEAP = 0.1  # a gain in the share of rows right
LOPSIDED = 0.85  # a rule is one-sided if this share of its right rows is of one kind
CLOSE = 0.15  # how far from a half the density of a close call may be
BAR = 50  # cells in a full bar
TEXTBOOK: dict[str, Value] = {"cells": 149, "rows": "coin-toss"}


def guess(count: int, rng: Generator, rows: str, cells: int, trials: int) -> Floats:
    tests = density.random_rows(Params(rule="gkl", rows=rows, cells=cells, trials=trials), rng)
    return np.asarray(density.classifies(any_density(count, CASES, rng), tests).mean(axis=1))


def rows_of_bricks(shown: ShownRule) -> Ints:
    """The row that each brick stands for. Rows that the rule got wrong are at the bottom."""
    rows = shown.state.cases
    excess = rows.sum(axis=1, dtype=int) - (rows.shape[1] // 2 + 1)  # from 0 up, it is mostly on
    width = math.ceil(max(excess.max() + 1, -excess.min()) / STACKS)
    stacks = STACKS + excess // width
    order = np.argsort(shown.right, kind="stable")
    wall = np.full((np.bincount(stacks).max(), 2 * STACKS), NO_ROW)
    for stack in range(2 * STACKS):
        members = order[stacks[order] == stack]
        wall[: len(members), stack] = members
    return wall


def row_under(pointer: Pointer, shown: ShownRule) -> Ints | None:
    wall = rows_of_bricks(shown)
    level, stack = cell_under_pointer(pointer)
    if level >= len(wall) or wall[level, stack] == NO_ROW:
        return None
    return np.asarray(shown.state.cases[wall[level, stack]])


def draw_marking(canvas: Canvas, box: Box, shown: ShownRule) -> None:
    right = shown.right
    score = f"{right.sum()} of {len(right)}" if len(right) < 1000 else f"{right.mean():.1%} of"
    body = heading(canvas, box, f"{score} rows right")
    labels, body = body.cut_bottom(30, gap=4)
    wall = rows_of_bricks(shown)
    grid = canvas.world(Box(0, 0, 2 * STACKS, len(wall)), body, stretch=True)
    grid.cells(np.where(wall == NO_ROW, 0, 1 + right[wall]), grid.box, [None, "red", "green"], 2)
    grid.zone("rows")
    canvas.line([body.at(0, 0), body.at(1, 0)], "ghost", 2)
    canvas.line([body.at(0.5, 0), body.at(0.5, 1)], "ink", 3, dash=8)
    canvas.text("fewer on", labels.at(0, 0.5), SMALL, "muted", anchor="left")
    canvas.text("half", labels.centre, SMALL, "muted")
    canvas.text("more on", labels.at(1, 0.5), SMALL, "muted", anchor="right")
    on_show = [row for row, kept in zip(shown.pick[1], shown.kept, strict=True) if not kept]
    grid.marks(np.argwhere(np.isin(wall, on_show))[:, ::-1] + 0.5, "card", 9, halo="ink")
    if (hover := shown.hovering("rows")) and row_under(hover, shown) is not None:
        level, stack = cell_under_pointer(hover)
        grid.rect(Box(stack, level, stack + 1, level + 1), None, outline="ink", width=3)


def narrate(shown: ShownRule) -> str:
    moment = shown.moment
    right = shown.right
    score = f"{shown.name} gets {right.sum():,} of {len(right):,} right."
    if not (moment.params.bred and shown.is_champion):
        return f"{score} {describe_rule(shown)}"
    if not moment.step:
        return f"The first rules are random. {score} {describe_rule(shown)}"
    if not selects(moment.params):
        return f"{score} {LOTTERY}"
    former = former_champion(shown)
    if former is not None and right.mean() >= max(former, PLATEAU) + LEAP:
        return (
            f"A big improvement: this champion gets {right.mean():.0%} right, where the last one "
            f"gets {former:.0%}."
        )
    return f"{score} {describe_rule(shown)}"


def former_champion(shown: ShownRule) -> float | None:
    """Its fitness on this generation's rows, if it was kept."""
    kept = (shown.state.genomes == shown.moment.before.champion).all(axis=1)
    return float(shown.state.fitness[kept.argmax()]) if kept.any() else None


def describe_rule(shown: ShownRule) -> str:
    rows = shown.state.cases
    right = shown.right
    dark = mostly_on(rows)
    if right.all():
        return "It may still fail on other rows."
    if not right.any():
        return "No row ends as it should."
    for kind, state in (dark, "on"), (~dark, "off"):
        if kind[right].mean() >= LOPSIDED and right[~kind].sum() < (~kind).sum() / 2:
            some = "All" if kind[right].all() else "Nearly all"
            return f"{some} of those began mostly {state}."
    if right.mean() >= PLATEAU + 2 * LEAP and expands_blocks(shown.rule, rows.shape[1]):
        return "It uses block expansion: a large block spreads everywhere."
    clear = np.count_nonzero(abs(rows[~right].mean(axis=1) - 0.5) > CLOSE)
    if not clear:
        return "It fails only on rows that are nearly half on."
    return f"It misses {count(int(clear), 'clear case')}."


def member_under(pointer: Pointer, shown: ShownRule) -> int:
    level, _ = cell_under_pointer(pointer)
    return int(ranked(shown.state.fitness)[::-1][level])


def draw_population(canvas: Canvas, box: Box, shown: ShownRule) -> None:
    state = shown.state
    order = ranked(state.fitness)[::-1]
    body = heading(canvas, box, f"{count(len(order), 'rule')}, best on top")
    labels, body = body.cut_bottom(30, gap=2)
    bars, genes = body.cut_right(body.width / 4, gap=8)
    canvas.cells(state.genomes[order], genes, [OFF, "blue"])
    canvas.cells(np.arange(BAR) + 0.5 < BAR * state.fitness[order, None], bars, [OFF, "green"])
    canvas.text("answers", (genes.centre[0], labels.centre[1]), SMALL, "muted")
    canvas.text("fitness", (bars.centre[0], labels.centre[1]), SMALL, "muted")
    lines = canvas.world(Box(0, 0, 1, len(order)), body, stretch=True)
    lines.zone("population")
    level = order.tolist().index(shown.member)
    draw_ring(lines, Box(0, level, 1, level + 1))


def draw_votes(canvas: Canvas, box: Box, rule: str) -> None:
    bands = heading(canvas, box, "Written as a vote").rows(1, 1, gap=4)
    for state, voters, band in zip(("off", "on"), VOTERS[rule], bands, strict=True):
        label, rest = band.cut_top(30, gap=4)
        words = f"A cell that is {state} counts:"
        canvas.text(words, label.at(0, 0.5), SMALL, "muted", anchor="left", fit=label.width)
        strip, _ = rest.cut_top(min(rest.height, rest.width / SEEN))
        for offset, cell in zip(OFFSETS, strip.columns(*[1] * SEEN, gap=5), strict=True):
            fill: Colour = "purple" if offset in voters else OFF
            tile(canvas, cell, f"{offset:+}".replace("-", "−") if offset else "0", fill, SMALL)
            if not offset:
                canvas.rect(cell, None, outline="ink", width=3, radius=7)


class Density(Evolving[Params], Budgeted[Params, State]):
    name = "density"
    title = "Density"
    topic = "Cellular automata"
    idea = "A genetic algorithm breeds an automaton that counts"
    params = Params
    kernel = density
    edits = {"toggle": toggle}
    explanation = Rules(density)
    choices = (ChosenRule,)
    mouse = (
        "Click an answer of the rule to flip it, a brick to see its row, or any rule to try it. "
        "Draw on a first row. Point at a cell to see the case that made it."
    )
    judged_by = "best"
    poster = "default", 0, 12
    presets = {
        "gkl": Preset(
            "A rule written by hand in 1978, which is right on 82% of coin-toss rows",
            {"rule": "gkl", **TEXTBOOK},
        ),
        "majority": Preset(
            "The obvious rule, a majority of neighbours, freezes into stripes",
            {"rule": "majority", **TEXTBOOK},
        ),
        "coin-toss": Preset(
            "When every training row is nearly half on, the rules do not improve",
            {"rows": "coin-toss"},
        ),
        "no-crossover": Preset(
            "At this low rate, mutation alone seldom finds a good rule", {"crossover": "none"}
        ),
        "mitchell": Preset(
            "As large as Mitchell's experiment: 149 cells, 100 generations",
            {"cells": 149, "generations": 100},
        ),
    }
    notes = Notes(
        "All the cells of a ring must turn on if most of them started on, and off otherwise. A "
        "cell sees only three cells on each side, so no cell can count them all. A genome is a "
        "rule: its answers to all 128 cases. The first champions score about a half, because "
        "they give nearly every row the same answer. Then the score jumps, when rules appear "
        "that can classify the easy rows. Most use block expansion: they give one answer unless "
        "a large block of the other kind spreads. That fails on many hard rows, as the bags "
        "and the chart's coin-toss rows show. Textbooks call this task density classification, "
        "a row an initial configuration, and breeding from the fittest few truncation selection. "
        "Each generation is tested on new rows, so the scores vary. Mitchell's ring had 149 "
        "cells; ours is smaller, for speed.",
        (
            "new cell = rule[the 7 cells, read as a binary number]",
            "fitness = rows that end right ÷ rows tried",
        ),
        (
            (
                "After the score jumps, set Rows to coin-toss. How good is the champion on these "
                "hard rows?"
            ),
            "Set Crossover to none, and restart. Does the score jump? And with 8 mutations?",
            "Click the last champion's answer for 0 cells on. Why does it lose half its rows?",
            "Compare the presets majority and gkl. Which has borders that move?",
        ),
    )

    def pace(self, params: Params) -> float:
        return max(0.6, params.generations / 60)

    def control(self, params: Params) -> Control | None:
        return super().control(params) if params.bred else None

    def chart(self, moment: Now) -> Chart:
        params = moment.params
        coin_toss = Line("coin_toss", "purple", "coin tosses")
        chart = Chart(
            "Share of rows right",
            (Line("best", "green", "score"), coin_toss),
            low=0,
            high=1,
            levels=(Level("chance", 0.5),),
        )
        if not params.bred:
            return chart
        problem = params.rows, params.cells, params.trials
        most = 1_000_000 // params.trials
        search = RandomSearch(guess, problem, large_only=True, most_guesses=most)
        lines = Line("best", "green"), Line("mean", "blue"), coin_toss
        return replace(chart, lines=lines, random_search=search)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        cells = [Symbol("cell on", "blue", "square"), Symbol("stays on", SETTLED, "square")]
        rows = [
            Symbol("row right", "green", "square"),
            Symbol("row wrong", "red", "square"),
            Symbol("row in a bag", "ink", "ring"),
        ]
        return cells if view.compact else cells + rows

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        shown = ShownRule(moment, view)
        if view.compact:
            draw_compact(canvas, shown)
            return
        lit = table.lit_case(shown)
        below, bags = canvas.box.inset(4, 0).cut_bottom(min(canvas.box.height * 0.36, 280), gap=14)
        answers, marks, rest = below.columns(6, 5, 5, gap=28)
        draw_bags(canvas, bags, shown, lit)
        table.draw_table(canvas, answers, shown, lit)
        draw_marking(canvas, marks, shown)
        if moment.params.bred:
            draw_population(canvas, rest, shown)
        else:
            draw_votes(canvas, rest, moment.params.rule)

    def narrate(self, moment: Now, view: View) -> str:
        return narrate(ShownRule(moment, view))

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        shown = ShownRule(moment, view)
        match pointer.kind, pointer.zone:
            case "press", "answers":
                flip = Edit("toggle", {"rule": shown.member, "case": table.case_under(pointer)})
                return flip, _picking(shown, shown.member)
            case "press" | "drag", "population":
                return _picking(shown, member_under(pointer, shown))
            case "press", "rows":
                row = row_under(pointer, shown)
                return None if row is None else _keeping(view, int(mostly_on(row)), row)
            case "press" | "drag", "first row":
                return _keeping(view, pointer.index, _drawn_on(shown, pointer))
        return None

    @key("z", "Show the champion again, on new rows")
    def let_go(self, moment: Now, view: View) -> Response:
        return view.choosing(ChosenRule())


def _picking(shown: ShownRule, member: int) -> View:
    """The rows stay the same, so that only the rule differs."""
    picked = shown.moment.step, member, *shown.pick[1]
    return shown.view.choosing(replace(ChosenRule.of(shown.view), member=picked))


def _keeping(view: View, side: int, row: Ints) -> View:
    cells = tuple(row.tolist())
    picked = ChosenRule.of(view)
    return view.choosing(
        replace(picked, right_row=cells) if side else replace(picked, left_row=cells)
    )


def _drawn_on(shown: ShownRule, pointer: Pointer) -> Ints:
    """A press flips a cell, and a drag gives more cells the same value."""
    row: Ints = shown.histories[pointer.index].rows[0].copy()
    _, cell = cell_under_pointer(pointer)
    if pointer.kind == "press":
        row[cell] ^= 1
    else:
        _, last = cell_under_pointer(replace(pointer, x=pointer.last[0]))
        row[min(cell, last) : max(cell, last) + 1] = row[last]
    return row


SCENE = Density()
