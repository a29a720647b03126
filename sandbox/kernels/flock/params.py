"""The settings of a flock."""

from dataclasses import dataclass

from sandbox.core.params import Parameters, param

MOST_PARTICLES = 2000


@dataclass(frozen=True)
class Params(Parameters):
    pull: float = param(
        0,
        "Pull",
        "How strongly a particle moves toward its neighbours. A negative value moves it away",
        low=-0.5,
        high=1,
        live=True,
    )
    neighbours: int = param(
        5,
        "Neighbours",
        "The number of neighbours that each particle follows",
        low=0,
        high=50,
        live=True,
    )
    particles: int = param(
        10, "Particles", "The number of particles at the start", low=1, high=MOST_PARTICLES
    )
    jitter: float = param(
        2.5, "Jitter", "The largest random move along an axis", low=0, high=100, live=True
    )
    metric: str = param(
        "euclidean",
        "Distance",
        "Distance is a straight line, the sum of the gaps in x and y, or the larger gap",
        choices=("euclidean", "manhattan", "chebyshev"),
        live=True,
    )
    bag: float = param(600, "Bag side", "The width and height of the bag", low=50, high=2000)
