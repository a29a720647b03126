"""The vertical axis. It is set from theory before the run, so it does not move."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.arrays import Floats
from sandbox.core.axes import tick_label, ticks
from sandbox.kernels import stocks
from sandbox.kernels.stocks import Params
from scenes.stocks.theory import quantile


@dataclass(frozen=True)
class Scale:
    """Heights are values or, if `log`, their logarithms to base 10."""

    low: float
    high: float
    log: bool = False

    def height(self, values: ArrayLike) -> Floats:
        return np.log10(np.maximum(values, 1e-200)) if self.log else np.asarray(values, float)

    def value(self, heights: ArrayLike) -> Floats:
        return np.asarray(np.power(10.0, np.minimum(heights, 300)) if self.log else heights)

    def ticks(self) -> list[float]:
        if self.log and self.high - self.low <= 3:
            powers = range(math.floor(self.low), math.ceil(self.high))
            heights = [power + math.log10(m) for power in powers for m in (1, 2, 5)]
            return [height for height in heights if self.low <= height <= self.high]
        return ticks(self.low, self.high, 8, whole=self.log)

    def label(self, height: float) -> str:
        return tick_label(float(self.value(height)))


@lru_cache(16)
def scale_for(params: Params, log: bool) -> Scale:
    low, high = (quantile(share, params.time, params) for share in (0.01, 0.99))
    if params.model == "vasicek":
        low = min(low, params.rate, params.level, 0)
        high = max(high, params.rate, params.level, 0)
        margin = max(0.1 * (high - low), 0.5)
        return Scale(low - margin, high + margin)
    if log:
        low = max(min(low, params.price, params.height), 0.001)
        return Scale(
            math.log10(low / 1.5), math.log10(1.5 * max(high, params.price, params.height)), log
        )
    likely = min(high, 1.5 * quantile(0.9, params.time, params))
    top = 1.12 * max(
        likely, params.height, params.price, stocks.expected_value(params.time, params)
    )
    return Scale(-top / 3 if can_cross(params) else 0, top)


def sign_changing_z(dt: float, params: Params) -> float:
    """The Z below which one of Euler's steps changes the sign of a price."""
    noise = params.volatility * math.sqrt(dt)
    return -(1 + params.drift * dt) / noise if noise else -math.inf


def can_cross(params: Params) -> bool:
    """Whether a price is likely to become negative."""
    euler = params.model == "gbm" and params.scheme == "euler"
    return euler and sign_changing_z(params.dt, params) > -5
