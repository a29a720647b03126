"""Seven ways to minimise any function of real genes, within bounds and a budget of evaluations.

    search = start(problem, settings, rng)
    while search.evaluations < problem.budget:
        search = step(search, problem, settings, rng)

Every method starts from the same random points, and evaluates the same number of samples in each
step. So runs of different methods can be compared step by step.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Bools, Floats, Ints
from sandbox.kernels import annealing, cma
from sandbox.kernels.genetic import variation
from sandbox.kernels.genetic.selection import tournament
from sandbox.kernels.swarm import INERTIA, PULL

FIRST_SIGMA = 0.2  # as a share of the widest gene's range
LAST_SIGMA = 1e-5  # of annealing, in the same units
SUCCESS, FAILURE = 1.5, 1.5**-0.25  # factors of σ: one success cancels four failures
TOURNAMENT = 3


@dataclass(frozen=True)
class Problem:
    cost: Callable[[Floats], Floats]  # from rows of genes to a number for each; lower is better
    low: Floats  # a bound for each gene
    high: Floats
    budget: int

    @cached_property
    def width(self) -> float:
        return float((self.high - self.low).max()) or 1.0

    @cached_property
    def scale(self) -> Floats:
        """Each gene's range as a share of the widest, so that steps suit the gene's units."""
        return np.where(self.high > self.low, (self.high - self.low) / self.width, 1)

    def clip(self, points: Floats) -> Floats:
        return np.minimum(np.maximum(points, self.low), self.high)

    def evaluate(self, points: Floats) -> Floats:
        """A point with no finite cost is worse than any other."""
        costs = np.asarray(self.cost(points), float)
        return np.where(np.isfinite(costs), costs, np.inf)


@dataclass(frozen=True)
class Settings:
    method: str = "cma"
    population: int | None = None  # 4 or more; None chooses it from the number of genes
    samples: int | None = None  # evaluations in a step, 4 or more; None is CMA-ES's usual number
    adapt: bool = True  # whether CMA-ES learns its shape, and the (1+1) strategy its step size
    weight: float = 0.5  # F, of differential evolution
    crossover: float = 0.9  # CR, of differential evolution

    def sizes(self, genes: int) -> tuple[int, int]:
        """The population, and the samples in a step. No member is changed twice in one step."""
        samples = self.samples or cma.usual_samples(genes)
        return max(self.population or min(max(20, 5 * genes), 100), samples), samples


class Trials(NamedTuple):
    """How differential evolution made its samples, with a row for each."""

    targets: Ints
    donors: Ints  # a, b and c
    mutants: Floats
    crossed: Bools  # the genes that came from the mutant


class Tries(NamedTuple):
    """How a single searcher made its samples, with a row for each."""

    parents: Floats
    parent_costs: Floats
    sigmas: Floats
    accepted: Bools
    temperature: float = 0  # of annealing
    rolls: tuple[float | None, ...] = ()  # of annealing, for each sample that was worse


class Births(NamedTuple):
    """How the genetic algorithm made its samples, with a row for each."""

    entrants: Ints  # of the tournament for each of the two parents
    parents: Ints
    blends: Floats
    mutations: Floats  # what was added to each gene
    worst_kept: float  # the highest cost that survived
    survived: Bools


class Flights(NamedTuple):
    """How the swarm made its samples, with a row for each."""

    particles: Ints
    carried: Floats  # what inertia kept of the velocity
    own_pulls: Floats  # r₁ (p − x)
    swarm_pulls: Floats  # r₂ (g − x)


@dataclass(frozen=True)
class Search:
    points: Floats  # the population, a single searcher, or each particle's best place
    costs: Floats
    samples: Floats  # what the last step evaluated
    sample_costs: Floats
    best: Floats  # the best point so far
    best_cost: float  # infinite until some point has a finite cost
    evaluations: int
    sigma: float  # the step size of a single searcher
    spread: float  # the spread of the first costs, which sets annealing's temperature
    cloud: cma.Cloud | None = None  # in genes divided by `Problem.scale`
    positions: Floats | None = None  # of the particles
    velocities: Floats | None = None
    # For Explain. That of CMA-ES is its unclipped samples, best first.
    record: Trials | Tries | Births | Flights | Floats | None = None

    IDENTITY = "points costs best best_cost evaluations sigma spread cloud positions velocities"


def start(problem: Problem, settings: Settings, rng: Generator) -> Search:
    genes = len(problem.low)
    count = min(settings.sizes(genes)[0], problem.budget)
    points = rng.uniform(problem.low, problem.high, (count, genes))
    costs = problem.evaluate(points)
    first = costs.argmin()
    spread = cma.cost_spread(costs)
    best, sigma = points[first], FIRST_SIGMA * problem.width
    search = Search(points, costs, points, costs, best, float(costs[first]), count, sigma, spread)
    if settings.method == "cma":
        return replace(search, cloud=cma.round_cloud(best / problem.scale, sigma))
    if settings.method == "swarm":
        velocities = rng.uniform(-0.1, 0.1, points.shape) * (problem.high - problem.low)
        return replace(search, positions=points, velocities=velocities)
    if settings.method in ("one-plus-one", "annealing"):
        return replace(search, points=points[[first]], costs=costs[[first]])
    return search


def step(search: Search, problem: Problem, settings: Settings, rng: Generator) -> Search:
    """The last step may be short, so that the budget is spent exactly."""
    count = min(settings.sizes(len(problem.low))[1], problem.budget - search.evaluations)
    if count <= 0:
        return search
    method = METHODS[settings.method]
    return update_best(method(search, problem, settings, count, rng))


def update_best(search: Search) -> Search:
    """Count the new samples, and remember the best of them if it is the best so far."""
    evaluations = search.evaluations + len(search.samples)
    first = search.sample_costs.argmin()
    cost = float(search.sample_costs[first])
    if cost < search.best_cost:
        return replace(search, best=search.samples[first], best_cost=cost, evaluations=evaluations)
    return replace(search, evaluations=evaluations)


def cma_es(
    search: Search, problem: Problem, settings: Settings, count: int, rng: Generator
) -> Search:
    assert search.cloud
    drawn = cma.sample(search.cloud, count, rng)
    samples = problem.clip(drawn * problem.scale)
    costs = problem.evaluate(samples)
    if count < settings.sizes(len(problem.low))[1]:  # too few to learn from
        return replace(search, samples=samples, sample_costs=costs, record=None)
    outside = (drawn * problem.scale - samples) / problem.scale
    ranked = drawn[cma.ranking(search.cloud, costs, outside)]
    cloud = cma.update(search.cloud, ranked, settings.adapt, problem.width)
    return replace(search, samples=samples, sample_costs=costs, cloud=cloud, record=ranked)


def one_plus_one(
    search: Search, problem: Problem, settings: Settings, count: int, rng: Generator
) -> Search:
    """The (1+1) evolution strategy, with Rechenberg's one-fifth rule."""
    parent, parent_cost, sigma = search.points[0], search.costs[0], search.sigma
    rows = []
    for z in rng.standard_normal((count, len(parent))) * problem.scale:
        # Mutate: the child is a normal step from its parent
        child = problem.clip(parent + sigma * z)
        cost = problem.evaluate(child[None])[0]

        success = cost <= parent_cost
        rows.append((child, cost, parent, parent_cost, sigma, success))

        # Select: the child replaces its parent, unless it is worse
        if success:
            parent, parent_cost = child, cost

        # Resize: σ is steady when one child in five succeeds
        if settings.adapt:
            sigma = min(sigma * (SUCCESS if success else FAILURE), problem.width)

    samples, costs, parents, parent_costs, sigmas, accepted = map(np.array, zip(*rows, strict=True))
    tries = Tries(parents, parent_costs, sigmas, accepted)
    search = replace(search, points=parent[None], costs=np.array([parent_cost]), sigma=sigma)
    return replace(search, samples=samples, sample_costs=costs, record=tries)


