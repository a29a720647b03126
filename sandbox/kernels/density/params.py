"""The parameters of the density task, and of the search for a rule that does it."""

from dataclasses import dataclass

from sandbox.core.errors import InputError
from sandbox.core.params import param
from sandbox.kernels import evolution
from sandbox.kernels.density.automaton import VOTERS
from sandbox.kernels.evolution.params import SELECTIONS, breeders_param, only
from sandbox.kernels.genetic import breeding

MOST_RUNS = 250_000  # of a rule on a row, in one generation


def _bred(params: "Params") -> bool:
    return params.bred


@dataclass(frozen=True)
class Params(evolution.Params):
    rule: str = param(
        "evolved",
        "Rule",
        "Breed rules, or only score one that was written by hand",
        choices=("evolved", *VOTERS),
    )
    rows: str = param(
        "any-density",
        "Rows",
        "Every density is as likely, or each cell is a coin toss and every row a close call",
        choices=("any-density", "coin-toss"),
        live=True,
    )
    cells: int = param(
        59, "Cells", "In the ring; a rule has twice as many updates", low=9, high=299
    )
    trials: int = param(
        100, "Trials", "Fresh rows that each generation is scored on", low=2, high=10_000, live=True
    )
    population: int = only(
        _bred, param(100, "Population", "Rules in a generation", low=2, high=1000)
    )
    mutation: int = only(
        _bred,
        param(2, "Mutation, bits per child", "Bits flipped in each", low=0, high=32, live=True),
    )
    crossover: str = only(_bred, breeding.crossover_param())
    selection: str = only(_bred, breeding.selection_param("truncation", SELECTIONS))
    tournament: int = only(_bred, breeding.tournament_param(3))
    breeders: int = only(_bred, breeders_param(20))
    elite: int = only(_bred, breeding.elite_param(20))
    generations: int = breeding.generations_param(30)

    @property
    def bred(self) -> bool:
        return self.rule == "evolved"

    def check(self) -> None:
        super().check()
        if self.bred and self.population * self.trials > MOST_RUNS:
            raise InputError(f"population × trials must be at most {MOST_RUNS:,}.")
