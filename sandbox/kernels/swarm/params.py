"""The goals, and the settings of a swarm."""

from dataclasses import dataclass

from sandbox.core.errors import InputError
from sandbox.core.params import Parameters, param, parsed
from sandbox.kernels import landscapes
from sandbox.kernels.landscapes import Height, Landscape

SIDE, RIM = 500, 490  # of the bag
GOALS = {
    "escape": Landscape(lambda points: -points[..., 1], 0, SIDE, "−y"),
    "sphere": landscapes.SPHERE,
    "rastrigin": landscapes.RASTRIGIN,
    "rosenbrock": landscapes.ROSENBROCK,
    "ackley": landscapes.ACKLEY,
}
MOST_DIMENSIONS = 100
MOST_IN_TURN = 1000  # particles that may move one at a time


@dataclass(frozen=True)
class Params(Parameters):
    goal: str = param(
        "escape", "Goal", "Leave the bag, or find a lowest point", choices=(*GOALS, "formula")
    )
    formula: str = param(
        "x^2+y^2+9*sin(x*y)",
        "Formula",
        "The height to minimise, in x, y and z, or x1, x2 and so on",
        when=lambda p: p.goal == "formula",
    )
    particles: int = param(20, "Particles", "In the swarm", low=1, high=10_000)
    inertia: float = param(
        0.7298, "Inertia w", "The share of its velocity that it keeps", low=0, high=1.2, live=True
    )
    personal: float = param(
        1.49618, "Own pull c₁", "Toward the best place it has been", low=0, high=4, live=True
    )
    social: float = param(
        1.49618, "Swarm pull c₂", "Toward the best place any has been", low=0, high=4, live=True
    )
    dimensions: int = param(
        2,
        "Dimensions",
        "Of the landscape; the first two are drawn",
        low=2,
        high=MOST_DIMENSIONS,
        when=lambda p: p.goal != "escape",
    )
    r_max: float = param(
        1, "Largest r", "Each r lies between 0 and this", low=0, high=10, live=True
    )
    update: str = param(
        "synchronous",
        "Update",
        "All move at once, or each in turn with the latest news",
        choices=("synchronous", "asynchronous"),
        live=True,
    )
    reach: float = landscapes.reach_param(lambda p: p.goal == "formula")
    function: Height | None = parsed("formula", needs={"goal": "formula"})

    def check(self) -> None:
        if self.update == "asynchronous" and self.particles > MOST_IN_TURN:
            raise InputError(f"An asynchronous update takes up to {MOST_IN_TURN:,} particles.")

    @property
    def landscape(self) -> Landscape:
        if self.goal == "formula":
            return landscapes.own(self.function, -self.reach, self.reach, self.formula)
        return GOALS[self.goal]