def differential_evolution(
    search: Search, problem: Problem, settings: Settings, count: int, rng: Generator
) -> Search:
    """DE/rand/1/bin, after Storn and Price (1997). The members take turns to be the target."""
    x, targets = search.points, next_members(search, count)
    offsets = 1 + rng.random((count, len(x) - 1)).argsort(axis=1)[:, :3]
    donors = (targets[:, None] + offsets) % len(x)

    # Mutate: add the difference between two members to a third
    a, b, c = x[donors.T]
    mutants = a + settings.weight * (b - c)

    # Cross: the trial takes genes from the mutant, at least one, and the rest from the target
    crossed = rng.random(mutants.shape) < settings.crossover
    crossed[np.arange(count), rng.integers(x.shape[1], size=count)] = True
    trials = problem.clip(np.where(crossed, mutants, x[targets]))

    # Select: the trial replaces its target, unless it is worse
    search = keep_better(search, targets, trials, problem.evaluate(trials))

    return replace(search, record=Trials(targets, donors, mutants, crossed))


def genetic_algorithm(
    search: Search, problem: Problem, settings: Settings, count: int, rng: Generator
) -> Search:
    """A steady-state GA: a few children are born in each step, and as many of the worst die."""
    # Select: each parent is the best of a few members
    selection = tournament(-search.costs, 2 * count, rng, TOURNAMENT)
    firsts, seconds = search.points[selection.chosen.reshape(2, count)]

    # Cross: each gene is drawn from between the parents' genes, or a little beyond them
    blends, _ = variation.blend(firsts, seconds, rng)

    # Mutate: about one gene takes a normal step
    mutated = rng.random(blends.shape) < 1 / max(blends.shape[1], 2)
    steps = rng.normal(0, variation.STRIDE * (problem.high - problem.low), blends.shape)
    children = problem.clip(blends + mutated * steps)

    # Replace: the best of the parents and children survive
    child_costs = problem.evaluate(children)
    points = np.vstack([children, search.points])
    costs = np.append(child_costs, search.costs)
    kept = costs.argsort(kind="stable")[: len(search.points)]

    assert selection.entrants is not None
    entrants = selection.entrants.reshape(2, count, -1).swapaxes(0, 1)
    parents = selection.chosen.reshape(2, count).T
    survived = (kept[:, None] == np.arange(count)).any(axis=0)
    births = Births(entrants, parents, blends, mutated * steps, costs[kept[-1]], survived)
    search = replace(search, points=points[kept], costs=costs[kept])
    return replace(search, samples=children, sample_costs=child_costs, record=births)


