"""Explain for the ants: one move of one ant, with the pheromone values that it sensed."""

from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Ints
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Symbol
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.core.words import count, number
from sandbox.kernels import ants
from sandbox.kernels.ants import Params, State
from scenes.ants.narration import Now
from scenes.ants.picture import draw_ground, draw_path, extent
from scenes.common.choice import (
    LAY,
    LOOK,
    SPIN,
    STAGES,
    WEIGH,
    Option,
    draw_choice,
    draw_options,
    evaporation_equation,
    narrate_spin,
)
from scenes.common.following import AntExplanation
from scenes.common.working import Equation, Term, draw_working

SEEN = 6.5  # the most points in view along the shorter side


class Move(NamedTuple):
    path: Ints
    made: int  # the number of moves before this one
    directions: Ints  # of the moves that it could make
    ways: list[Option]

    @property
    def taken(self) -> Option:
        return next(way for way in self.ways if way.taken)


class OneMove(AntExplanation[Params, State]):
    idea = "Explain: one ant's choice among its neighbours"

    def stages(self, moment: Now) -> tuple[str, ...]:
        return STAGES if moment.state.outing and len(walked_paths(moment.state)) else ()

    def moves(self, moment: Now) -> list[int]:
        return [len(without_padding(path)) - 1 for path in walked_paths(moment.state)]

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return [Symbol("pheromone τ", "orange"), Symbol("this ant's path", "purple", None)]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        state, move, stage = moment.state, self.move(moment, view), view.stage or 0
        left, right = self.draw_steppers(canvas, moment, view)
        _draw_neighbourhood(canvas.region(left), state, move, stage)
        if stage == LAY:
            draw_working(canvas, right, _laying(state, move))
        else:
            draw_choice(
                canvas, right, move.ways, "height y", (state.rules.alpha, state.rules.beta), stage
            )

    def narrate(self, moment: Now, view: View) -> str:
        state, move = moment.state, self.move(moment, view)
        free = [way for way in move.ways if not way.remark]
        top = max(free, key=lambda way: way.chance)
        if view.stage == LOOK:
            around = state.grid.neighbours[move.path[move.made], move.directions]
            if np.isin(around, move.path[: move.made]).all():
                return "The ant has already visited every neighbour, so it may go to any of them."
            return f"The ant has {count(len(free), 'neighbour')} that it has not visited."
        if view.stage == WEIGH:
            if not top.weight:
                return "Every weight is 0, so the ant will choose at random."
            return (
                f"Each weight is pheromone times height. {top.name} has the largest, "
                f"{number(top.weight)}."
            )
        if view.stage == SPIN:
            return narrate_spin(move.ways)
        return (
            "After the iteration some pheromone evaporates, and short paths lay more than long "
            "ones."
        )

    def move(self, moment: Now, view: View) -> Move:
        state, grid = moment.state, moment.state.grid
        ant, made = self.followed(moment, view)
        path = without_padding(walked_paths(state)[ant])
        here = path[made]
        around, weights = grid.neighbours[here], ants.move_weights(state, state.rules)[here]
        choices = ants.allowed_moves(grid.ways[here], np.isin(around, path[:made]))
        slices = ants.wheel_slices(weights, choices)
        directions = np.flatnonzero(grid.ways[here])
        ways = [
            Option(
                letter,
                ants.sensed_pheromone(state)[here, direction],
                str(grid.places[around[direction], 1]),
                weights[direction],
                slices[direction] / slices.sum(),
                bool(around[direction] == path[made + 1]),
                "" if choices[direction] else "already visited",
            )
            for letter, direction in zip("ABCDEFGH", directions, strict=False)
        ]
        return Move(path, made, directions, ways)


def walked_paths(state: State) -> Ints:
    """The paths of the ants that left home."""
    return state.paths[np.diff(state.paths[:, :2]).any(axis=1)]


def without_padding(path: Ints) -> Ints:
    """The path without the repeats of its last point."""
    return path[: 1 + np.count_nonzero(np.diff(path))]


def _draw_neighbourhood(canvas: Canvas, state: State, move: Move, stage: int) -> None:
    grid, whole = state.grid, extent(state.grid)
    here = grid.places[move.path[move.made]]
    room = np.array([canvas.box.width, canvas.box.height])
    half = np.minimum((whole.width, whole.height), SEEN * room / room.min()) / 2
    x, y = np.clip(here, whole[:2] + half - 1e-9, whole[2:] - half)
    world = canvas.world(Box.centred((x, y), *2 * half), canvas.box.inset(8))
    draw_ground(world, state, state.pheromone if stage == LAY else state.old_pheromone)
    draw_path(world, grid, move.path if stage == LAY else move.path[: move.made + 1], "purple", 7)
    around = grid.places[grid.neighbours[move.path[move.made], move.directions]]
    draw_options(world, here, around, move.ways, stage)


def _laying(state: State, move: Move) -> list[Equation]:
    """The pheromone update for the point that the ant chose, or for the edge to it."""
    rules, grid, taken = state.rules, state.grid, move.taken
    edge = move.path[move.made : move.made + 2]
    site = (edge[0], grid.directions(edge)[0]) if state.old_pheromone.ndim == 2 else edge[1]
    laid = ants.deposit(grid, ants.paths_to_food(grid, state.paths), rules)[site]
    length, fed = float(grid.lengths(move.path)), grid.food[move.path[-1]]
    kept = Term("kept", number((1 - rules.evaporation) * taken.scent), "blue")
    where = f"the way to {taken.name}" if state.old_pheromone.ndim == 2 else taken.name
    return [
        evaporation_equation(rules.evaporation, taken.scent, where),
        Equation(
            "laid",
            [
                "2 ·",
                Term("height", str(rules.height)),
                "/",
                Term("L", number(length) if fed else "∞"),
            ],
            number(2 * rules.height / length * fed),
            "purple",
            "This ant lays pheromone along its whole path" if fed else "This ant never found food",
        ),
        Equation(
            "τ",
            [kept, "+", Term("Σ laid", number(laid), "purple")],
            number(state.pheromone[site]),
            "red",
            "Add that of every ant that came here",
        ),
    ]
