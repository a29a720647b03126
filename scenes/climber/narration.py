"""What the turtles are doing, judged by the moves that they have made."""

from itertools import pairwise

from sandbox.core.words import number
from sandbox.kernels import climber
from sandbox.kernels.annealing import FROZEN
from sandbox.kernels.climber import Spot, State, Turtle
from scenes.climber.curve import extent
from scenes.climber.picture import Now
from scenes.common.survey import survey

LATELY = 20  # moves
CLOSE = 0.01  # of the curve's relief: heights that differ by less are as good as equal


def narration(moment: Now) -> str:
    state, params = moment.state, moment.params
    warning = survey(params.landscape, 1).warning
    if moment.done and warning:
        return f"{warning} The search ends at x = {_x(climber.lowest(state).best)}."
    if moment.done:
        return _ending(moment)
    climbers = _turtles(state, "climb")
    if params.method == "climb" or state.temperature <= FROZEN:
        if all(each.spot.y == each.origin.y and each.decisions for each in climbers):
            return "The ground is level. No higher is good enough, so the climber walks on."
        return "The climber tries a stride each way, and never takes one that leads uphill."
    if moment.step == 0:
        return "A turtle feels only the ground under its feet. Can it find the lowest point?"
    if warning or not climbers:
        return warning or _annealing(moment)
    stuck = all(climber.at_rest(each, state, params) for each in climbers)
    return f"The climber {'is stuck' if stuck else 'walks on'}. {_annealing(moment)}"


def _annealing(moment: Now) -> str:
    if not moment.params.uphill:
        return "With no uphill moves, only a lucky jump can cross a hill."
    if max(moment.before.temperature, moment.state.temperature) <= 0:
        return "Now cold, the annealer only goes down, in ever shorter strides."
    trail = _turtles(moment.state, "anneal")[-1].trail[-LATELY - 1 :]
    rises = sum(after.y > before.y for before, after in pairwise(trail))
    if len(trail) <= 2:
        return "While it is warm, the annealer may go uphill as well."
    return f"Still warm, the annealer went uphill in {rises} of its last {len(trail) - 1} moves."


def _ending(moment: Now) -> str:
    """Judged by where the turtles stand, against the true bottom of the curve."""
    params, span = moment.params, extent(moment.params.landscape)
    ends = {
        method: min((each.spot for each in _turtles(moment.state, method)), key=lambda s: s.y)
        for method in params.methods
    }
    bottom = span.bottom + CLOSE * span.height
    found = {method for method, end in ends.items() if end.y <= bottom}
    if params.method == "climb":
        verdict = "at the bottom" if found else "short of the bottom"
        return f"The climber stops {verdict}, at x = {_x(ends['climb'])}: no stride leads lower."
    at = _x(ends["anneal"])
    if "anneal" not in found:
        if any(each.best.y <= bottom for each in _turtles(moment.state, "anneal")):
            return f"The annealer passed the bottom while warm, but left it and froze at x = {at}."
        how = "froze" if params.uphill else "is trapped"
        return f"The annealer {how} at x = {at}, short of the bottom, which it never found."
    if "climb" in found:
        return "Both reach the bottom: from such a start, going downhill is enough."
    if "climb" in ends:
        dip = _x(ends["climb"])
        return f"The annealer ends at the bottom, x = {at}. The climber is stuck at x = {dip}."
    return f"The bag has frozen, with an annealer at the bottom, x = {at}."


def _turtles(state: State, method: str) -> list[Turtle]:
    return [turtle for turtle in state.turtles if turtle.method == method]


def _x(spot: Spot) -> str:
    return number(round(spot.x, 4))
