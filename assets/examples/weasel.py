"""Weasel: selection finds what monkeys would never type.

Each gene is a letter, and fitness counts the right ones. It has operators of its own.
"""

import numpy as np

from sandbox import integers

LETTERS = " ABCDEFGHIJKLMNOPQRSTUVWXYZ"
TARGET = np.array([LETTERS.index(letter) for letter in "METHINKS IT IS LIKE A WEASEL"])

genome = integers(len(TARGET), 0, len(LETTERS) - 1)
goal = len(TARGET)


def fitness(genes):
    return np.sum(genes == TARGET)


def select(fitness, count, rng):
    """Truncation: only the fittest fifth breed."""
    fittest = np.argsort(-fitness, kind="stable")[: 1 + len(fitness) // 5]
    return rng.choice(fittest, count)


def cross(a, b, rng):
    return np.where(rng.random(len(a)) < 0.5, a, b)


def mutate(genes, rng):
    genes[rng.integers(len(genes))] = rng.integers(len(LETTERS))
    return genes


def draw(canvas, genes):
    page = canvas.world((0, -4, 7, 0))
    for place, gene in enumerate(genes):
        row, column = divmod(place, 7)
        fill = "green" if gene == TARGET[place] else "rule"
        page.rect((column + 0.05, -row - 0.95, column + 0.95, -row - 0.05), fill, radius=10)
        page.text(LETTERS[gene], (column + 0.5, -row - 0.5), 48, bold=True, on=fill)
