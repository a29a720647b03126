"""An arranged marriage, for a worked example that must come out the same under every seed."""

from dataclasses import replace

import numpy as np

from sandbox.core.arrays import Array
from sandbox.kernels.genetic.record import Breeding, couples
from sandbox.kernels.genetic.selection import Selection
from sandbox.kernels.genetic.variation import splice


def arrange(old: Array, new: Array, record: Breeding, cut: int) -> tuple[Array, Breeding]:
    """Make the first couple individuals 0 and 1, cut there, and spare their children mutation."""
    selection = _rigged(record.selection)
    parents = couples(selection.chosen, len(record.parents))
    cuts = record.cuts.copy()
    cuts[:2] = cut
    crossed = splice(old[parents[:, 0]], old[parents[:, 1]], cuts)
    mutations = record.mutations[record.mutations[:, 0] >= 2]
    return np.concatenate([crossed[:2], new[len(crossed[:2]) :]]), Breeding(
        record.fitness, selection, parents, cuts, crossed, mutations, record.elite
    )


def _rigged(selection: Selection) -> Selection:
    """The first two spins stop in the middle of the first two slices; or 0 and 1 win unopposed."""
    selection = replace(selection, chosen=np.append([0, 1], selection.chosen[2:]))
    if selection.entrants is not None:
        entrants = selection.entrants.copy()
        entrants[:2] = [[0], [1]]
        return replace(selection, entrants=entrants)
    assert selection.slices is not None and selection.spins is not None
    middles = np.cumsum(selection.slices[:2]) - selection.slices[:2] / 2
    return replace(selection, spins=np.append(middles, selection.spins[2:]))
