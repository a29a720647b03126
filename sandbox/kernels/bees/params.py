"""The settings of a hive."""

from dataclasses import dataclass

from sandbox.core.errors import InputError
from sandbox.core.params import Parameters, param


@dataclass(frozen=True)
class Params(Parameters):
    scouts: int = param(3, "Scouts", "Bees that search for higher food", low=0, high=100)
    workers: int = param(10, "Workers", "Bees that fly to the food they know", low=0, high=200)
    inactive: int = param(5, "Inactive", "Bees that wait at home", low=0, high=100)
    dance: bool = param(True, "Dance", "Bees that meet share the better food", live=True)
    search: bool = param(
        True, "Workers search", "A worker keeps any better food that it passes", live=True
    )
    buzz: float = param(10, "Buzz", "How far a bee flies in a step", low=1, high=50, live=True)
    trip: int = param(
        100, "Trip", "How long the bees stay out", low=5, high=500, unit="steps", live=True
    )

    def check(self) -> None:
        if not self.workers + self.inactive + self.scouts:
            raise InputError("The hive needs a bee: workers, inactive and scouts are all 0.")
