"""The pictures of one decision: the ground between two places, and the chance of a rise."""

import numpy as np

from sandbox.core.axes import plot
from sandbox.core.canvas import Canvas, Colour
from sandbox.core.geometry import Box
from sandbox.kernels import annealing
from sandbox.kernels.climber import Decision
from sandbox.kernels.landscapes import Landscape
from scenes.climber.curve import draw_curve, draw_turtle, profile
from scenes.common.tags import Tag, draw_tags

STAGES = "Propose", "Compare", "Chance", "Decide"
PROPOSE, COMPARE, CHANCE, DECIDE = range(4)
CANDIDATE: Colour = "blue"
RISE: Colour = "purple"
ODDS: Colour = "green"


def draw_choice(
    canvas: Canvas, box: Box, curve: Landscape, decision: Decision, colour: Colour, stage: int
) -> None:
    here, there = decision.here, decision.there
    width = max(2.6 * abs(there.x - here.x), 1e-6 * (curve.high - curve.low))
    middle = (here.x + there.x) / 2
    heights = profile(curve, middle - width / 2, middle + width / 2)[:, 1]
    known = np.append(heights[np.isfinite(heights)], [here.y, there.y])
    low, high = np.percentile(known, [3, 97])
    low, high = min(low, here.y, there.y), max(high, here.y, there.y)
    relief = max(high - low, 1e-9 * abs(high), 1e-12)
    per_point = relief / max(box.height - 170, 60)
    seen = Box(middle - width / 2, low - 60 * per_point, middle + width / 2, high + 110 * per_point)
    world = canvas.world(seen, box, stretch=True).clipped()
    draw_curve(world, curve, seen.top + relief)
    canvas.rect(box, None, outline="rule", width=2)
    side = 1 if there.x >= here.x else -1
    tags = [Tag("x", "ink", here, (0, -1), 18), Tag("x′", CANDIDATE, there, (side, -0.7), 18)]
    if stage >= COMPARE:
        corner = there.x, here.y
        world.line([here, corner], "muted", 3, dash=8)
        world.arrow(corner, there, RISE, 6)
        tags.append(Tag("Δ", RISE, (there.x, here.y + decision.rise / 2), (-side, 0)))
    gone = stage == DECIDE and decision.taken
    draw_turtle(world, curve, there if gone else here, colour, 92, leftward=there.x < here.x)
    world.marks(here, "ink", 18, halo="paper")
    world.marks(there, CANDIDATE, 22, "diamond", halo="paper")
    draw_tags(world, tags)


def draw_odds(
    canvas: Canvas, box: Box, decision: Decision, temperature: float, rolled: bool
) -> None:
    """The chance of every rise at this temperature. A roll under the curve takes the move."""
    rise = decision.rise
    reach = max(1.4 * abs(rise), 2 * temperature, 1e-3)
    data = Box(min(1.3 * rise, -reach / 5), 0, reach, 1.12)
    axes = plot(canvas, box, data, "rise Δ", "chance p", y_ticks=(0, 0.5, 1))
    rises = [data.left, -1e-9 * reach, *np.linspace(0, reach, 80).tolist()]
    odds = [(each, annealing.chance(each, temperature)) for each in rises]
    axes.polygon([(data.left, 0), *odds, (reach, 0)], ODDS, alpha=0.16)
    axes.line(odds, ODDS, 4)
    axes.line([(rise, 0), (rise, decision.chance)], RISE, 3, dash=7)
    axes.marks((rise, decision.chance), ODDS, 20, halo="paper")
    tags = [Tag("p", ODDS, (rise, decision.chance), (1, 0.6), 12)]
    if rolled:
        axes.marks((rise, decision.roll), "ink", 18, "square", halo="paper")
        tags.append(Tag("u", "ink", (rise, decision.roll), (-1, 0), 14))
    draw_tags(axes, tags)
