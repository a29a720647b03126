"""Explain for the flock: one particle's step, with real numbers."""

from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.core.canvas import Canvas, Tint
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.core.words import count, number
from sandbox.kernels import flock
from sandbox.kernels.flock import Move, Params, State
from scenes.common.panes import picture_and_working
from scenes.common.stepping import OneOfMany
from scenes.common.tags import Tag, draw_tags
from scenes.common.working import Equation, Term, draw_working, format_fixed, format_pair
from scenes.flock.picture import NEAR, Now, chosen_one, draw_floor, neighbourhood

STAGES = "Jitter", "Look", "Average", "Follow"
JITTER, LOOK, AVERAGE, FOLLOW = range(4)
LISTED = 5  # the number of distances that are listed


class Step(NamedTuple):
    particle: int
    move: Move
    start: Floats
    neighbours: Ints
    end: Floats

    @property
    def x(self) -> Floats:
        return np.asarray(self.move.jittered[self.particle])

    @property
    def m(self) -> Floats:
        return np.asarray(self.move.jittered[self.neighbours].mean(axis=0))

    @property
    def share(self) -> Floats:
        return np.asarray(self.move.draws[self.particle] + self.move.params.pull)

    @property
    def distances(self) -> Floats:
        others = self.move.jittered[self.neighbours]
        return np.sort(flock.distances(self.x[None], others, self.move.params.metric)[0])


class OneMove(OneOfMany[Params, State]):
    idea = "Explain: one particle's step, with its real numbers"

    def stages(self, moment: Now) -> tuple[str, ...]:
        move = moment.state.move
        if move is None:
            return ()
        return STAGES if move.params.neighbours and len(move.jittered) > 1 else STAGES[:LOOK]

    def followed(self, moment: Now, view: View) -> tuple[int, int]:
        moving = _moving(moment)
        return int(np.searchsorted(moving, step_of(moment, view).particle)), len(moving)

    def choose(self, moment: Now, view: View, one: int) -> int:
        return int(_moving(moment)[one])

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        step, stage = step_of(moment, view), view.stage or 0
        left, sums = picture_and_working(canvas.box, 0.55, least=600)
        picture = self.draw_stepper(canvas, left, f"Particle {step.particle + 1:,}")
        _draw_step(canvas, picture, step, stage)
        equations = working(step)
        draw_working(canvas, sums.cut_top(sums.height * len(equations) / 4)[0], equations, stage)

    def narrate(self, moment: Now, view: View) -> str:
        step, stage = step_of(moment, view), view.stage or 0
        params, k = step.move.params, len(step.neighbours)
        if stage == JITTER:
            return f"It moves at random, by up to {number(params.jitter)} along each axis."
        if stage == LOOK:
            reach = number(step.distances[-1])
            return f"It looks only at the {count(k, 'particle')} within {reach} of it."
        before, after = (np.hypot(*(step.m - place)) for place in (step.x, step.end))
        if stage == AVERAGE:
            return f"Their mean, m, is {number(before)} away. A wider gap allows a longer move."
        across, up = (f"{format_fixed(100 * share, 0)}%" for share in step.share)
        gap = f"from {number(before)} to {number(after)}"
        return f"It goes {across} of the way to m across, and {up} up or down: the gap goes {gap}."


def _moving(moment: Now) -> Ints:
    return np.flatnonzero(~flock.outside(moment.before.positions, moment.params))


def step_of(moment: Now, view: View) -> Step:
    """The step of the chosen particle, or of the first that moved if that one did not."""
    move = moment.state.move
    moving = _moving(moment)
    particle = chosen_one(moment, view)
    assert move, "there are stages only when there is a move"
    particle = particle if particle in moving else int(moving[0])
    neighbours = flock.nearest(move.jittered, move.params, np.array([particle]))[0]
    start, end = moment.before.positions[particle], moment.state.positions[particle]
    return Step(particle, move, start, neighbours, end)


