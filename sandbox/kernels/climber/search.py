"""Hill climbing and simulated annealing: two turtles look for the bottom of a curve.

The climber never steps uphill, so the first dip holds it. The annealer takes a rise Δ with

    chance = exp(−Δ / T)

and as the temperature T falls it turns into a climber. After Kirkpatrick, Gelatt and Vecchi,
Optimization by Simulated Annealing (1983), and Buontempo.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from numpy.random import Generator

from sandbox.core.kernel import Metrics, Result
from sandbox.kernels import annealing
from sandbox.kernels.climber.params import Params

MOST_TURTLES = 12  # beyond these, the oldest leave
FOOTPRINTS = 25


class Spot(NamedTuple):
    x: float
    y: float


class Decision(NamedTuple):
    move: str  # left, right or jump
    here: Spot  # where the turtle stood as it decided
    there: Spot
    chance: float
    roll: float

    @property
    def rise(self) -> float:
        return self.there.y - self.here.y

    @property
    def taken(self) -> bool:
        return self.roll < self.chance


@dataclass(frozen=True)
class Turtle:
    method: str
    trail: tuple[Spot, ...]  # where its latest steps ended
    best: Spot
    decisions: tuple[Decision, ...] = ()  # of the last step

    @property
    def spot(self) -> Spot:
        return self.trail[-1]

    @property
    def origin(self) -> Spot:
        """Where its last step began."""
        return self.decisions[0].here if self.decisions else self.spot


@dataclass(frozen=True)
class State:
    turtles: tuple[Turtle, ...]
    temperature: float
    shrink: float = 1  # what is left of the annealers' stride


def init(params: Params, rng: Generator) -> State:
    params.check_parsed()
    start = params.landscape.low if params.start is None else params.start
    return place(State((), params.temperature), params, rng, start)


def step(state: State, params: Params, rng: Generator) -> State:
    turtles = tuple(follow(turtle, decide(turtle, state, params, rng)) for turtle in state.turtles)
    temperature = cooled(state.temperature, params)
    return State(turtles, temperature, state.shrink / 2 if temperature < 0 else 1)


def decide(turtle: Turtle, state: State, params: Params, rng: Generator) -> list[Decision]:
    if turtle.method == "climb":
        return climb(turtle.spot, params)
    return [] if at_rest(turtle, state, params) else anneal(turtle.spot, state, params, rng)


def climb(here: Spot, params: Params) -> list[Decision]:
    # Propose: a stride each way
    candidates = reachable(params, left=here.x - params.stride, right=here.x + params.stride)

    decisions = []
    for move, there in candidates:
        # Compare: left if that is lower, else right if that is no higher, so it crosses a level
        good = there.y < here.y if move == "left" else there.y <= here.y

        decisions.append(Decision(move, here, there, float(good), 0))
        if good:
            break
    return decisions


def anneal(here: Spot, state: State, params: Params, rng: Generator) -> list[Decision]:
    # Propose: a stride each way and a random jump, all from where the step began
    stride = params.stride * state.shrink
    jump = jump_size(state.temperature, params) * rng.normal()
    moves = {"left": here.x - stride, "right": here.x + stride}
    if jump or (params.step_back and not params.jump):
        moves["jump"] = here.x + jump

    decisions = []
    for move, there in reachable(params, **moves):
        # Compare: the rise from where it stands by now
        rise = there.y - here.y

        # Chance: certain if it is downhill, else exp(−rise / T)
        chance = annealing.chance(rise, state.temperature if params.uphill else 0)

        # Decide: roll for it
        roll = rng.random()
        decisions.append(Decision(move, here, there, chance, roll))
        if roll < chance:
            here = there

    return decisions


def jump_size(temperature: float, params: Params) -> float:
    """Scaled, it is `jump` at the starting temperature and nothing at zero."""
    if not params.scale_jump:
        return params.jump
    if temperature <= 0:
        return 0
    return params.jump * temperature / max(params.temperature, temperature)


def reachable(params: Params, **moves: float) -> list[tuple[str, Spot]]:
    """Those that are on the curve. Rounding lets a hundred strides of 0.1 make exactly 10."""
    curve = params.landscape
    places = {move: round(x, 12) for move, x in moves.items()}
    spots = {move: Spot(x, curve.at(x)) for move, x in places.items() if curve.holds(x)}
    return [(move, spot) for move, spot in spots.items() if math.isfinite(spot.y)]


def follow(turtle: Turtle, decisions: list[Decision]) -> Turtle:
    visited = [decision.there for decision in decisions if decision.taken]
    trail = (*turtle.trail, *visited[-1:])[-FOOTPRINTS:]
    best = min([*reversed(visited), turtle.best], key=lambda spot: spot.y)  # the latest on a tie
    return Turtle(turtle.method, trail, best, tuple(decisions))


def cooled(temperature: float, params: Params) -> float:
    """A geometric fall never reaches zero, so once it is cold it finishes as a linear one."""
    if params.cooling == "linear":
        return annealing.cooled(temperature, params.fall)
    if temperature > annealing.COLD:
        return temperature * params.ratio
    return annealing.cooled(min(temperature, 0))


def at_rest(turtle: Turtle, state: State, params: Params) -> bool:
    if turtle.method == "anneal":
        return state.temperature <= annealing.FROZEN
    return not any(decision.taken for decision in climb(turtle.spot, params))


def lowest(state: State) -> Turtle:
    return min(state.turtles, key=lambda turtle: turtle.best.y)


def metrics(state: State, params: Params) -> Metrics:
    """The lowest point visited, and how high each kind of turtle stands now."""
    standing = {
        method: min((t.spot.y for t in state.turtles if t.method == method), default=None)
        for method in ("climb", "anneal")
    }
    temperature = state.temperature if params.method != "climb" else None
    return {**lowest(state).best._asdict(), **standing, "temperature": temperature}


def done(state: State, params: Params) -> bool:
    return all(at_rest(turtle, state, params) for turtle in state.turtles)


def result(state: State, params: Params) -> Result:
    return {"turtles": [{"method": t.method, **t.best._asdict()} for t in state.turtles]}


def place(state: State, params: Params, rng: Generator, x: float) -> State:
    """Add a turtle, or in a race one of each. A cold bag is heated again for it."""
    x = float(params.landscape.footing(x)[0])
    spot = Spot(x, params.landscape.at(x))
    turtles = (*state.turtles, *(Turtle(method, (spot,), spot) for method in params.methods))
    temperature = state.temperature if state.temperature > 0 else params.temperature
    return heat(State(turtles[-MOST_TURTLES:], 0), params, rng, temperature)


def heat(state: State, params: Params, rng: Generator, temperature: float) -> State:
    hottest = params.spec("temperature").bounds[1]
    turtles = tuple(replace(turtle, decisions=()) for turtle in state.turtles)
    return State(turtles, min(max(float(temperature), 0), hottest))
