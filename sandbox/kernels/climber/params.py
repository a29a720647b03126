"""The curves, and the settings of climbing and annealing."""

from dataclasses import dataclass

import numpy as np

from sandbox.core.errors import InputError
from sandbox.core.params import Parameters, param, parsed
from sandbox.kernels import landscapes
from sandbox.kernels.landscapes import Height, Landscape

CURVES = {
    "crumpled": Landscape(lambda p: 5 * np.cos(p[..., 0]) - p[..., 0], -6.2, 6.2, "5 cos x − x"),
    "slanty": Landscape(
        lambda p: 20 * np.maximum(np.abs(p[..., 0] - 5) - 4.5, 0), -0.5, 10.5, "a flat floor"
    ),
    "cone": Landscape(lambda p: np.abs(p[..., 0]), -10, 10, "|x|"),
    "cosine": Landscape(lambda p: 10 * np.cos(p[..., 0]), -6.2, 6.2, "10 cos x"),
}


def _typed(params: "Params") -> bool:
    return params.curve == "formula"


def _anneals(params: "Params") -> bool:
    return params.method != "climb"


@dataclass(frozen=True)
class Params(Parameters):
    curve: str = param("crumpled", "Curve", "The shape of the bag", choices=(*CURVES, "formula"))
    formula: str = param("x^2/4 - 3*sin(3*x)", "Formula", "The height, in x", when=_typed)
    method: str = param(
        "both", "Method", "Climb, anneal, or race the two", choices=("both", "climb", "anneal")
    )
    temperature: float = param(10, "Temperature", "At the start", low=0, high=1000, when=_anneals)
    jump: float = param(
        1.2, "Jump", "The standard deviation of a jump", low=0, high=20, live=True, when=_anneals
    )
    uphill: bool = param(
        True, "Uphill moves", "The annealer may take a worse move", live=True, when=_anneals
    )
    stride: float = param(0.1, "Stride", "A step left or right", low=0.01, high=20, live=True)
    cooling: str = param(
        "linear",
        "Cooling",
        "By the same amount each step, or by the same share",
        choices=("linear", "geometric"),
        live=True,
        when=_anneals,
    )
    fall: float = param(
        0.05,
        "Fall, per step",
        "What the temperature loses",
        low=0.01,
        high=10,
        live=True,
        when=lambda p: _anneals(p) and p.cooling == "linear",
    )
    ratio: float = param(
        0.95,
        "Ratio, per step",
        "What the temperature is multiplied by",
        low=0.5,
        high=0.999,
        live=True,
        when=lambda p: _anneals(p) and p.cooling == "geometric",
    )
    scale_jump: bool = param(
        False,
        "Scale jump by T",
        "Jumps shrink in step with the temperature",
        live=True,
        when=lambda p: _anneals(p) and p.jump > 0,
    )
    step_back: bool = param(
        False,
        "Step back",
        "With no jump, the third candidate is where the step began",
        live=True,
        when=lambda p: _anneals(p) and p.jump == 0,
    )
    start: float | None = param(None, "Start", "The left end unless given", low=-100, high=100)
    left: float = param(-6, "Left end", "Of the formula's curve", low=-100, high=100, when=_typed)
    right: float = param(6, "Right end", "Of the formula's curve", low=-100, high=100, when=_typed)
    function: Height | None = parsed("formula", needs={"curve": "formula"})

    def check(self) -> None:
        if self.right - self.left < 0.01:
            raise InputError(f"right must be at least 0.01 more than left, which is {self.left:g}.")
        known = CURVES.get(self.curve)
        low, high = (known.low, known.high) if known else (self.left, self.right)
        if self.start is not None and not low <= self.start <= high:
            raise InputError(f"start must be from {low:g} to {high:g} here, not {self.start:g}.")

    @property
    def methods(self) -> tuple[str, ...]:
        return ("climb", "anneal") if self.method == "both" else (self.method,)

    @property
    def landscape(self) -> Landscape:
        if _typed(self):
            return landscapes.own(self.function, self.left, self.right, self.formula)
        return CURVES[self.curve]
