"""One kick of one particle, worked with its own numbers."""

from dataclasses import replace

import numpy as np

from sandbox.core.canvas import Canvas, Tint, draw_card
from sandbox.core.chart import Symbol
from sandbox.core.commands import key
from sandbox.core.geometry import Box
from sandbox.core.scene import Explanation, Response
from sandbox.core.view import View
from sandbox.kernels.brownian import Params, State
from scenes.brownian.picture import BAG, Now, draw_cloud
from scenes.brownian.sums import ACROSS, UP, Kick, kick_of, recorded, work
from scenes.common.bag import draw_bag
from scenes.common.histogram import draw_chance
from scenes.common.panes import beside
from scenes.common.shapes import RING
from scenes.common.widgets import heading
from scenes.common.working import draw_working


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
        particle = subject(moment, view)
        kick = kick_of(moment, particle)
        working, picture = beside(canvas.box, 0.58)
        draw_working(canvas, working, [equation for equation, _ in work(kick, moment)], current)
        if stage == "Spread":
            draw_cloud(canvas, heading(canvas, picture, "All of them"), moment, view)
        elif stage == "Draw":
            draw_draws(canvas, picture, kick)
        else:
            title = f"Particle {particle + 1:,}, in rings at σ and 2σ"
            draw_kick(canvas, heading(canvas, picture, title), kick, bounced=stage == "Bounce")

    def narrate(self, moment: Now, view: View) -> str:
        return work(kick_of(moment, subject(moment, view)), moment)[view.stage or 0][1]

    @key("[", "The particle before", by=-1)
    @key("]", "The next particle", by=1)
    def follow(self, moment: Now, view: View, by: int) -> Response:
        particles = recorded(moment)
        place = particles.index(subject(moment, view)) + by
        return replace(view, selected=particles[place % len(particles)])


def subject(moment: Now, view: View) -> int:
    """The particle that was chosen, or else the first to bounce, if any did."""
    particles = recorded(moment)
    if view.selected is not None and view.selected in particles:
        return view.selected
    return next((each for each in particles if kick_of(moment, each).walls), particles[0])


def draw_draws(canvas: Canvas, box: Box, kick: Kick) -> None:
    rows = box.rows(1, 1, gap=20)
    for name, z, colour, row in zip("xy", kick.z.tolist(), (ACROSS, UP), rows, strict=True):
        draw_chance(canvas, row, f"The draw along {name}", colour, z, coin=kick.kind == "coin")


def draw_kick(canvas: Canvas, box: Box, kick: Kick, *, bounced: bool) -> None:
    """Close up: where it stood, where the kick would take it and, once bounced, where it ends."""
    draw_card(canvas, box)
    stage = canvas.region(box.inset(6))
    reach = max(2.2 * kick.sigma, 1.15 * np.abs(kick.aim - kick.start).max(), 0.01)
    world = stage.world(Box.centred(tuple(kick.start), 2 * reach, 2 * reach))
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
