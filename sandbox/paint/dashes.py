"""Clipping a line to the visible area, and cutting it into dashes."""

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.paint.rect import Rect

MOST_DASHES = 400


def clip_segments(starts: Floats, ends: Floats, bounds: Rect) -> tuple[Floats, Floats]:
    """Liang and Barsky's method. Without it, a line to a far point takes seconds to draw."""
    with np.errstate(all="ignore"):
        along = ends - starts
        safe = np.where(along == 0, 1e-12, along)
        near = ((bounds.x, bounds.y) - starts) / safe
        far = ((bounds.right, bounds.bottom) - starts) / safe
        enter = np.maximum(np.minimum(near, far).max(axis=1), 0)[:, None]
        leave = np.minimum(np.maximum(near, far).min(axis=1), 1)[:, None]
        first, last = starts + along * enter, starts + along * leave
        seen = (enter <= leave)[:, 0] & (np.abs(np.hstack([first, last])) < 1e5).all(axis=1)
    return first[seen], last[seen]


def dashes(path: Floats, length: float, clip: Rect) -> Floats:
    """The two ends of each dash along the path."""
    if len(path) == 2:
        path = np.concatenate(clip_segments(path[:1], path[1:], clip))
    path = path[(np.abs(path) < 1e9).all(axis=1)]
    if len(path) < 2:
        return np.empty((0, 2, 2))
    walked = np.append(0, np.cumsum(np.hypot(*np.diff(path, axis=0).T)))
    length = max(length, walked[-1] / MOST_DASHES / 2)
    ends = np.arange(0, walked[-1], 1.8 * length)[:, None] + (0, length)
    return np.stack([np.interp(ends, walked, path[:, axis]) for axis in (0, 1)], axis=2)
