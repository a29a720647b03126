"""A genetic algorithm breeds an automaton's rule, to tell whether most cells of a ring are on.

The ring must turn all on if they are, and all off if not, though no cell sees more than seven.

After Mitchell, Crutchfield and Hraber, Evolving Cellular Automata to Perform Computations (1994).
"""

from functools import partial

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Bools, Ints
from sandbox.kernels.density.automaton import ALL_OFF, ALL_ON, CASES, by_hand, mostly_on
from sandbox.kernels.density.packed import last_rows
from sandbox.kernels.density.params import Params
from sandbox.kernels.evolution import Genome, State, Trials, bits
from sandbox.kernels.genetic.breeding import Mutate
from sandbox.kernels.genetic.quotas import flip_exactly


class Density(Trials[Params]):
    fresh_trials = True

    def genome(self, params: Params) -> Genome:
        return bits(CASES)

    def founders(self, params: Params, rng: Generator) -> Ints:
        if params.bred:
            return any_density(params.population, CASES, rng)
        return np.array([by_hand(params.rule)])

    def trials(self, params: Params, rng: Generator) -> Ints:
        if params.rows == "coin-toss":
            return rng.integers(2, size=(params.trials, params.cells), dtype=np.uint8)
        return any_density(params.trials, params.cells, rng)

    def marks(self, genomes: Ints, trials: Ints, params: Params, rng: Generator) -> Bools:
        # Score: every rule, the elite too, is marked right or wrong on rows that none has seen
        return judge(genomes, trials)

    def mutation(self, params: Params) -> Mutate:
        return partial(flip_exactly, bits=params.mutation)

    def step(self, state: State, params: Params, rng: Generator) -> State:
        if params.bred:
            return super().step(state, params, rng)
        return self.scored(state.genomes, None, state, params, rng)


def judge(rules: Ints, rows: Ints) -> Bools:
    """Whether each rule turns every cell of each row the way that most began, and keeps it so.

    If it need not keep it, rules evolve that flash on and off, in time to pass at the last update.
    """
    wanted = mostly_on(rows)
    last = last_rows(rules, rows, updates=2 * rows.shape[1])
    arrives = (last == wanted[:, None]).all(axis=2)
    stays = rules[:, np.where(wanted, ALL_ON, ALL_OFF)] == wanted
    return np.asarray(arrives & stays)


def any_density(count: int, length: int, rng: Generator) -> Ints:
    """Rows of bits, with densities that are spread evenly from 0 to 1.

    Left to chance there would be more rows of one kind, which pays a rule for always saying so.
    """
    density = (rng.permutation(count) + rng.random(count)) / count
    ones = (density * (length + 1)).astype(int)
    return rng.permuted(np.arange(length) < ones[:, None], axis=1).astype(np.uint8)


def toggle(state: State, params: Params, rng: Generator, rule: int, case: int) -> State:
    """Flip one rule's answer to one case, and score it again on the same rows."""
    member = rule % len(state.genomes)
    answers = state.genomes[member].copy()
    answers[case % CASES] ^= 1
    return KERNEL.put(state, params, rng, member, answers)


KERNEL = Density()
init, step = KERNEL.init, KERNEL.step
metrics, done, result = KERNEL.metrics, KERNEL.done, KERNEL.result
