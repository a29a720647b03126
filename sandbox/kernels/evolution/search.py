"""The search for the best answer to a user's problem, which may be a cost to minimise."""

import math
from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats
from sandbox.core.errors import InputError
from sandbox.core.kernel import Metrics, Result
from sandbox.core.seeds import generator
from sandbox.kernels import optimisers
from sandbox.kernels.evolution.algorithm import Evolution
from sandbox.kernels.evolution.annealer import Annealer, anneal, start_annealing
from sandbox.kernels.evolution.genomes import Reals
from sandbox.kernels.evolution.params import Params
from sandbox.kernels.evolution.state import NO_CASES, Champion, State
from sandbox.kernels.genetic.breeding import Breeding, breed
from sandbox.kernels.genetic.modifiers import crossing_some, sharing
from sandbox.kernels.genetic.own import OWN

GA = "ga"
FOR_ANY_GENOME = (GA, "annealing", "random")
FOR_REALS = tuple(dict.fromkeys([GA, *optimisers.METHODS]))
MOST_CMA_GENES = 300
MARGIN = 0.0123  # how far beyond the others an infinite fitness is put, as a share of their range
FEWEST_TO_JUDGE = 10  # in a smaller population, most may meet a goal by luck


class Options(NamedTuple):
    """The settings of a search, besides the usual parameters of a genetic algorithm."""

    method: str = GA
    minimise: bool = False
    budget: int | None = None
    crossover_rate: float = 1.0
    sharing: float = 0.0

    @property
    def sign(self) -> int:
        return -1 if self.minimise else 1


@dataclass(frozen=True)
class SearchState(State):
    """`fitness` is what selection sees: it is finite, and higher is better."""

    values: Floats = field(default_factory=lambda: np.empty(0))  # the user's values
    best: Champion = field(default_factory=lambda: Champion(0, np.empty(0), np.nan))  # ever
    evaluations: int = 0
    sign: int = 1  # −1 if the values are costs
    optimiser: optimisers.Search | Annealer | None = None  # for other methods
    variables: Any = None  # the global variables of the user's file

    @property
    def champion(self) -> Array:
        return self.best.genes

    def reaches(self, goal: float | None) -> bool:
        """With no goal, the search stops early only for an infinite fitness."""
        return self.sign * self.best.fitness >= (np.inf if goal is None else self.sign * goal)


