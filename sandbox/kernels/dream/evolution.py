"""A genetic algorithm seeks the first row from which a cellular automaton grows a full last row.

    fitness(row) = cells at the target, after `height` updates of the row

With no update this is OneMax, the easiest of problems. Under the dream automaton, similar rows end
differently, so a parent's fitness does not predict its child's. For comparison, random search tries
as many rows in each generation.

After Buontempo, Genetic Algorithms and Machine Learning for Programmers.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Bools, Floats, Ints
from sandbox.core.errors import InputError
from sandbox.core.kernel import Metrics, Result
from sandbox.core.params import Parameters, budget_param, param
from sandbox.kernels import elementary
from sandbox.kernels.dream import bits
from sandbox.kernels.dream.bits import Words, scramble
from sandbox.kernels.genetic import breeding
from sandbox.kernels.genetic.breeding import Breeding, breed, summary
from sandbox.kernels.genetic.variation import UNCUT, sites_per_child, two_cuts

MOST_UPDATES = 100_000_000  # the limit on cell updates to score a population once


def _is_elementary(params: "Params") -> bool:
    return params.automaton == "elementary"


def _cuts_once(params: "Params") -> bool:
    return params.crossover == "one-point"


@dataclass(frozen=True)
class Params(Parameters):
    automaton: str = param(
        "identity",
        "Automaton",
        "Whether a row stays the same, follows an elementary rule, or maps to a random row",
        choices=("identity", "elementary", "dream"),
    )
    rule: int = param(
        122,
        "Rule",
        "The rule number of the elementary automaton",
        low=0,
        high=255,
        when=_is_elementary,
    )
    mutation: float = param(
        0.5,
        "Mutation, per child",
        "The chance that one of a child's cells flips",
        low=0,
        high=1,
        live=True,
    )
    population: int = param(
        25, "Population", "The number of rows in a generation", low=2, high=2000
    )
    crossover: str = breeding.crossover_param()
    split: str = param(
        "random",
        "Crossover cut",
        "Where parents are cut",
        choices=("random", "middle"),
        live=True,
        when=_cuts_once,
    )
    contest: bool = param(
        True, "Contest", "A child survives only if neither of its parents is fitter"
    )
    target: str = param(
        "on",
        "Target",
        "The state that the cells of the last row should have",
        choices=("on", "off"),
    )
    cells: int = param(32, "Cells", "The number of cells in a row", low=2, high=2000)
    height: int = param(
        32, "Height", "The number of updates before the row is scored", low=1, high=200
    )
    edges: str = elementary.edges_param(when=_is_elementary)
    selection: str = breeding.selection_param("tournament")
    tournament: int = breeding.tournament_param(3)
    elite: int = breeding.elite_param(1)
    generations: int = breeding.generations_param(20)
    budget: int | None = budget_param()

    def check(self) -> None:
        breeding.check_settings(self)
        if (
            self.automaton != "identity"
            and self.population * self.cells * self.height > MOST_UPDATES
        ):
            raise InputError(f"population × cells × height must be at most {MOST_UPDATES:,}.")


@dataclass(frozen=True)
class State:
    generation: int
    cells: int
    key: int  # chooses this run's dream automaton
    genomes: Words  # a first row for each individual, packed
    fitness: Floats
    guessed: float  # the best of one random row for each member of each generation so far
    breeding: Breeding | None = None
    edited: int | None = None  # the row that the user changed

    IDENTITY = "generation cells key genomes fitness guessed breeding edited"

    @property
    def rows(self) -> Bools:
        return bits.unpack(self.genomes, self.cells)


def init(params: Params, rng: Generator) -> State:
    key = int(rng.integers(2**62))
    genomes = bits.random(params.population, params.cells, rng)
    scores = fitness(genomes, params, key)
    return State(0, params.cells, key, genomes, scores, float(scores.max()))


def step(state: State, params: Params, rng: Generator) -> State:
    crossover = partial(cross, params=params)
    mutate = partial(flip_one_cell, params=params)
    contest = partial(contest_winners, state=state, params=params) if params.contest else None
    genomes, record = breed(
        state.genomes,
        state.fitness,
        params,
        rng,
        crossover,
        mutate,
        siblings=False,
        contest=contest,
    )

    # Score: grow each row, and count the last row's cells at the target
    scores = fitness(genomes, params, state.key)

    guesses = bits.random(params.population, params.cells, rng)
    guessed = max(state.guessed, float(fitness(guesses, params, state.key).max()))
    return State(state.generation + 1, state.cells, state.key, genomes, scores, guessed, record)


def cross(firsts: Words, seconds: Words, rng: Generator, params: Params) -> tuple[Words, Array]:
    swapped, cuts = cells_to_swap(len(firsts), params, rng)
    return bits.mix(firsts, seconds, swapped), cuts


def flip_one_cell(children: Words, rng: Generator, params: Params) -> tuple[Words, Ints]:
    sites = sites_per_child((len(children), params.cells), params.mutation, rng)
    return bits.flip(children, sites), sites


def contest_winners(children: Words, parents: Ints, state: State, params: Params) -> Words:
    """A child that scores less than its fitter parent is replaced by that parent."""
    rivals = fitter_parent(parents, state.fitness)
    [beaten] = (fitness(children, params, state.key) < state.fitness[rivals]).nonzero()
    children[beaten] = state.genomes.take(rivals[beaten], axis=0)
    return children


def cells_to_swap(count: int, params: Params, rng: Generator) -> tuple[Words, Array]:
    """For each child, the cells that it takes from its second parent. It also returns the cuts."""
    cells = params.cells
    if params.crossover == "none":
        ends = np.full(count, cells)  # a contest still uses the second parent
        return bits.tail_masks(ends, cells), ends if params.contest else np.full(count, UNCUT)
    if params.crossover == "uniform":
        coins = bits.random(count, cells, rng)
        return coins, coins
    if params.crossover == "two-point":
        cuts = two_cuts(cells, count, rng)
        return bits.tail_masks(cuts[:, 0], cells) ^ bits.tail_masks(cuts[:, 1], cells), cuts
    cuts = rng.integers(1, cells, size=count)
    if params.split == "middle":
        cuts[:] = cells // 2
    return bits.tail_masks(cuts, cells), cuts


def fitter_parent(parents: Ints, fitness: Floats) -> Ints:
    """The fitter of each child's two parents, or the first one in a tie."""
    first, second = fitness.take(parents).T
    return np.asarray(parents.take(np.arange(0, parents.size, 2) + (second > first)))


