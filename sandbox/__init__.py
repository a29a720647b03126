"""Paper Bag: evolution, swarms, diffusion and cellular automata, live in the lecture hall."""

__version__ = "0.1.0"
