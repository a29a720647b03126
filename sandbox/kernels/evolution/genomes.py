"""The kinds of genome, each with the crossovers and the mutation that suit it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats, Ints
from sandbox.core.errors import InputError
from sandbox.kernels.genetic import permutations, variation
from sandbox.kernels.genetic.breeding import Cross, disagreement

MOST_GENES = 10_000
LARGEST_GENE = 10**15


@dataclass(frozen=True)
class Genome(ABC):
    """A number of genes, each from `low` to `high`. A population has a row for each individual."""

    genes: int
    low: float
    high: float
    mutation_help: ClassVar[str] = "The chance that each gene changes"
    usual_tournament: ClassVar[int] = 3

    @property
    def crossovers(self) -> Mapping[str, Cross]:
        """The crossovers by name, with the default first."""
        return variation.CROSSOVERS

    @property
    def usual_mutation(self) -> float:
        """The rate that changes about one gene in each child."""
        return min(0.25, float(f"{1 / self.genes:.2g}"))

    @property
    def rate_for_every_child(self) -> float:
        """The rate that gives each child one mutation, on average."""
        return self.usual_mutation

    @abstractmethod
    def random(self, count: int, rng: Generator) -> Array: ...

    @abstractmethod
    def mutate(self, genomes: Array, rng: Generator, rate: float) -> tuple[Array, Ints]: ...

    @property
    def bounds(self) -> tuple[Any, Any]:
        """A gene's lowest and highest value, as numbers or as arrays with one for each gene."""
        return self.low, self.high

    def limits(self) -> tuple[Floats, Floats]:
        """The bounds, always with one for each gene."""
        low, high = self.bounds
        return np.full(self.genes, low, float), np.full(self.genes, high, float)

    def __add__(self, other: "Genome") -> "Genome":
        return join_genomes([self, other]) if isinstance(other, Genome) else NotImplemented

    def shares(self, genomes: Array) -> Floats:
        """The genes, scaled so that `low` is 0 and `high` is 1."""
        return np.asarray((genomes - self.low) / (self.high - self.low))

    def distances(self, genomes: Array) -> Iterator[Floats]:
        """For each individual, the share of genes in which it differs from every individual."""
        return ((genomes != genes).mean(axis=1) for genes in genomes)

    def diversity(self, genomes: Array) -> float:
        """The chance that two individuals differ at a gene."""
        columns = np.sort(genomes.T)
        firsts = np.ones(columns.shape, bool)  # marks the start of each run of equal genes
        firsts[:, 1:] = columns[:, 1:] != columns[:, :-1]
        shares = np.diff(np.flatnonzero(firsts), append=firsts.size) / len(genomes)
        return float(1 - (shares**2).sum() / self.genes)

    def validate(self, genomes: Array) -> Array:
        """Check that a user's operator has made genomes of this kind."""
        if genomes.min() < self.low or genomes.max() > self.high:
            raise InputError(f"Every gene must stay from {self.low:g} to {self.high:g}.")
        return genomes


class Integers(Genome):
    def random(self, count: int, rng: Generator) -> Array:
        return rng.integers(int(self.low), int(self.high), (count, self.genes), endpoint=True)

    def mutate(self, genomes: Array, rng: Generator, rate: float) -> tuple[Array, Ints]:
        return variation.redraw(genomes, rng, rate, int(self.low), int(self.high))


@dataclass(frozen=True)
class Ranges(Genome):
    """Whole numbers, each in a range of its own."""

    lows: tuple[int, ...]
    highs: tuple[int, ...]

    def random(self, count: int, rng: Generator) -> Array:
        return rng.integers(self.lows, self.highs, (count, self.genes), endpoint=True)

    def mutate(self, genomes: Array, rng: Generator, rate: float) -> tuple[Array, Ints]:
        sites = variation.sites_per_gene(genomes.shape, rate, rng)
        children, genes = sites.T
        lows, highs = np.take([self.lows, self.highs], genes, axis=1)
        mutants = genomes.copy()
        mutants[children, genes] = rng.integers(lows, highs, endpoint=True)
        return mutants, sites

    def validate(self, genomes: Array) -> Array:
        if len(strays := np.argwhere((genomes < self.lows) | (genomes > self.highs))):
            gene = strays[0, -1]
            raise InputError(
                f"Gene {gene + 1} must stay from {self.lows[gene]} to {self.highs[gene]}."
            )
        return genomes


