"""Episodes kept step by step, to be watched. The kernel keeps only how long each one lasted."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.kernels.pole.boxes import BOXES, MOST_STEPS, PUSHES, box
from sandbox.kernels.pole.cart import ANGLE, MOST_X, SPEED, SPIN, X, advance, failed
from scenes.common.motion import between

SHOVE = np.radians(15)  # a second, added to the pole's spin
FALL = 40  # steps for which a pole is followed after it has failed
FLAT = np.pi / 2
BRAKE = 0.9  # the share of its speed that a failed cart keeps at each step


@dataclass(frozen=True)
class Film:
    frames: Floats  # the carts at each step
    steps: Ints  # that each one survived

    def at(self, step: float) -> Floats:
        last = len(self.frames) - 1
        whole = min(int(step), last)
        return between(self.frames[whole], self.frames[min(whole + 1, last)], step % 1)

    def fallen(self, step: float) -> Floats:
        """For how many steps each has been down: negative while it stands."""
        return np.where(self.steps < MOST_STEPS, step - self.steps - 1.0, -1)


def filmed(genomes: Ints, starts: Floats, shoves: tuple[int, ...] = ()) -> Film:
    """Each genome from its own start. A shove is the step that it comes at, negative if to the
    left. Films are kept from frame to frame."""
    return _filmed(genomes.astype(np.uint8).tobytes(), starts.tobytes(), shoves)


def lives(genome: Ints, starts: Floats) -> Ints:
    """The steps that it survives from each start."""
    return filmed(np.tile(genome, (starts.shape[1], 1)), starts).steps


@lru_cache(12)
def _filmed(genes: bytes, starts: bytes, shoves: tuple[int, ...]) -> Film:
    genomes = np.frombuffer(genes, np.uint8).reshape(-1, BOXES)
    each = np.arange(len(genomes))
    steps = np.full(len(genomes), MOST_STEPS)
    frames: list[Floats] = [np.frombuffer(starts).reshape(4, -1)]
    for step in range(MOST_STEPS):
        carts = advance(frames[-1], PUSHES[genomes[each, box(frames[-1])]])
        carts[SPIN] += SHOVE * (shoves.count(step + 1) - shoves.count(-step - 1))
        carts = np.where(steps < step, frames[-1], carts)
        steps[failed(carts) & (steps > step)] = step
        frames.append(carts)
        if steps.max() < MOST_STEPS:
            break
    return Film(_toppled(np.array(frames), steps), steps)


def _toppled(frames: Floats, steps: Ints) -> Floats:
    """Once it has failed, a cart is pushed no more and its pole falls flat."""
    fall = [frames[-1]]
    for _ in range(FALL):
        carts = advance(fall[-1], 0)
        carts[X] = carts[X].clip(-MOST_X, MOST_X)
        carts[SPEED] *= BRAKE
        carts[ANGLE] = carts[ANGLE].clip(-FLAT, FLAT)
        carts[SPIN] *= np.abs(carts[ANGLE]) < FLAT
        fall.append(carts)
    frames = np.pad(frames, ((0, FALL), (0, 0), (0, 0)), "edge")
    since = np.arange(len(frames))[:, None, None] - steps - 1
    falling = np.take_along_axis(np.array(fall), since.clip(0, FALL), axis=0)
    return np.where((since > 0) & (steps < MOST_STEPS), falling, frames)
