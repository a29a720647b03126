"""The settings of a flock."""

from dataclasses import dataclass

from sandbox.core.params import Parameters, param

MOST_PARTICLES = 2000


@dataclass(frozen=True)
class Params(Parameters):
    pull: float = param(
        0, "Pull", "Bias toward the neighbours, or away from them", low=-0.5, high=1, live=True
    )
    neighbours: int = param(5, "Neighbours", "How many each follows", low=0, high=50, live=True)
    particles: int = param(10, "Particles", "At the start", low=1, high=MOST_PARTICLES)
    jitter: float = param(
        2.5, "Jitter", "The largest random move along an axis", low=0, high=100, live=True
    )
    metric: str = param(
        "euclidean",
        "Distance",
        "As the crow flies, along the axes, or the larger of the two gaps",
        choices=("euclidean", "manhattan", "chebyshev"),
        live=True,
    )
    bag: float = param(600, "Bag side", "Its width and height", low=50, high=2000)
