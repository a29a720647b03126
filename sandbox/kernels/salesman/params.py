"""What can be set, for all three methods."""

from collections.abc import Callable
from dataclasses import dataclass

from sandbox.core.errors import InputError
from sandbox.core.params import Parameters, param, parsed
from sandbox.core.source import Source
from sandbox.kernels.genetic import breeding
from sandbox.kernels.genetic.selection import METHODS
from sandbox.kernels.salesman.cities import MOST_CITIES, Cities

MOST_PLACED = 1000  # cities, at random or by hand
MOST_LOOKS = 25 * MOST_CITIES**2  # in an outing, every ant looks from every city at every other


def _with(method: str) -> Callable[["Params"], bool]:
    return lambda params: params.method == method


ANTS, ANNEALING, GENETIC = _with("ants"), _with("annealing"), _with("genetic")


@dataclass(frozen=True)
class Params(Parameters):
    method: str = param(
        "ants", "Method", "How tours are sought", choices=("ants", "annealing", "genetic")
    )
    cities: int = param(
        40,
        "Cities",
        "Placed at random",
        low=0,
        high=MOST_PLACED,
        when=lambda params: not params.file,
    )

    two_opt: bool = param(
        True, "2-opt", "Untangle the best tour of each outing", live=True, when=ANTS
    )
    alpha: float = param(
        1, "Pheromone pull α", "The power of τ", low=0, high=5, live=True, when=ANTS
    )
    beta: float = param(
        2, "Nearness pull β", "The power of 1/distance", low=0, high=10, live=True, when=ANTS
    )
    evaporation: float = param(
        0.2, "Evaporation ρ", "Share lost in an outing", low=0.01, high=1, live=True, when=ANTS
    )
    ants: int = param(25, "Ants", "In each outing", low=1, high=200, live=True, when=ANTS)
    outings: int = param(
        200, "Outings", "The ants stop here", low=1, high=10_000, live=True, when=ANTS
    )

    temperature: float = param(
        2, "First temperature", "In distances to a nearest city", low=0, high=20, when=ANNEALING
    )
    cooling: float = param(
        0.98, "Cooling", "Share of heat kept each round", low=0.5, high=1, live=True, when=ANNEALING
    )
    tries: int = param(
        20,
        "Tries per city",
        "Reversals tried in a round",
        low=1,
        high=100,
        live=True,
        when=ANNEALING,
    )
    rounds: int = param(
        200, "Rounds", "Annealing stops here", low=1, high=10_000, live=True, when=ANNEALING
    )

    population: int = param(
        200, "Population", "Tours in a generation", low=2, high=1000, when=GENETIC
    )
    mutation: float = param(
        0.3, "Mutation, per tour", "Chance of a reversal", low=0, high=1, live=True, when=GENETIC
    )
    elite: int = param(
        2, "Elite kept", "The shortest, copied unchanged", low=0, high=20, live=True, when=GENETIC
    )
    selection: str = param(
        "tournament",
        "Selection",
        "How parents are chosen",
        choices=METHODS,
        live=True,
        when=GENETIC,
    )
    tournament: int = param(
        5,
        "Tournament size",
        "Entrants in each tournament",
        low=1,
        high=30,
        live=True,
        when=lambda params: GENETIC(params) and params.selection == "tournament",
    )
    generations: int = param(
        200, "Generations", "Breeding stops here", low=1, high=10_000, live=True, when=GENETIC
    )

    file: Source | None = param(None, "File", "A TSPLIB file, in place of random cities")
    instance: Cities | None = parsed("file")

    def check(self) -> None:
        if GENETIC(self):
            breeding.check_settings(self)
        cities = self.size
        if ANTS(self) and self.ants * cities**2 > MOST_LOOKS:
            raise InputError(
                f"ants must be at most {MOST_LOOKS // cities**2} for {cities:,} cities."
            )

    @property
    def size(self) -> int:
        """How many cities the run starts with."""
        return self.cities if self.instance is None else len(self.instance)

    @property
    def last_step(self) -> int:
        return self.outings if ANTS(self) else self.rounds if ANNEALING(self) else self.generations
