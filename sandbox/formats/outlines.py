"""A closed outline as text: `x,y x,y …`, a pair for each corner, within ±1."""

import re

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.errors import InputError
from sandbox.kernels.darts import MOST_CORNERS

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
CORNER = re.compile(f"({NUMBER}),({NUMBER})")
DECIMALS = 9  # finer than any screen, and coarse enough that no edge's slope overflows


def read_outline(text: str) -> Floats:
    pairs = ",".join(part.strip() for part in text.replace("−", "-").split(",")).split()
    if not 3 <= len(pairs) <= MOST_CORNERS:
        raise InputError(
            f"outline must have 3 to {MOST_CORNERS} corners, as x,y x,y …, not {len(pairs)}."
        )
    return np.array([_corner(pair, number) for number, pair in enumerate(pairs, 1)])


def _corner(pair: str, number: int) -> list[float]:
    found = CORNER.fullmatch(pair)
    if not found or any(abs(float(part)) > 1 for part in found.groups()):
        raise InputError(
            f"outline, corner {number}: {pair[:30]!r} is not x,y with both from -1 to 1."
        )
    return [round(float(part), DECIMALS) for part in found.groups()]


def write_outline(corners: Floats) -> str:
    return " ".join(f"{x:.3f},{y:.3f}" for x, y in corners)