class Bits(Integers):
    mutation_help = "The chance that each bit flips"

    def mutate(self, genomes: Array, rng: Generator, rate: float) -> tuple[Array, Ints]:
        return variation.flip_bits(genomes, rng, rate)

    def diversity(self, genomes: Array) -> float:
        return disagreement(genomes)


class Reals(Genome):
    @property
    def crossovers(self) -> Mapping[str, Cross]:
        low, high = self.bounds
        blend = partial(variation.blend, low=low, high=high)
        return {"blend": blend, **variation.CROSSOVERS}

    def random(self, count: int, rng: Generator) -> Array:
        low, high = self.bounds
        return rng.uniform(low, high, (count, self.genes))

    def shares(self, genomes: Array) -> Floats:
        low, high = self.bounds
        return np.asarray((genomes - low) / (high - low))

    def distances(self, genomes: Array) -> Iterator[Floats]:
        """The root mean square difference, with each gene as a share of its range."""
        shares = self.shares(genomes)
        return (np.sqrt(((shares - one) ** 2).mean(axis=1)) for one in shares)

    def mutate(self, genomes: Array, rng: Generator, rate: float) -> tuple[Array, Ints]:
        return variation.gaussian(genomes, rng, rate, self.low, self.high)

    def diversity(self, genomes: Array) -> float:
        """The genes' standard deviation, as a share of their range."""
        return float(genomes.std(axis=0).mean() / (self.high - self.low))

    def validate(self, genomes: Array) -> Array:
        return np.asarray(np.clip(genomes, *self.bounds))


@dataclass(frozen=True)
class RealRanges(Reals):
    """Real numbers, each in a range of its own."""

    lows: tuple[float, ...]
    highs: tuple[float, ...]

    @property
    def bounds(self) -> tuple[Any, Any]:
        return np.array(self.lows), np.array(self.highs)

    def mutate(self, genomes: Array, rng: Generator, rate: float) -> tuple[Array, Ints]:
        shares, sites = variation.gaussian(self.shares(genomes), rng, rate, 0, 1)
        low, high = self.bounds
        mutants = genomes.copy()
        mutants[*sites.T] = (low + shares * (high - low))[*sites.T]
        return self.validate(mutants), sites

    def diversity(self, genomes: Array) -> float:
        return float(self.shares(genomes).std(axis=0).mean())


class Permutation(Genome):
    mutation_help = "The chance that a child has two genes swapped, or a stretch reversed"
    usual_tournament = 5  # order crossover changes so much that selection must be stronger

    @property
    def crossovers(self) -> Mapping[str, Cross]:
        return permutations.CROSSOVERS

    @property
    def usual_mutation(self) -> float:
        return 0.4

    @property
    def rate_for_every_child(self) -> float:
        return 1

    def random(self, count: int, rng: Generator) -> Array:
        return rng.permuted(np.tile(np.arange(self.genes), (count, 1)), axis=1)

    def mutate(self, genomes: Array, rng: Generator, rate: float) -> tuple[Array, Ints]:
        """Half may get a swap, which suits placing, and half a reversal, which suits routes."""
        half = len(genomes) // 2
        swapped, swaps = permutations.swap(genomes[:half], rng, rate)
        inverted, ends = permutations.invert(genomes[half:], rng, rate)
        return np.vstack([swapped, inverted]), np.vstack([swaps, ends + np.array([half, 0])])

    def validate(self, genomes: Array) -> Array:
        everything = np.arange(self.genes)
        for genes in genomes[(np.sort(genomes) != everything).any(axis=1)]:
            raise InputError(
                f"This made a permutation that has no {np.setdiff1d(everything, genes)[0]}. "
                f"It must have every number from 0 to {self.genes - 1} exactly once."
            )
        return genomes