def grown_rows(genomes: Words, params: Params, key: int) -> Iterator[Words]:
    """The first rows, and what they have become after each update."""
    yield genomes
    for _ in range(params.height):
        if params.automaton == "elementary":
            rows = bits.unpack(genomes, params.cells)
            genomes = bits.pack(elementary.update(rows, params.rule, params.edges))
        elif params.automaton == "dream":
            genomes = scramble(genomes, params.cells, key)
        yield genomes


def fitness(genomes: Words, params: Params, key: int) -> Floats:
    last = genomes
    if params.automaton != "identity":
        *_, last = grown_rows(genomes, params, key)
    return (
        bits.count_alive(last) if params.target == "on" else params.cells - bits.count_alive(last)
    )


def metrics(state: State, params: Params) -> Metrics:
    on = bits.count_by_cell(state.genomes, params.cells) / params.population
    diversity = 2 * float(on @ (1 - on)) / params.cells  # the chance that two rows differ at a cell
    return {**summary(state.fitness, diversity), "guessed": state.guessed}


def done(state: State, params: Params) -> bool:
    return state.generation >= params.generations or state.fitness.max() == params.cells


def result(state: State, params: Params) -> Result:
    [champion] = bits.unpack(state.genomes[[state.fitness.argmax()]], state.cells)
    return {"champion": "".join(np.where(champion, "1", "0").tolist())}


def toggle(state: State, params: Params, rng: Generator, row: int, cell: int) -> State:
    """Flip the cell that the user clicked."""
    row, cell = row % params.population, cell % params.cells
    genomes = bits.flip(state.genomes, np.array([(row, cell)]))
    scores = state.fitness.copy()
    scores[row] = fitness(genomes[[row]], params, state.key)[0]
    return replace(state, genomes=genomes, fitness=scores, edited=row)
