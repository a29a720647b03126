"""What can be set."""

from dataclasses import dataclass
from functools import cached_property

from sandbox.core.params import Parameters, param


@dataclass(frozen=True)
class Rules(Parameters):
    """What holds for any outing."""

    alpha: float = param(2, "Pheromone pull α", "The power of τ", low=0, high=5, live=True)
    beta: float = param(1, "Upward pull β", "The power of the height", low=0, high=10, live=True)
    evaporation: float = param(
        0.25, "Evaporation ρ", "Share of pheromone lost in an outing", low=0, high=1, live=True
    )
    ants: int = param(25, "Ants", "In each outing", low=1, high=200)
    pheromone: str = param(
        "points",
        "Pheromone on",
        "The points that a path visits, or its edges in the direction walked",
        choices=("points", "edges"),
    )
    start: str = param("middle", "Start", "Where on the floor", choices=("middle", "random"))
    width: int = param(5, "Bag width", "The last column of the grid", low=1, high=40)
    height: int = param(5, "Bag height", "The row where the food lies", low=2, high=30)
    outings: int = param(
        50,
        "Outings",
        "The run ends so many after the walls last change",
        low=1,
        high=1000,
        live=True,
    )


@dataclass(frozen=True)
class Params(Rules):
    blind: bool = param(
        False, "Blind first outing", "It ignores pheromone and height, and wanders at random"
    )
    stable_ties: bool = param(
        True,
        "Stable ties",
        "Paths of equal length keep their order. It is off in runs saved by version 0.1",
        when=lambda params: not params.stable_ties,
    )

    @cached_property
    def rules(self) -> Rules:
        return Rules(**{name: getattr(self, name) for name in Rules.specs()})
