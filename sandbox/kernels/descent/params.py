"""The surfaces, and the settings of the three methods."""

from dataclasses import dataclass

from sandbox.core.params import Parameters, param, parsed
from sandbox.kernels import landscapes
from sandbox.kernels.landscapes import Height, Landscape

SURFACES = {
    "bowl": landscapes.BOWL,
    "cone": landscapes.CONE,
    "rosenbrock": landscapes.ROSENBROCK,
    "himmelblau": landscapes.HIMMELBLAU,
}
METHODS = "gradient", "climb", "anneal"


@dataclass(frozen=True)
class Params(Parameters):
    surface: str = param("bowl", "Surface", "The landscape", choices=(*SURFACES, "formula"))
    formula: str = param(
        "x^2+3*y^2+6*sin(2*x)",
        "Formula",
        "The height, in x and y",
        when=lambda p: p.surface == "formula",
    )
    learning_rate: float = param(
        0.02,
        "Learning rate η",
        "The length of a step, for each unit of slope",
        low=0.00001,
        high=10,
        live=True,
        when=lambda p: p.races("gradient"),
    )
    momentum: float = param(
        0,
        "Momentum β",
        "The share of the last step that is kept",
        low=0,
        high=0.99,
        live=True,
        when=lambda p: p.races("gradient"),
    )
    method: str = param("all", "Method", "Race all three, or watch one", choices=("all", *METHODS))
    stride: float = param(
        0.1,
        "Stride",
        "A step along an axis",
        low=0.001,
        high=10,
        live=True,
        when=lambda p: p.races("climb", "anneal"),
    )
    temperature: float = param(
        10, "Temperature", "At the start", low=0, high=1000, when=lambda p: p.races("anneal")
    )
    jump: float = param(
        0.7,
        "Jump",
        "The standard deviation of the annealer's jump",
        low=0,
        high=20,
        live=True,
        when=lambda p: p.races("anneal"),
    )
    limit: int = param(240, "Time limit", "The most steps in a race", low=1, high=100_000)
    reach: float = landscapes.reach_param(lambda p: p.surface == "formula")
    function: Height | None = parsed("formula", needs={"surface": "formula"})

    @property
    def landscape(self) -> Landscape:
        if self.surface == "formula":
            return landscapes.own(self.function, -self.reach, self.reach, self.formula)
        return SURFACES[self.surface]

    def races(self, *methods: str) -> bool:
        """Whether any of these is in the race."""
        return self.method == "all" or self.method in methods
