"""A whole genetic kernel for any genome: subclass `Evolution`, and give it a fitness.

Where all are scored on the same random cases, subclass `Trials`, and give those and the marks.
"""

from sandbox.kernels.evolution.algorithm import Evolution
from sandbox.kernels.evolution.genomes import Genome, bits, integers, permutation, reals
from sandbox.kernels.evolution.params import Params, mutation_param, population_param
from sandbox.kernels.evolution.state import State
from sandbox.kernels.evolution.trials import Trials

__all__ = [
    "Evolution",
    "Genome",
    "Params",
    "State",
    "Trials",
    "bits",
    "integers",
    "mutation_param",
    "permutation",
    "population_param",
    "reals",
]
