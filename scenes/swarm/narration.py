"""What the swarm is doing, judged by how it has moved and not by its weights alone."""

import numpy as np

from sandbox.core.words import count, number
from sandbox.kernels import swarm
from sandbox.kernels.swarm import RIM
from scenes.common.contours import rest
from scenes.common.survey import survey
from scenes.swarm.pulls import Now

GATHERED = 0.01  # of the map's width
WIDE = 0.1  # of the map's width: a swing this long is no fine search
WATCHED = 20  # steps over which the swings are compared
STALLED = 0.01  # a rate of climb too slow to be seen


def narration(moment: Now) -> str:
    if moment.step and not moment.state.update and not moment.done:
        return "The particle is set down at rest. If this place is the best yet, all will hear."
    return _escape(moment) if moment.params.goal == "escape" else _search(moment)


def _escape(moment: Now) -> str:
    state, crowd = moment.state, moment.params.particles
    out = int((state.positions[:, 1] > RIM).sum())
    height = number(-state.best_costs.min())
    if moment.done:
        return f"The whole swarm is out after {count(moment.step, 'step')}, with nobody steering."
    if moment.step == 0:
        return "Higher is better, but no particle knows which way is up."
    if moment.params.social * moment.params.r_max == 0:
        return "With no swarm pull no news travels, and each particle is on its own."
    if np.abs(state.velocities[:, 1]).max() < STALLED:
        return f"The swarm has stalled at {height}: with no speed upward, nobody gets any higher."
    if out:
        return f"Over the rim: {out:,} of {crowd:,}. The rest are pulled toward the swarm's best."
    if state.best_costs.min() < moment.before.best_costs.min():
        finder = state.best_costs.argmin() + 1
        return f"Particle {finder:,} reaches {height}, the highest yet: the swarm's new best."
    return f"Nobody got above {height}, so the swarm is pulled toward the same place again."


def _search(moment: Now) -> str:
    state, params, ground = moment.state, moment.params, moment.params.landscape
    lowest = float(state.best_costs.min())
    best, warning = number(lowest), survey(ground, params.dimensions).warning
    if not np.isfinite(lowest):
        return "No particle has yet found a place where the formula has a value."
    if warning:
        return f"{warning} The best so far is {best}."
    if moment.step == 0:
        return f"The particles start at random. The lowest is at a height of {best}."
    if params.social * params.r_max == 0:
        return f"With no swarm pull no news travels: each searches alone, and the best is {best}."
    leader = state.bests[state.best_costs.argmin()]
    near = GATHERED * (ground.high - ground.low)
    if np.median(np.abs(state.positions - leader).max(axis=1)) < near:
        if not ground.minima:
            return f"The swarm has gathered at a height of {best}, the lowest it has found."
        if np.abs(leader - rest(ground)).max() < near:
            return f"The swarm has gathered on the true minimum. Its best height is {best}."
        return f"The swarm has gathered at a height of {best}, short of the true minimum of 0."
    if _still_swinging(moment) and not swarm.settles(params):
        return f"Inertia and pulls are so strong that the swings are not dying down. Best: {best}."
    if lowest < moment.before.best_costs.min():
        finder = state.best_costs.argmin() + 1
        return f"Particle {finder:,} finds {best}, the lowest yet: the swarm's new best."
    return f"Nobody beat {best}, so the swarm is pulled toward the same place again."


def _still_swinging(moment: Now) -> bool:
    """The latest steps are long, and about as long as those before them."""
    ground, trails = moment.params.landscape, moment.state.trails
    if len(trails) <= WATCHED:
        return False
    lengths = np.linalg.norm(np.diff(trails, axis=0), axis=2)
    earlier, later = map(np.median, np.array_split(lengths, 2))
    return bool(later > max(0.8 * earlier, WIDE * (ground.high - ground.low)))
