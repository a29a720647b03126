"""A whole genetic algorithm, to read first. `breeding.py` does the same to all rows at once."""

from collections.abc import Callable

from numpy.random import Generator

Genome = list[int]


def evolve(
    fitness: Callable[[Genome], float], genes: int, size: int, generations: int, rng: Generator
) -> Genome:
    """The fittest row of bits in the last generation."""
    population: list[Genome] = rng.integers(2, size=(size, genes)).tolist()
    for _ in range(generations):
        children = []
        for _ in range(size):
            # Select: each parent is the fittest of three, drawn at random
            mother = max((population[i] for i in rng.integers(size, size=3)), key=fitness)
            father = max((population[i] for i in rng.integers(size, size=3)), key=fitness)
            # Cross: the head of one and the tail of the other
            cut = rng.integers(1, genes)
            child = mother[:cut] + father[cut:]
            # Mutate: one bit flips, on average
            children.append([1 - bit if rng.random() < 1 / genes else bit for bit in child])
        # Replace: the children take over
        population = children
    return max(population, key=fitness)
