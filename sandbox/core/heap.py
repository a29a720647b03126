"""For kernels, most of which make and drop several large arrays in every step."""

import numpy as np

BLOCK = 16 << 20  # bytes


def keep_freed_memory() -> None:
    """glibc hands freed memory back to the system, and fetching it again can double a step's time.

    It keeps twice as much as the largest block that it has seen freed, so it is shown one. The
    block is never touched, and costs nothing.
    """
    np.empty(BLOCK, np.uint8)
