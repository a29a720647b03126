"""The narration. It names a cause only if the step would be different without it."""

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.words import count, number
from sandbox.kernels.descent import Racer, gradient
from sandbox.kernels.landscapes import Landscape
from scenes.common.formula_check import check_formula
from scenes.common.searchers import NAMES
from scenes.descent.picture import Now, has_moved

TURTLES = NAMES | {"gradient": "gradient turtle"}
ENDS = {
    "settled": "settles where the ground is level",
    "stuck": "is stuck: no step along an axis leads lower",
    "frozen": "has frozen",
    "off the map": "has run off the map",
    "no ground": "stops where the formula becomes undefined",
}
LONGER = 10  # a rate counts as small only if one this many times as large would work


def narration(moment: Now) -> str:
    state, racers = moment.state, moment.state.racers
    landscape = moment.params.landscape
    news = "gradient" in racers and (len(racers) == 1 or has_moved("gradient", moment))
    if news and (trouble := _trouble(racers["gradient"], landscape)):
        return trouble
    if moment.done:
        return _ending(moment)
    if state.elapsed == 0:
        return "A turtle cannot see the map. It feels only the ground under its feet."
    name, racer = next(iter(racers.items()))
    if racer.fate:
        return f"The {TURTLES[name]} {ENDS[racer.fate]}. The race goes on."
    if name == "gradient":
        return _progress(racer, landscape)
    if name == "climb":
        return "The climber walks along one axis while that is downhill, and then turns."
    if state.temperature > 0:
        return f"At T = {state.temperature:.1f} the annealer may still take a move uphill."
    return "The temperature is low, so the annealer only goes down, in shorter and shorter steps."


def _trouble(racer: Racer, landscape: Landscape) -> str:
    """Why gradient descent is running away, if it is."""
    if not racer.update or racer.fate not in ("", "off the map"):
        return ""
    start = racer.trail[-2]
    if landscape.at(racer.place) <= landscape.at(start):
        return ""
    plain = start - racer.update.learning_rate * racer.update.slope
    rate_alone = landscape.at(plain) > landscape.at(start)
    if racer.fate and rate_alone:
        return (
            "Gradient descent diverges. The learning rate is too large, so it jumped over the "
            "valley and off the map."
        )
    if racer.fate:
        return "Momentum carried the gradient turtle uphill and off the map."
    steeper = np.hypot(*gradient(landscape, racer.place)) > 1.001 * np.hypot(*racer.update.slope)
    if rate_alone and steeper:
        return "The rate is too large: the step overshoots to a place that is higher and steeper."
    return ""


def _progress(racer: Racer, landscape: Landscape) -> str:
    assert racer.update, "a racer that is still going has taken a step"
    start, step = racer.trail[-2], racer.last_step
    slope, velocity, rate, momentum = racer.update
    coasting = bool(momentum and velocity.any())
    if _overshoots(landscape, start, step):
        if not coasting:
            return (
                "The step passes the bottom and must turn back. A learning rate this large makes "
                "a zig-zag."
            )
        if _overshoots(landscape, start, -rate * slope):
            return (
                "The step passes the bottom. At this learning rate, it would do so even without "
                "momentum."
            )
        return "Momentum carries the gradient turtle past the bottom and up the far side."
    if landscape.at(racer.place) > landscape.at(start):
        return "The slope is only correct nearby, so this step ends higher than it began."
    if coasting and np.hypot(*step) > max(np.hypot(*velocity), rate * np.hypot(*slope)):
        return (
            "With momentum, steps in the same direction add up, so the gradient turtle speeds up."
        )
    if coasting:
        return "Each step is a move down the slope, plus a part of the previous step."
    bears_more = LONGER * rate * _curvature(landscape, start) < 1
    if bears_more and landscape.at(start + LONGER * step) < landscape.at(racer.place):
        return (
            "The learning rate is small for this surface. A step ten times as long would go even "
            "lower."
        )
    return "The gradient turtle steps straight downhill, at right angles to the contour lines."


def _overshoots(landscape: Landscape, start: Floats, step: Floats) -> bool:
    """Whether the step ends where the function is rising again."""
    slope = gradient(landscape, start + step)
    return bool(np.isfinite(slope).all() and slope @ step > 0)


def _curvature(landscape: Landscape, place: Floats) -> float:
    """How fast the slope changes, in the direction where it changes fastest."""
    nudge = 1e-3 * (landscape.high - landscape.low)
    slopes = np.array([gradient(landscape, place + nudge * axis) for axis in np.eye(3, 2, -1)])
    if not np.isfinite(slopes).all():
        return np.inf
    return float(np.linalg.norm((slopes[1:] - slopes[0]) / nudge, 2))


def _ending(moment: Now) -> str:
    if warning := check_formula(moment.params.landscape, 2).warning:
        return f"{warning} The race is over."
    racers = moment.state.racers
    heights = {name: moment.params.landscape.at(racer.place) for name, racer in racers.items()}
    name = min(heights, key=heights.__getitem__)
    racer, height = racers[name], number(heights[name])
    steps = count(racer.steps, "step")
    if len(racers) > 1:
        return f"The {TURTLES[name]} ends lowest, at {height}, after {steps}."
    if racer.fate:
        return f"At a height of {height}, the {TURTLES[name]} {ENDS[racer.fate]}."
    return f"The run ends after {steps}, at a height of {height}."