def particle_swarm(
    search: Search, problem: Problem, settings: Settings, count: int, rng: Generator
) -> Search:
    """The rule of `swarm.py`. The particles take turns to move."""
    assert search.positions is not None and search.velocities is not None
    x = search.positions.copy()
    v = search.velocities.copy()
    i = next_members(search, count)
    r1, r2 = rng.random((2, *x[i].shape))

    # Inertia: keep some of the velocity
    carried = INERTIA * v[i]

    # Pull: toward the particle's own best place and the swarm's, each by a random amount
    own_pulls = r1 * (search.points[i] - x[i])
    swarm_pulls = r2 * (search.best - x[i])
    v[i] = carried + PULL * (own_pulls + swarm_pulls)

    # Move: a wall stops the particle along that axis
    wanted = x[i] + v[i]
    x[i] = problem.clip(wanted)
    v[i] *= x[i] == wanted

    # Select: a better place becomes the particle's best
    search = keep_better(search, i, x[i], problem.evaluate(x[i]))

    flights = Flights(i, carried, own_pulls, swarm_pulls)
    return replace(search, positions=x, velocities=v, record=flights)


def simulated_annealing(
    search: Search, problem: Problem, settings: Settings, count: int, rng: Generator
) -> Search:
    point, point_cost = search.points[0], float(search.costs[0])

    # Cool: the steps shrink geometrically over the budget, and the temperature with their square
    shrunk = (LAST_SIGMA / FIRST_SIGMA) ** (search.evaluations / problem.budget)
    sigma = FIRST_SIGMA * problem.width * shrunk
    temperature = search.spread * shrunk**2 / len(point)

    rows, rolls = [], []
    for z in rng.standard_normal((count, len(point))) * problem.scale:
        # Sample: try a normal step
        sample = problem.clip(point + sigma * z)
        cost = float(problem.evaluate(sample[None])[0])

        # Decide: a worse point may be accepted too, while the temperature is high
        roll = None if cost <= point_cost else rng.random()
        accepted = roll is None or roll < annealing.chance(cost - point_cost, temperature)

        rows.append((sample, cost, point, point_cost, sigma, accepted))
        rolls.append(roll)
        if accepted:
            point, point_cost = sample, cost

    samples, costs, parents, parent_costs, sigmas, taken = map(np.array, zip(*rows, strict=True))
    tries = Tries(parents, parent_costs, sigmas, taken, temperature, tuple(rolls))
    search = replace(search, points=point[None], costs=np.array([point_cost]), sigma=sigma)
    return replace(search, samples=samples, sample_costs=costs, record=tries)


def random_search(
    search: Search, problem: Problem, settings: Settings, count: int, rng: Generator
) -> Search:
    # Sample: every point is as likely as any other
    samples = rng.uniform(problem.low, problem.high, (count, len(problem.low)))

    # Select: nothing is learnt from the costs, and only the best point is remembered
    return replace(search, samples=samples, sample_costs=problem.evaluate(samples))


def next_members(search: Search, count: int) -> Ints:
    """The members whose turn it is."""
    return (search.evaluations + np.arange(count)) % len(search.points)


def keep_better(search: Search, members: Ints, samples: Floats, sample_costs: Floats) -> Search:
    """Each sample replaces its member, unless it is worse."""
    points, costs = search.points.copy(), search.costs.copy()
    wins = sample_costs <= costs[members]
    points[members[wins]], costs[members[wins]] = samples[wins], sample_costs[wins]
    return replace(search, points=points, costs=costs, samples=samples, sample_costs=sample_costs)


METHODS = {
    "cma": cma_es,
    "one-plus-one": one_plus_one,
    "de": differential_evolution,
    "ga": genetic_algorithm,
    "swarm": particle_swarm,
    "annealing": simulated_annealing,
    "random": random_search,
}
