"""The usual parameters of a genetic algorithm. A subclass may declare any of them again."""

from dataclasses import dataclass
from typing import Any

from sandbox.core.params import Parameters, param
from sandbox.kernels.genetic import breeding

MOST_INDIVIDUALS = 2000


def population_param(default: int) -> Any:
    return param(default, "Population", "Individuals in a generation", low=2, high=MOST_INDIVIDUALS)


def mutation_param(default: float, help: str = "The chance that each gene changes") -> Any:
    return param(default, "Mutation", help, low=0, high=1, live=True)


@dataclass(frozen=True)
class Params(Parameters):
    population: int = population_param(100)
    mutation: float = mutation_param(0.02)
    crossover: str = breeding.crossover_param()
    selection: str = breeding.selection_param("tournament")
    tournament: int = breeding.tournament_param(3)
    elite: int = breeding.elite_param(1)
    generations: int = breeding.generations_param(100)

    def check(self) -> None:
        breeding.check_settings(self)
