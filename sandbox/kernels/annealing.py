"""The rules of annealing: when a worse move is taken, and how the temperature falls.

Below zero nothing worse is taken, and the search spends its last steps refining what it has.
"""

import math

FALL = 0.1
COLD = 0.01  # as good as zero
FROZEN = -5  # the search is over


def chance(rise: float, temperature: float) -> float:
    """Metropolis's rule. A fall is tested for first, since its exponential could overflow."""
    if rise < 0:
        return 1
    return math.exp(-rise / temperature) if temperature > 0 else 0


def cooled(temperature: float, fall: float = FALL) -> float:
    """Rounded, so that a hundred falls of 0.1 make exactly 10."""
    return max(round(temperature - fall, 9) + 0.0, FROZEN)
