"""One particle's last step, split into its three pulls."""

from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.canvas import Canvas, Colour, Tint
from sandbox.core.chart import Symbol
from sandbox.core.geometry import Box
from sandbox.core.moment import Moment
from sandbox.core.view import View
from sandbox.kernels.swarm import RIM, SIDE, Params, State
from scenes.common.tags import Tag, draw_tags

Now = Moment[Params, State]

PARTICLE = Symbol("particle", "blue")
OWN_BEST = Symbol("its own best", "green", "diamond")
SWARM_BEST = Symbol("swarm's best", "red", "star")
NAMES = "inertia", "own", "swarm"
COLOURS: tuple[Colour, ...] = "purple", OWN_BEST.colour, SWARM_BEST.colour
BAG = Box(0, 0, SIDE, RIM)
FAINT = Tint(PARTICLE.colour, 0.45, "card")
MOST_DRAWN = 100  # particles that have a tail, or show in a close-up


class Pulls(NamedTuple):
    """In the two dimensions that are drawn."""

    origin: Floats
    landing: Floats  # nearer than the pulls' sum, if it hit a wall
    own_best: Floats
    swarm_best: Floats
    weights: tuple[float, float, float]
    draws: Floats  # r₁ and r₂
    leads: Floats  # v, p − x and g − x
    arrows: Floats  # each of those times its weight

    @property
    def chain(self) -> Floats:
        """The arrows laid tip to tail."""
        return np.asarray(np.cumsum([self.origin, *self.arrows], axis=0))

    @property
    def stopped(self) -> bool:
        return not np.allclose(self.chain[-1], self.landing, rtol=1e-12)

    @property
    def extent(self) -> Box:
        """What a close-up must show."""
        return Box.around(
            [*self.chain, *(self.origin + self.arrows), self.own_best, self.swarm_best]
        )


def chosen(moment: Now, view: View) -> int:
    """The default is the second, since in the bag the first starts as best and has no pull."""
    return min(max(1 if view.selected is None else view.selected, 0), moment.params.particles - 1)


def pulls_on(particle: int, moment: Now) -> Pulls | None:
    """It is None at the start, and after the user has moved a particle."""
    before, update = moment.before, moment.state.update
    if update is None:
        return None
    x, p, g = before.positions[particle, :2], before.bests[particle, :2], update.guides[particle]
    draws = update.draws[:, particle]
    leads = np.array([before.velocities[particle, :2], p - x, g - x])
    arrows = np.array(update.weights)[:, None] * np.vstack([(1, 1), draws]) * leads
    return Pulls(
        x, moment.state.positions[particle, :2], p, g, update.weights, draws, leads, arrows
    )


def draw_bests(world: Canvas, own: Floats, swarm: Floats) -> None:
    world.marks(swarm, SWARM_BEST.colour, 38, "star", halo="card")
    world.marks(own, OWN_BEST.colour, 20, "diamond", halo="card")


def draw_arrows(world: Canvas, tails: Floats, arrows: Floats, *, named: bool = False) -> None:
    for tail, arrow, colour in zip(tails, arrows, COLOURS, strict=False):
        world.arrow(tail, tail + arrow, colour, 6)
    if named:
        _name_arrows(world, tails, arrows)


def _name_arrows(world: Canvas, tails: Floats, arrows: Floats) -> None:
    """Label each arrow that is long enough to see, on its side away from the others."""
    middles, tags = tails + arrows / 2, []
    for name, colour, middle, arrow in zip(NAMES, COLOURS, middles, arrows, strict=False):
        on_screen = arrow / world.point
        if np.hypot(*on_screen) >= 24:
            aside = on_screen[::-1] * (1, -1)
            outward = aside @ ((middle - middles.mean(axis=0)) / world.point) >= 0
            tags.append(Tag(name, colour, middle, aside if outward else -aside))
    draw_tags(world, tags)
