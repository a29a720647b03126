"""Episodes recorded step by step, for drawing. The kernel keeps only how long each one lasted."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.kernels.pole import (
    ANGLE,
    BOXES,
    MOST_STEPS,
    MOST_X,
    PUSHES,
    SPEED,
    SPIN,
    X,
    advance,
    box_index,
    failed,
    survival,
)
from scenes.common.motion import interpolate

SHOVE = np.radians(15)  # per second, added to the pole's spin
FALL = 40  # steps for which a pole is followed after it has failed
LAST = MOST_STEPS + FALL  # the step after which nothing moves
CHUNK = 10  # steps that are calculated at a time, so that no frame waits for a whole episode
FLAT = np.pi / 2
BRAKE = 0.9  # the share of its speed that a failed cart keeps at each step


class Chunk(NamedTuple):
    frames: Floats  # the carts at each step, from the last of the chunk before
    steps: Ints  # the steps that each survived, or the maximum if it is still up


@dataclass(frozen=True)
class Episodes:
    genes: bytes
    starts: bytes
    shoves: tuple[int, ...]

    def at(self, step: float) -> Floats:
        whole = min(int(step), LAST)
        before, after = self.chunk(whole).frames[whole % CHUNK :][:2]
        return interpolate(before, after, step % 1)

    def steps(self, by: float = LAST) -> Ints:
        """The steps that each survived. One that is still up at step `by` may get the maximum."""
        return self.chunk(by).steps

    def fallen(self, step: float) -> Floats:
        """For how many steps each has been down: negative while it stands."""
        steps = self.steps(step)
        return np.where(steps < MOST_STEPS, step - steps - 1.0, -1)

    def path(self, until: int) -> Floats:
        """The first cart, with a column for each step so far."""
        chunks = [self.chunk(step).frames[:-1, :, 0] for step in range(0, until + 1, CHUNK)]
        return np.concatenate(chunks)[: until + 1].T

    def chunk(self, step: float) -> Chunk:
        """Later shoves are not in its cache key, so a new shove keeps all the earlier chunks."""
        first = min(int(step), LAST) // CHUNK * CHUNK
        shoves = tuple(shove for shove in self.shoves if abs(shove) <= first + CHUNK)
        return _record_chunk(Episodes(self.genes, self.starts, shoves), first)


def record_episodes(genomes: Ints, starts: Floats, shoves: tuple[int, ...] = ()) -> Episodes:
    """Each genome from its own start. A shove is the step that it comes at, negative if to the
    left."""
    return Episodes(genomes.astype(np.uint8).tobytes(), starts.tobytes(), shoves)


def survival_steps(genome: Ints, starts: Floats) -> Ints:
    """The steps that it survives from each start. They are cached between frames."""
    return _cached_steps(record_episodes(genome, starts))


@lru_cache(12)
def _cached_steps(episodes: Episodes) -> Ints:
    return np.asarray(survival(*_genomes_and_starts(episodes))[0])


def _genomes_and_starts(episodes: Episodes) -> tuple[Ints, Floats]:
    genomes = np.frombuffer(episodes.genes, np.uint8).reshape(-1, BOXES)
    return genomes, np.frombuffer(episodes.starts).reshape(4, -1)


@lru_cache(2 * (LAST // CHUNK + 10))  # a whole episode and a little more, for a run and its twin
def _record_chunk(episodes: Episodes, first: int) -> Chunk:
    genomes, carts = _genomes_and_starts(episodes)
    each = np.arange(len(genomes))
    steps = np.full(len(genomes), MOST_STEPS)
    if first:
        earlier, steps = episodes.chunk(first - 1)
        carts = earlier[-1]
    frames = [carts]
    for step in range(first, first + CHUNK):
        up = steps > step
        falling = ~up & (steps < MOST_STEPS) & (step - steps <= FALL)
        pushed = advance(carts, PUSHES[genomes[each, box_index(carts)]])
        pushed[SPIN] += SHOVE * (episodes.shoves.count(step + 1) - episodes.shoves.count(-step - 1))
        carts = np.where(up, pushed, np.where(falling, _toppled(carts), carts))
        steps = np.where(up & failed(carts), step, steps)
        frames.append(carts)
    return Chunk(np.array(frames), steps)


def _toppled(carts: Floats) -> Floats:
    """A cart that has failed is no longer pushed, and its pole falls flat."""
    carts = advance(carts, 0)
    carts[X] = carts[X].clip(-MOST_X, MOST_X)
    carts[SPEED] *= BRAKE
    carts[ANGLE] = carts[ANGLE].clip(-FLAT, FLAT)
    carts[SPIN] *= np.abs(carts[ANGLE]) < FLAT
    return carts
