"""A genetic algorithm breeds an automaton's rule, to tell whether most cells of a ring are on.

The ring must turn all on if they are, and all off if not, though no cell sees more than seven.

After Mitchell, Crutchfield and Hraber, Evolving Cellular Automata to Perform Computations (1994).
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Bools, Floats, Ints
from sandbox.kernels import evolution
from sandbox.kernels.density.automaton import ALL_OFF, ALL_ON, CASES, by_hand, mostly_on
from sandbox.kernels.density.packed import last_rows
from sandbox.kernels.density.params import Params
from sandbox.kernels.genetic.breeding import Breeding, Mutate, breed
from sandbox.kernels.genetic.selection import Select, Selection, fittest
from sandbox.kernels.genetic.variation import flip


@dataclass(frozen=True, kw_only=True)
class State(evolution.State):
    rows: Ints  # that this generation was scored on
    right: Bools  # for each rule and row

    @staticmethod
    def of(state: evolution.State) -> "State":
        """What is shared by all genetic scenes hands a state over as the plain kind."""
        assert isinstance(state, State)
        return state


class Density(evolution.Evolution[Params]):
    def genome(self, params: Params) -> evolution.Genome:
        return evolution.bits(CASES)

    def fitness(self, genomes: Ints, params: Params, rng: Generator) -> Floats:
        return scored(0, genomes, fresh_rows(params, rng)).fitness

    def selection(self, params: Params) -> Select:
        if params.selection == "truncation":
            return partial(truncation, breeders=params.breeders)
        return super().selection(params)

    def mutation(self, params: Params) -> Mutate:
        return partial(flip_some, bits=params.mutation)

    def init(self, params: Params, rng: Generator) -> State:
        if params.bred:
            rules = any_density(params.population, CASES, rng)
        else:
            rules = np.array([by_hand(params.rule)])
        return scored(0, rules, fresh_rows(params, rng))

    def step(self, state: evolution.State, params: Params, rng: Generator) -> State:
        rules = state.genomes
        record = None
        if params.bred:
            select = self.selection(params)
            cross = self.crossover(params)
            mutate = self.mutation(params)
            rules, record = breed(rules, state.fitness, params, rng, cross, mutate, select)

        # Score: every rule, the elite too, is tried on rows that none has seen
        rows = fresh_rows(params, rng)
        return scored(state.generation + 1, rules, rows, record)


def scored(generation: int, rules: Ints, rows: Ints, record: Breeding | None = None) -> State:
    # Score: fitness is the share of the rows that a rule gets right
    right = judge(rules, rows)
    fitness = right.mean(axis=1)

    return State(generation, rules, fitness, record, rows=rows, right=right)


def judge(rules: Ints, rows: Ints) -> Bools:
    """Whether each rule turns every cell of each row the way that most began, and keeps it so.

    If it need not keep it, rules evolve that flash on and off, in time to pass at the last update.
    """
    wanted = mostly_on(rows)
    last = last_rows(rules, rows, updates=2 * rows.shape[1])
    arrives = (last == wanted[:, None]).all(axis=2)
    stays = rules[:, np.where(wanted, ALL_ON, ALL_OFF)] == wanted
    return np.asarray(arrives & stays)


def truncation(fitness: Floats, count: int, rng: Generator, breeders: int) -> Selection:
    # Select: only the fittest few breed, and each of them is as likely
    return Selection("truncation", rng.choice(fittest(fitness, breeders), count))


def flip_some(rules: Ints, rng: Generator, bits: int) -> tuple[Ints, Ints]:
    # Mutate: so many different bits of each child flip
    sites = np.argwhere(rng.permuted(np.tile(np.arange(CASES) < bits, (len(rules), 1)), axis=1))
    return flip(rules, sites), sites


def fresh_rows(params: Params, rng: Generator) -> Ints:
    if params.rows == "coin-toss":
        return rng.integers(2, size=(params.trials, params.cells), dtype=np.uint8)
    return any_density(params.trials, params.cells, rng)


def any_density(count: int, bits: int, rng: Generator) -> Ints:
    """Rows of bits, with densities that are spread evenly from 0 to 1.

    Left to chance there would be more rows of one kind, which pays a rule for always saying so.
    """
    density = (rng.permutation(count) + rng.random(count)) / count
    ones = (density * (bits + 1)).astype(int)
    return rng.permuted(np.arange(bits) < ones[:, None], axis=1).astype(np.uint8)


def toggle(state: State, params: Params, rng: Generator, rule: int, case: int) -> State:
    """Flip one rule's answer to one case, and score it again on the same rows."""
    rules = flip(state.genomes, np.array([[rule % len(state.genomes), case % CASES]]))
    return scored(state.generation, rules, state.rows, state.record)


KERNEL = Density()
