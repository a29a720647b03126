"""The market, and how finely its time is cut."""

import math
from dataclasses import dataclass

from sandbox.core.params import Parameters, param


def _gbm(params: "Params") -> bool:
    return params.model == "gbm"


def _vasicek(params: "Params") -> bool:
    return params.model == "vasicek"


@dataclass(frozen=True)
class Params(Parameters):
    paths: int = param(50, "Paths", "Possible futures", low=1, high=1_000_000)
    drift: float = param(0.5, "Drift μ", "Growth in a year", low=-1, high=1, when=_gbm)
    volatility: float = param(0.1, "Volatility σ", "Noise in a year", low=0, high=2, when=_gbm)
    jump: float = param(0, "Jump J", "The share gained in a jump", low=-1, high=1, when=_gbm)
    reversion: float = param(
        1, "Reversion a", "How hard a rate is pulled back", low=0.01, high=5, when=_vasicek
    )
    level: float = param(
        4, "Level b", "What it is pulled back to", low=-5, high=20, unit="%", when=_vasicek
    )
    noise: float = param(
        1.5, "Noise s", "In a rate, in a year", low=0, high=10, unit="%", when=_vasicek
    )
    scheme: str = param(
        "exact", "Scheme", "The true solution, or a straight step", choices=("exact", "euler")
    )
    dt: float = param(0.01, "Time step dt", "In years", low=0.001, high=1)
    model: str = param(
        "gbm", "Model", "Share prices, or interest rates", choices=("gbm", "vasicek")
    )
    jump_rate: float = param(
        0.25, "Jump rate λ", "Jumps in a year, on average", low=0, high=5, when=_gbm
    )
    price: float = param(50, "First price", "Of every path", low=0, high=1000, when=_gbm)
    rate: float = param(10, "First rate", "Of every path", low=-5, high=20, unit="%", when=_vasicek)
    height: float = param(
        400, "Bag height", "The price to beat", low=10, high=2000, live=True, when=_gbm
    )
    time: float = param(4, "Years", "How far ahead to look", low=0.1, high=30)
    option: bool = param(
        False,
        "Price an option",
        "The right to buy at the rim's price, taking the mean growth as the risk-free rate",
        live=True,
        when=_gbm,
    )

    @property
    def steps(self) -> int:
        """The last is shorter, if dt does not divide the time."""
        return math.ceil(round(self.time / self.dt, 6))

    @property
    def mean_growth(self) -> float:
        """In a year, jumps and all."""
        return self.drift + self.jump_rate * self.jump

    @property
    def start(self) -> float:
        return self.price if _gbm(self) else self.rate

    @property
    def rim(self) -> float:
        """Rates have no bag, and are measured against their level."""
        return self.height if _gbm(self) else self.level