class Search(Evolution[Params]):
    @abstractmethod
    def options(self, params: Params) -> Options: ...

    def first_genomes(self, params: Params, rng: Generator) -> Array | None:
        """The first generation, or None for a random one."""
        return None

    def repaired(self, genes: Array, params: Params) -> Array:
        """The genes after any repair that the fitness function makes."""
        return genes

    def score(self, genomes: Array, cases: Array, params: Params) -> Array:
        return self.options(params).sign * self.fitness(genomes, params, generator(0))[:, None]

    def budget(self, params: Params) -> int:
        """By default, every method gets as many evaluations as the GA's generations would use."""
        return self.options(params).budget or params.population * (params.generations + 1)

    def check(self, params: Params) -> None:
        if self.budget(params) < params.population:
            raise InputError(f"budget must be at least the population of {params.population}.")
        if self.options(params).method == "cma" and self.genome(params).genes > MOST_CMA_GENES:
            raise InputError(f"cma is too slow for more than {MOST_CMA_GENES} genes.")

    def _optimiser(self, params: Params) -> optimisers.Settings | None:
        """The settings of the strategies scene's optimiser, if this search uses one."""
        method = self.options(params).method
        if method == GA or not isinstance(self.genome(params), Reals):
            return None
        return optimisers.Settings(method, max(params.population, 4))

    def init(self, params: Params, rng: Generator) -> SearchState:
        if self.options(params).method != GA:
            state = self.step_other_method(None, params, rng)
            self.check_goal(state.values, params)
            return state
        given = self.first_genomes(params, rng)
        genomes = self.genome(params).random(params.population, rng) if given is None else given
        values = self.fitness(genomes, params, rng)
        if given is None:
            self.check_goal(values, params)
        return self._after(None, genomes, values, None, params)

    def step(self, state: State, params: Params, rng: Generator) -> SearchState:
        options = self.options(params)
        if options.method != GA:
            return self.step_other_method(as_search_state(state), params, rng)
        select = self.selection(params)
        cross = self.crossover(params)
        mutate = self.mutation(params)
        if options.sharing:
            select = sharing(select, self.genome(params).distances(state.genomes), options.sharing)
        if options.crossover_rate < 1:
            cross = crossing_some(cross, options.crossover_rate)
        genomes, record = breed(state.genomes, state.fitness, params, rng, cross, mutate, select)
        if options.crossover_rate < 1 and params.crossover != "none":
            record = replace(record, crossover=OWN)  # it has no cuts

        # Score: how good is each individual?
        values = self.fitness(genomes, params, rng)

        return self._after(as_search_state(state), genomes, values, record, params)

    def step_other_method(
        self, before: SearchState | None, params: Params, rng: Generator
    ) -> SearchState:
        """Start another method, or take its step. The genomes that it tries form a generation."""
        options = self.options(params)
        genome = self.genome(params)
        budget = self.budget(params)
        tried: list[tuple[Array, Floats]] = []

        def costs(genomes: Array) -> Floats:
            tried.append((genomes, self.fitness(genomes, params, rng)))
            return -options.sign * tried[-1][1]

        optimiser = before.optimiser if before else None
        if settings := self._optimiser(params):
            problem = optimisers.Problem(costs, *genome.limits(), budget)
            if isinstance(optimiser, optimisers.Search):
                optimiser = optimisers.step(optimiser, problem, settings, rng)
            else:
                optimiser = optimisers.start(problem, settings, rng)
        elif before and isinstance(optimiser, Annealer):
            progress = (before.evaluations + np.arange(params.population)) / budget
            optimiser = anneal(optimiser, costs, self.mutation(params), progress, rng)
        else:
            genomes = genome.random(params.population, rng)
            first = start_annealing(genomes, costs(genomes))
            optimiser = first if options.method == "annealing" else None
        genomes, values = map(np.concatenate, zip(*tried, strict=True))
        return replace(self._after(before, genomes, values, None, params), optimiser=optimiser)

    def _after(
        self,
        before: SearchState | None,
        genomes: Array,
        values: Floats,
        record: Breeding | None,
        params: Params,
    ) -> SearchState:
        sign = self.options(params).sign
        scores = finite_fitness(sign * values)[:, None]
        if before:
            state = before.next(genomes, NO_CASES, scores, record)
        else:
            state = State.first(genomes, NO_CASES, scores)
        top = state.fitness.argmax()
        if before and sign * values[top] <= sign * before.best.fitness:
            best = before.best
        else:
            genes = self.repaired(genomes[top].copy(), params)
            best = Champion(state.generation, genes, float(values[top]))
        evaluations = len(genomes) + (before.evaluations if before else 0)
        return SearchState(
            **vars(state), values=values, best=best, evaluations=evaluations, sign=sign
        )

    def check_goal(self, values: Floats, params: Params) -> None:
        """Refuse a goal that most random genomes meet, since `minimise` is probably wrong."""
        goal = self.goal(params)
        options = self.options(params)
        if goal is None or len(values) < FEWEST_TO_JUDGE:
            return
        if np.mean(options.sign * values >= options.sign * goal) > 0.5:
            fix = "If lower is better, add the line: minimise = True"
            if options.minimise:
                fix = "If higher is better, take out minimise."
            raise InputError(f"Most of the first generation already meets the goal. {fix}")

    def best(self, state: State, params: Params) -> float:
        """The best of this generation for the GA, and the best so far for other methods."""
        state = as_search_state(state)
        if self.options(params).method != GA:
            return state.best.fitness
        return float(state.values[state.fitness.argmax()])

    def metrics(self, state: State, params: Params) -> Metrics:
        state = as_search_state(state)
        known = state.values[np.isfinite(state.values)]
        return {
            "best": _chartable(self.best(state, params)),
            "mean": float(known.mean()) if len(known) else None,
            "diversity": self.genome(params).diversity(state.genomes),
            "champion": _chartable(state.best.fitness),
            "evaluations": state.evaluations,
        }

    def done(self, state: State, params: Params) -> bool:
        return state.reaches(self.goal(params)) or state.generation >= self.length(params)

    def length(self, params: Params) -> int:
        budget = self.budget(params)
        if not (settings := self._optimiser(params)):
            return budget // params.population - 1
        first, each = settings.sizes(self.genome(params).genes)
        return max(0, math.ceil((budget - first) / each))

    def result(self, state: State, params: Params) -> Result:
        return {"champion": state.champion.tolist()}


def as_search_state(state: State) -> SearchState:
    assert isinstance(state, SearchState)
    return state


def finite_fitness(fitness: Floats) -> Floats:
    """Replace each infinite fitness by one just beyond all others. The worst is below zero."""
    known = fitness[np.isfinite(fitness)]
    if len(known) == len(fitness):
        return known
    low = known.min(initial=0)
    high = known.max(initial=0)
    margin = MARGIN * (high - low or 1)
    return np.nan_to_num(fitness, neginf=low - margin, posinf=high + margin)


def _chartable(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None
