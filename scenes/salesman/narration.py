"""What has just happened to the tour."""

from sandbox.core.words import count, number
from sandbox.kernels.salesman import FEWEST
from sandbox.kernels.salesman.annealing import Annealer
from sandbox.kernels.salesman.colony import Colony
from scenes.salesman.problem import Now, optimum

ALIKE = 0.02  # the diversity below which a population is as good as one tour


def narrate(moment: Now) -> str:
    state, cities = moment.state, len(moment.state.cities)
    best = length(moment, "best")
    if cities == 0:
        return "Click to place some cities, and then press Space."
    if cities < FEWEST:
        more = "" if moment.params.file else " Click to add more."
        return f"With {count(cities, 'city', 'cities')} the only tour is {best} long.{more}"
    if moment.done:
        return _ending(moment)
    if state.edited and state.age == 0:
        return f"The map has changed. The best tour is now {best} long, and the search goes on."
    news = f"A new best, {best}" if state.found == state.age > 0 else f"The best is {best}"
    return f"{news}{_against_optimum(moment)}. {_doings(moment)}"


def length(moment: Now, metric: str) -> str:
    return number(moment.metrics[metric] or 0)


def _against_optimum(moment: Now) -> str:
    if not (known := optimum(moment)):
        return ""
    over = (moment.metrics["best"] or 0) - known.length
    if over <= 0:
        return ", the optimum" if over == 0 else ", below the tour file's"
    return f", {number(100 * over / max(known.length, 1e-9), 2)}% over the optimum"


def _doings(moment: Now) -> str:
    search, params = moment.state.search, moment.params
    if isinstance(search, Colony):
        if search.outing == 0:
            return "Every edge began with the same pheromone."
        if params.alpha == 0:
            return "With α at 0 the ants learn nothing."
        if params.beta == 0:
            return "Blind to distance, the ants learn very slowly."
        return f"Ants average {length(moment, 'mean')}; only the best lays a trail."
    if moment.state.age == 0:
        return "The search starts from pure chance."
    if isinstance(search, Annealer):
        taken = count(search.uphill, "change") if search.uphill else "no change"
        return f"At T = {number(search.temperature)} it took {taken} for the worse."
    if (moment.metrics["diversity"] or 0) < ALIKE:
        hope = "only mutation can help" if params.mutation else "with no mutation it is stuck"
        return f"All tours are nearly alike: {hope}."
    return f"Tours average {length(moment, 'mean')}; short ones breed more."


def _ending(moment: Now) -> str:
    state, best = moment.state, length(moment, "best")
    found = moment.step - state.age + state.found
    first = number(moment.series("best")[1][0])
    measure = _against_optimum(moment) or ("" if state.edited else f", against {first} at first")
    return f"At the end the best tour is {best}{measure}. It has stood since step {found:,}."
