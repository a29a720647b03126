"""Explain for descent: one racer's step. It follows gradient descent while that is moving."""

from collections.abc import Callable

import numpy as np

from sandbox.core.canvas import Canvas, Colour
from sandbox.core.geometry import Box
from sandbox.core.scene import Explanation
from sandbox.core.view import View
from sandbox.core.words import number
from sandbox.kernels.descent import Params, Racer, State, anneal, climb, descend
from sandbox.kernels.landscapes import Landscape
from scenes.common.panes import picture_and_working
from scenes.common.searchers import COLOURS
from scenes.common.tags import Tag, draw_tags
from scenes.common.turtle import TURTLE
from scenes.common.working import Equation, Term, draw_working, format_pair, places_for
from scenes.descent import candidates
from scenes.descent.picture import Now, close_up, has_moved

STAGES = "Slope", "Scale", "Momentum", "Move"
SLOPE, SCALE, MOMENTUM, MOVE = range(4)
UPHILL: Colour = "red"
DOWNHILL: Colour = "green"
CARRIED: Colour = "blue"


class OneStep(Explanation[Params, State]):
    idea = "Explain: one turtle's step, with its real numbers"

    def stages(self, moment: Now) -> tuple[str, ...]:
        name = _followed(moment)
        if name is None:
            return ()
        return STAGES if name == "gradient" else candidates.STAGES

    def explained_function(self, moment: Now) -> Callable[..., Racer] | None:
        methods: dict[str | None, Callable[..., Racer]] = {
            "gradient": descend,
            "climb": climb,
            "anneal": anneal,
        }
        return methods.get(_followed(moment))

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        name, stage = _followed(moment), view.stage or 0
        assert name, "there are stages only when somebody has moved"
        racer, landscape = moment.state.racers[name], moment.params.landscape
        picture, sums = picture_and_working(canvas.box, 0.52, least=560)
        if name == "gradient":
            _draw_step(canvas, picture, racer, landscape, stage)
            draw_working(canvas, sums, working(racer), stage)
        else:
            candidates.draw_map(canvas, picture, name, racer, landscape, stage)
            candidates.draw_table(canvas, sums, name, moment, stage)

    def narrate(self, moment: Now, view: View) -> str:
        name, stage = _followed(moment), view.stage or 0
        assert name, "there are stages only when somebody has moved"
        racer, landscape = moment.state.racers[name], moment.params.landscape
        if not racer.update:
            return candidates.narration(name, racer, stage)
        slope, velocity, rate, momentum = racer.update
        if stage == SLOPE:
            return f"The gradient points straight uphill. The slope is {number(np.hypot(*slope))}."
        if stage == SCALE:
            length = number(rate * np.hypot(*slope))
            return f"The learning rate turns that slope into a step of {length}, the other way."
        if stage == MOVE:
            start, end = (number(landscape.at(place), 4) for place in racer.trail[-2:])
            if racer.fate == "off the map":
                return f"The two add up to its step, which leaves the map from a height of {start}."
            return f"The two add up to its step, which takes it from a height of {start} to {end}."
        if not momentum:
            return "With no momentum, none of the last step is kept."
        if not velocity.any():
            return "It starts from rest, so there is no last step to keep."
        return f"Momentum keeps {momentum:.0%} of the last step."


def _followed(moment: Now) -> str | None:
    return next((name for name in moment.state.racers if has_moved(name, moment)), None)


def working(racer: Racer) -> list[Equation]:
    assert racer.update
    slope, velocity, rate, momentum = racer.update
    downhill, carried = -rate * slope, momentum * velocity
    decimals = places_for(downhill, carried)
    steep = Term("∇f", format_pair(slope, places_for(slope)), UPHILL)
    push = Term("push", format_pair(downhill, decimals), DOWNHILL)
    kept = Term("kept", format_pair(carried, decimals), CARRIED)
    scaled: list[Term | str] = [Term("−η", number(-rate)), "·", steep]
    keep: list[Term | str] = [
        Term("β", number(momentum)),
        "·",
        Term("v", format_pair(velocity, decimals)),
    ]
    total = format_pair(downhill + carried, decimals)
    where = f"Measure the slope at x = {format_pair(racer.trail[-2], 2)}"
    return [
        Equation("∇f", [Term("(∂f/∂x, ∂f/∂y)", steep.value, UPHILL)], "", UPHILL, where),
        Equation("push", scaled, push.value, DOWNHILL, "Step against it"),
        Equation("kept", keep, kept.value, CARRIED, "Keep some of the last step"),
        Equation("v′", [push, "+", kept], total, COLOURS["gradient"], "Add, and move: x′ = x + v′"),
    ]


def _draw_step(canvas: Canvas, box: Box, racer: Racer, landscape: Landscape, stage: int) -> None:
    """The gradient has other units, so it is drawn as long as the step that it causes."""
    assert racer.update
    slope, velocity, rate, momentum = racer.update
    start, colour = racer.trail[-2], COLOURS["gradient"]
    uphill, pushed = start + rate * slope, start - rate * slope
    world = close_up(canvas, box, landscape, [start, uphill, pushed, racer.place])
    world.line(racer.trail[-30:-1], "muted", 3, dash=8)
    across, up = racer.last_step
    stands = racer.place if stage == MOVE else start
    world.marks(stands, colour, 70, TURTLE, headings=np.arctan2(up, across), halo="card")
    arrows = [("∇f, uphill", UPHILL, start, uphill), ("push", DOWNHILL, start, pushed)]
    if momentum and velocity.any():
        arrows.append(("kept", CARRIED, pushed, racer.place))
    if stage == MOVE:
        world.line([start, racer.place], colour, 4, dash=10)
    tags = []
    for words, tone, tail, tip in arrows[: stage + 1]:
        world.arrow(tail, tip, tone, 7)
        if np.hypot(*(tip - tail)) > 24 * world.point[0]:
            tags.append(Tag(words, tone, (tail + tip) / 2, (tip - tail)[::-1] * (1, -1), 14))
    world.marks(start, "ink", 14, halo="card")
    draw_tags(world, tags)