def working(step: Step) -> list[Equation]:
    params, k = step.move.params, len(step.neighbours)
    x = Term("x", format_pair(step.x, 1), "red")
    jitter = Term("jitter", format_pair(step.x - step.start, 1), "purple")
    began = Term("x₀", format_pair(step.start, 1))
    equations = [Equation("x", [began, "+", jitter], x.value, "red", "Jitter")]
    if not k:
        return equations
    listed = [format_fixed(each, 1) for each in step.distances]
    if k > LISTED:
        listed[LISTED - 2 : -1] = ["…"]
    least = Term(f"the least {k} of {len(step.move.jittered) - 1:,}", ", ".join(listed), "orange")
    total = Term("their sum", format_pair(k * step.m, 1), "orange")
    gap = Term("(m − x)", format_pair(step.m - step.x, 1))
    share = Term("(u + pull)", format_pair(step.share, 2), "green")
    moved = format_pair(step.end - step.x, 1)
    return [
        *equations,
        Equation(
            "d", [least], "", "orange", f"Measure {params.metric.capitalize()} distances", ":"
        ),
        Equation(
            "m",
            [total, "/", Term("k", str(k))],
            format_pair(step.m, 1),
            "ink",
            "Average the nearest",
        ),
        Equation("move", [gap, "·", share], moved, "green", "Draw u from −½ to ½ for each axis"),
    ]


def _draw_step(canvas: Canvas, box: Box, step: Step, stage: int) -> None:
    places, params = step.move.jittered, step.move.params
    reach = Box.centred(tuple(step.start), 2 * params.jitter, 2 * params.jitter)
    shown = np.array([*reach.corners, step.end])
    if stage >= LOOK:
        rim = neighbourhood(places, step.particle, step.neighbours, params.metric)
        shown = np.vstack([shown, rim])
    seen = Box.around(shown)
    margin = (0.5 if stage == JITTER else 0.06) * max(seen.width, seen.height, 1)
    world = canvas.world(seen.inset(-margin), box).clipped()
    draw_floor(world, params)
    tags = [Tag("x", "red", step.x, (-1, 1), 22)]
    if stage == JITTER:
        world.line([*reach.corners, reach.corners[0]], "purple", 3, dash=10)
        tags.append(Tag("x₀", "ink", step.start, (1, -1), 12))
    else:
        world.polygon(rim, "orange", alpha=0.14)
        world.line(rim, NEAR, 3)
        hub = step.x if stage == LOOK else step.m
        world.lines([(hub, places[each]) for each in step.neighbours], NEAR, 3)
        world.marks(places[step.neighbours], "orange", 32, "square")
    others = np.delete(places, step.particle, axis=0)
    world.marks(others, Tint("blue", 0.4, "bag") if stage == JITTER else "blue", 20)
    world.marks(step.x, "red", 40, "star", halo="paper")
    if stage == JITTER:
        world.marks(step.start, "ink", 14)
        world.arrow(step.start, step.x, "purple", 6)
    if stage >= AVERAGE:
        world.line([step.x, step.m], "ink", 3, dash=8)
        world.marks(step.m, "ink", 26, "plus", halo="paper")
        tags.append(Tag("m", "ink", step.m, (1, 1), 18))
    if stage == FOLLOW:
        _draw_landing(world, step)
        tags.append(Tag("move", "green", step.end, (0, -1), 14))
    draw_tags(world, tags)
    canvas.rect(box, None, outline="rule", width=2)


def _draw_landing(world: Canvas, step: Step) -> None:
    """Draw where it landed, inside the box of all the places where it could have landed."""
    shares = np.array([[-0.5], [0.5]]) + step.move.params.pull
    possible = Box.around(step.x + (step.m - step.x) * shares)
    world.rect(possible, "green", alpha=0.18)
    world.arrow(step.x, step.end, "green", 6)
