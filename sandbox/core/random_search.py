"""Random search on a run's own budget, as a line for its chart.

It is no part of the run. It has its own random numbers, and is worked out only when it is asked
for.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from sandbox.core.arrays import Array, Floats
from sandbox.core.seeds import generator

STREAM = 3  # after those in `seeds`, which a run uses
BATCH = 100  # guesses that are scored in one call, unless one step has more


@dataclass(frozen=True, eq=False)
class RandomSearch:
    """`guess(count, rng, *problem)` gives the scores of that many random answers.

    Scores are cached under `guess` and `problem`, so the first must be a function of a module,
    and the second must hold all that the scores depend on, and no more.
    """

    guess: Callable[..., Array]
    problem: tuple[Hashable | Array, ...]
    per_step: int  # the answers that the run scores in a step, and at its start
    better: Literal["higher", "lower"] = "higher"
    head_start: int = 0  # further steps' worth of answers that the run scores at its start
    slow: bool = False  # a step's guesses would delay a frame, so only the large chart has them
    most_guesses: int = 500_000  # the line ends there, so that a long run's chart is still quick

    def best_so_far(self, seed: int, step: int) -> Floats:
        """At each step from 0 to this one. An undefined score is passed over."""
        best = np.fmax if self.better == "higher" else np.fmin
        steps = self.head_start + min(step + 1, max(1, self.most_guesses // self.per_step))
        batch_steps = max(1, BATCH // self.per_step)
        problem = tuple(p.tobytes() if isinstance(p, np.ndarray) else p for p in self.problem)
        batches = _cached_batches(self.guess, problem, self.per_step, self.better, seed)
        needed = range(-(-steps // batch_steps))
        for batch in needed[len(batches) :]:
            rng = generator(seed, STREAM, batch)
            scores = self.guess(batch_steps * self.per_step, rng, *self.problem)
            batches[batch] = best.reduce(np.reshape(scores, (batch_steps, -1)), axis=1, dtype=float)
        each_step = np.concatenate([batches[batch] for batch in needed])
        return best.accumulate(each_step)[self.head_start : steps]


@lru_cache(8)
def _cached_batches(*key: Hashable) -> dict[int, Floats]:
    """The best of each step, by batch. Two threads that fill it write the same values."""
    return {}
