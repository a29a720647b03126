"""A whole genetic kernel for any genome: subclass `Evolution`, and give it a fitness."""

from sandbox.kernels.evolution.algorithm import Evolution, State
from sandbox.kernels.evolution.genomes import Genome, bits, integers, permutation, reals
from sandbox.kernels.evolution.params import Params, mutation_param, population_param

__all__ = [
    "Evolution",
    "Genome",
    "Params",
    "State",
    "bits",
    "integers",
    "mutation_param",
    "permutation",
    "population_param",
    "reals",
]
