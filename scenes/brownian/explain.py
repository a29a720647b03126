"""Explain for Brownian motion: one kick of one particle, with real numbers."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.canvas import Canvas, Colour, Tint, draw_card
from sandbox.core.chart import Symbol
from sandbox.core.commands import key
from sandbox.core.geometry import Box
from sandbox.core.scene import Explanation, Response
from sandbox.core.view import View
from sandbox.core.words import number
from sandbox.kernels import brownian
from sandbox.kernels.brownian import Params, State
from scenes.brownian.picture import BAG, Now, draw_cloud
from scenes.common.bag import draw_bag
from scenes.common.histogram import draw_chance
from scenes.common.panes import split_viewport
from scenes.common.shapes import RING
from scenes.common.signed import signed_term
from scenes.common.widgets import heading
from scenes.common.working import Equation, Term, draw_working

ACROSS: Colour = "blue"
UP: Colour = "orange"

Worked = tuple[Equation, str]  # and the sentence that goes with it


class Kick(NamedTuple):
    kind: str
    sigma: float
    z: Floats
    start: Floats
    end: Floats

    @property
    def aim(self) -> Floats:
        """Where it would end if nothing were in the way."""
        return self.start + self.sigma * self.z

    @property
    def walls(self) -> list[int]:
        """The axes along which it bounced."""
        return [axis for axis in (0, 1) if self.aim[axis] != self.end[axis]]


def recorded_particles(moment: Now) -> list[int]:
    """The particles that moved in this step, and whose kicks were kept."""
    state = moment.state
    assert state.kicks is not None
    particles = state.followed + np.arange(len(state.kicks.z))
    return [*particles[~brownian.stopped(moment.before.positions[particles])].tolist()]


def kick_of(moment: Now, particle: int) -> Kick:
    state = moment.state
    assert state.kicks is not None
    kind, sigma, draws = state.kicks
    z = draws[particle - state.followed]
    return Kick(kind, sigma, z, moment.before.positions[particle], state.positions[particle])


def stage_equations(kick: Kick, moment: Now) -> list[Worked]:
    if moment.params.breakout:
        return [_draw(kick), _kick(kick), _spread(kick, moment)]
    return [_draw(kick), _kick(kick), _bounce(kick), _spread(kick, moment)]


def _figure(value: float, decimals: int = 1) -> str:
    """The value to that many decimals, without trailing zeros."""
    rounded = round(float(value), decimals) + 0.0
    return f"{rounded:,}".removesuffix(".0").replace("-", "−")


def _pair(point: Floats, decimals: int = 1) -> str:
    return f"({_figure(point[0], decimals)}, {_figure(point[1], decimals)})"


def _draw(kick: Kick) -> Worked:
    across = Term("along x", _figure(kick.z[0], 2), ACROSS)
    up = Term("along y", _figure(kick.z[1], 2), UP)
    source = "coin tosses" if kick.kind == "coin" else "draws from the bell curve"
    equation = Equation("Z", ["(", across, ",", up, ")"], caption=f"Two {source}")
    return (
        equation,
        f"Two {source} give {_pair(kick.z, 2)}. They do not depend on any earlier kick.",
    )


def _kick(kick: Kick) -> Worked:
    terms: list[Term | str] = [
        Term("place", _pair(kick.start)),
        "+",
        Term("σ", number(kick.sigma, 4)),
        Term("Z", _pair(kick.z, 2)),
    ]
    equation = Equation("aim", terms, _pair(kick.aim), "red", "The kick is σ times the draw")
    across, up = (kick.sigma * kick.z).tolist()
    return equation, (
        f"With σ = {number(kick.sigma, 4)}, the kick is {number(abs(across))} "
        f"{'left' if across < 0 else 'right'} and {number(abs(up))} {'down' if up < 0 else 'up'}."
    )


def _bounce(kick: Kick) -> Worked:
    caption = "The floor and sides reflect it"
    if not kick.walls:
        equation = Equation("place′", [Term("aim", _pair(kick.aim))], "", "purple", caption)
        if brownian.stopped(kick.end[None])[0]:
            return equation, "The top is open, so it lands above the rim and stops there."
        return equation, "No wall is in the way, so it lands where it was kicked."
    axis = kick.walls[0]
    wall = np.copysign(brownian.HALF, kick.aim[axis])
    terms: list[Term | str] = [
        "2 ×",
        signed_term("wall", wall),
        "−",
        signed_term("aim", round(kick.aim[axis], 1)),
    ]
    equation = Equation("xy"[axis] + "′", terms, _figure(kick.end[axis]), "purple", caption)
    beyond = number(abs(kick.aim[axis] - wall))
    also = " The same happens at the floor." if len(kick.walls) > 1 else ""
    name = ("side", "floor")[axis]
    return (
        equation,
        f"It would go {beyond} through the {name}, so it is reflected by the same distance.{also}",
    )


def _spread(kick: Kick, moment: Now) -> Worked:
    theory = _figure(2 * moment.state.variance)
    terms: list[Term | str] = [
        Term("before", _figure(2 * moment.before.variance)),
        "+ 2 ×",
        Term("σ²", _figure(kick.sigma**2, 2)),
    ]
    caption = "Mean squared displacement, with no walls"
    measured = _figure(moment.metrics["msd"] or 0)
    return Equation("2σ²t", terms, theory, caption=caption), (
        f"Each kick adds σ² along each axis: {theory} with nothing in the way. "
        f"This run has {measured}."
    )


class OneKick(Explanation[Params, State]):
    idea = "Explain: one real kick of one particle"

    def stages(self, moment: Now) -> tuple[str, ...]:
        if not moment.state.time:
            return ()
        if moment.params.breakout:
            return "Draw", "Kick", "Spread"
        return "Draw", "Kick", "Bounce", "Spread"

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return [Symbol("along x", ACROSS, None), Symbol("along y", UP, None)]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        current = view.stage or 0
        stage = self.stages(moment)[current]
        particle = explained_particle(moment, view)
        kick = kick_of(moment, particle)
        working, picture = split_viewport(canvas.box, 0.58)
        draw_working(
            canvas, working, [equation for equation, _ in stage_equations(kick, moment)], current
        )
        if stage == "Spread":
            draw_cloud(canvas, heading(canvas, picture, "All of them"), moment, view)
        elif stage == "Draw":
            draw_draws(canvas, picture, kick)
        else:
            title = f"Particle {particle + 1:,}, in rings at σ and 2σ"
            draw_kick(canvas, heading(canvas, picture, title), kick, bounced=stage == "Bounce")

    def narrate(self, moment: Now, view: View) -> str:
        return stage_equations(kick_of(moment, explained_particle(moment, view)), moment)[
            view.stage or 0
        ][1]

    @key("[", "The particle before", by=-1)
    @key("]", "The next particle", by=1)
    def follow(self, moment: Now, view: View, by: int) -> Response:
        particles = recorded_particles(moment)
        place = particles.index(explained_particle(moment, view)) + by
        return replace(view, selected=particles[place % len(particles)])


def explained_particle(moment: Now, view: View) -> int:
    """The particle that was chosen, or else the first to bounce, if any did."""
    particles = recorded_particles(moment)
    if view.selected is not None and view.selected in particles:
        return view.selected
    return next((each for each in particles if kick_of(moment, each).walls), particles[0])


def draw_draws(canvas: Canvas, box: Box, kick: Kick) -> None:
    rows = box.rows(1, 1, gap=20)
    for name, z, colour, row in zip("xy", kick.z.tolist(), (ACROSS, UP), rows, strict=True):
        draw_chance(canvas, row, f"The draw along {name}", colour, z, coin=kick.kind == "coin")


def draw_kick(canvas: Canvas, box: Box, kick: Kick, *, bounced: bool) -> None:
    """A close view of where it was, where the kick points, and where it ends if it bounces."""
    draw_card(canvas, box)
    inside = canvas.region(box.inset(6))
    reach = max(2.2 * kick.sigma, 1.15 * np.abs(kick.aim - kick.start).max(), 0.01)
    world = inside.world(Box.centred(tuple(kick.start), 2 * reach, 2 * reach))
    draw_bag(world, BAG)
    for times in 1, 2:
        world.line(kick.start + times * kick.sigma * RING, Tint("muted", 0.6, "bag"), 2, dash=8)
    corner = kick.aim[0], kick.start[1]
    world.arrow(kick.start, corner, ACROSS, 6)
    world.arrow(corner, kick.aim, UP, 6)
    world.line([kick.start, kick.aim], "ink", 3)
    world.marks(kick.start, "ink", 16)
    world.marks(kick.aim, "red", 26, "ring")
    if bounced:
        world.arrow(kick.aim, kick.end, "purple", 5)
        world.marks(kick.end, "red", 22, halo="paper")
