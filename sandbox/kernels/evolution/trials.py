"""Evolution in which all face the same random trials, and fitness is the mean mark."""

from abc import abstractmethod

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats
from sandbox.kernels.evolution.algorithm import Evolution, G


class Trials(Evolution[G]):
    @abstractmethod
    def trials(self, params: G, rng: Generator) -> Array: ...

    @abstractmethod
    def marks(self, genomes: Array, trials: Array, params: G, rng: Generator) -> Array: ...

    def fitness(self, genomes: Array, params: G, rng: Generator) -> Floats:
        """Outside a run, on trials of their own."""
        return np.asarray(self.marks(genomes, self.trials(params, rng), params, rng).mean(axis=1))