@dataclass(frozen=True)
class Parts(Genome):
    """Several genomes joined end to end. Each part is crossed and mutated in its own way."""

    parts: tuple[Genome, ...]
    mutation_help = "The chance that each gene changes, or that a permutation does"

    @property
    def crossovers(self) -> Mapping[str, Cross]:
        """With a permutation there is no ordinary crossover, since a cut would repeat genes."""
        ordered = any(isinstance(part, Permutation) for part in self.parts)
        others = {"none": variation.no_crossover} if ordered else variation.CROSSOVERS
        return {"by-part": self._cross, **others}

    def _split(self, genomes: Array) -> Iterator[tuple[Genome, Array]]:
        ends = np.cumsum([part.genes for part in self.parts])
        for part, genes in zip(self.parts, np.split(genomes, ends[:-1], axis=-1), strict=True):
            yield part, genes if isinstance(part, Reals) else np.rint(genes).astype(int)

    def _cross(self, firsts: Array, seconds: Array, rng: Generator) -> tuple[Array, Ints]:
        children = []
        for (part, a), (_, b) in zip(self._split(firsts), self._split(seconds), strict=True):
            usual = next(iter(part.crossovers.values()))
            children.append(usual(a, b, rng)[0])
        return np.hstack(children), variation.no_cuts(len(firsts))

    def random(self, count: int, rng: Generator) -> Array:
        return np.hstack([part.random(count, rng) for part in self.parts])

    def mutate(self, genomes: Array, rng: Generator, rate: float) -> tuple[Array, Ints]:
        mutants = np.hstack([part.mutate(own, rng, rate)[0] for part, own in self._split(genomes)])
        return mutants, np.argwhere(mutants != genomes)

    def shares(self, genomes: Array) -> Floats:
        return np.hstack([part.shares(own) for part, own in self._split(genomes)])

    def distances(self, genomes: Array) -> Iterator[Floats]:
        rows = zip(*(part.distances(own) for part, own in self._split(genomes)), strict=True)
        return (np.average(row, 0, [part.genes for part in self.parts]) for row in rows)

    def diversity(self, genomes: Array) -> float:
        total = sum(part.genes * part.diversity(own) for part, own in self._split(genomes))
        return total / self.genes

    def validate(self, genomes: Array) -> Array:
        """A gene of a whole-number part is rounded."""
        return np.hstack([part.validate(own) for part, own in self._split(genomes)])


def join_genomes(parts: Sequence[Genome]) -> Genome:
    flat = [one for part in parts for one in (part.parts if isinstance(part, Parts) else [part])]
    if len(flat) == 1:
        return flat[0]
    genes = _length(sum(part.genes for part in flat))
    if all(isinstance(part, Reals) for part in flat):
        return reals(genes, *np.hstack([part.limits() for part in flat]))
    return Parts(genes, min(p.low for p in flat), max(p.high for p in flat), tuple(flat))


def bits(n: int) -> Genome:
    """n genes, each 0 or 1."""
    return Bits(_length(n), 0, 1)


def integers(n: int, low: int | Sequence[int], high: int | Sequence[int]) -> Genome:
    """n whole numbers from low to high, both included. Either may be a list, with one per gene."""
    genes = _length(n)
    lows = _per_gene(low, genes)
    highs = _per_gene(high, genes)
    for ends in zip(lows, highs, strict=True):
        _check_range(*ends)
        if any(end != int(end) for end in ends):
            raise InputError("integers needs a whole low and high. For fractions, use reals.")
    least, most = int(min(lows)), int(max(highs))
    if (max(lows), min(highs)) == (least, most):
        return Integers(genes, least, most)
    return Ranges(genes, least, most, tuple(map(int, lows)), tuple(map(int, highs)))


def reals(n: int, low: float | Sequence[float], high: float | Sequence[float]) -> Genome:
    """n numbers from low to high. Either may be a list, with one per gene."""
    genes = _length(n)
    lows = _per_gene(low, genes)
    highs = _per_gene(high, genes)
    for ends in zip(lows, highs, strict=True):
        _check_range(*ends)
    least, most = float(min(lows)), float(max(highs))
    if (max(lows), min(highs)) == (least, most):
        return Reals(genes, least, most)
    return RealRanges(genes, least, most, tuple(map(float, lows)), tuple(map(float, highs)))


def permutation(n: int) -> Genome:
    """0 to n - 1, in some order."""
    return Permutation(_length(n, fewest=2), 0, int(n) - 1)


def _length(n: object, fewest: int = 1) -> int:
    if not (isinstance(n, int | np.integer) and fewest <= int(n) <= MOST_GENES):
        raise InputError(f"A genome has from {fewest} to {MOST_GENES:,} genes, not {n!r:.40}.")
    return int(n)


def _per_gene(end: Any, genes: int) -> list[Any]:
    if isinstance(end, np.ndarray):
        end = end.tolist()
    if not isinstance(end, list | tuple):
        return [end] * genes
    if len(end) != genes:
        raise InputError(f"A list of lows or highs needs one for each of the {genes} genes.")
    return list(end)


def _check_range(low: float, high: float) -> None:
    numbers = all(isinstance(end, Real) and math.fabs(end) <= LARGEST_GENE for end in (low, high))
    if not (numbers and low < high):
        raise InputError(f"low must be a number below high, not {low!r:.30} and {high!r:.30}.")
