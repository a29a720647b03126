"""A bee for each role, seen from above, and a flower."""

import numpy as np

from sandbox.core.canvas import Colour, Figure, Tint
from sandbox.core.geometry import Point

WING = Tint("sky", 0.4, "card")


def _oval(centre: complex, length: float, width: float, tilt: float = 0) -> list[Point]:
    turns = np.linspace(0, 2 * np.pi, 28, endpoint=False)
    rim = centre + (length * np.cos(turns) + 1j * width * np.sin(turns)) * np.exp(1j * tilt)
    return list(zip(rim.real.tolist(), rim.imag.tolist(), strict=True))


def _bee(girth: float, span: float, sweep: float) -> Figure:
    """Its wings are `span` long, and `sweep` radians from straight ahead."""
    body = _oval(-0.2, 0.68, girth)
    parts: list[tuple[list[Point], Colour | None]] = []
    for tilt in sweep, -sweep:
        middle = 0.25 + (span / 2 + girth * 0.55) * np.exp(1j * tilt)
        parts.append((_oval(middle, span / 2 + 0.05, 0.26, tilt), "muted"))
        parts.append((_oval(middle, span / 2, 0.21, tilt), WING))
        parts.append((_oval(0.84 + 0.18j * np.sign(tilt), 0.18, 0.035, 0.7 * np.sign(tilt)), "ink"))
    parts += [([(-1.05, 0), (-0.8, 0.1), (-0.8, -0.1)], "ink"), (body, None)]
    for start in -0.62, -0.24:
        stripe = [
            (min(max(x, start), start + 0.17), y) for x, y in body if abs(x - start - 0.08) < 0.2
        ]
        parts.append((stripe, "ink"))
    return Figure((*parts, (_oval(0.56, 0.23, 0.26), "ink")))


def _flower() -> Figure:
    angles = np.pi / 2 + np.arange(5) * 2 * np.pi / 5
    petals = [(_oval(0.56 * np.exp(1j * angle), 0.44, 0.34, angle), None) for angle in angles]
    return Figure((*petals, (_oval(0, 0.3, 0.3), "yellow")))


FLOWER = _flower()
LOOKS: tuple[tuple[str, Colour, Figure], ...] = (  # by role
    ("worker", "orange", _bee(girth=0.46, span=0.62, sweep=1.75)),
    ("inactive", "ghost", _bee(girth=0.36, span=0.85, sweep=2.75)),
    ("scout", "blue", _bee(girth=0.29, span=1.0, sweep=2.15)),
)
