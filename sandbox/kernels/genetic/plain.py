"""A whole genetic algorithm, to read first. `breeding.py` does the same to all rows at once."""

from collections.abc import Callable
from random import Random

Genome = list[int]


def evolve(
    fitness: Callable[[Genome], float], genes: int, size: int, generations: int, rng: Random
) -> Genome:
    """The fittest row of bits in the last generation."""
    population = [[rng.randint(0, 1) for _ in range(genes)] for _ in range(size)]
    for _ in range(generations):
        children = []
        for _ in range(size):
            # Select: each parent is the fittest of three, drawn at random
            mother = max(rng.choices(population, k=3), key=fitness)
            father = max(rng.choices(population, k=3), key=fitness)
            # Cross: the head of one and the tail of the other
            cut = rng.randrange(1, genes)
            child = mother[:cut] + father[cut:]
            # Mutate: one bit flips, on average
            children.append([1 - bit if rng.random() < 1 / genes else bit for bit in child])
        # Replace: the children take over
        population = children
    return max(population, key=fitness)
