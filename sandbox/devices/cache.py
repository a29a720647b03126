"""Surfaces that are slow to make, kept under a byte budget."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from time import monotonic

from pygame import Surface

LONGEST_UNUSED = 30  # seconds; such a surface usually belongs to a scene that has been left


@dataclass
class _Entry:
    surface: Surface
    last_used: float


class SurfaceCache:
    """It drops the surface that was used longest ago, if it is full or that was long ago."""

    def __init__(self, budget: int, least: int = 1) -> None:
        """It always keeps at least `least` surfaces, however large they are."""
        self._least = least
        self._room = budget
        self._kept: OrderedDict[Hashable, _Entry] = OrderedDict()

    def get(self, key: Hashable) -> Surface | None:
        entry = self._kept.get(key)
        if entry is None:
            return None
        self._kept.move_to_end(key)
        entry.last_used = monotonic()
        return entry.surface

    def put(self, key: Hashable, surface: Surface) -> Surface:
        self._kept[key] = _Entry(surface, monotonic())
        self._room -= _bytes(surface)
        while len(self._kept) > self._least and (self._room < 0 or self._has_unused()):
            _, oldest = self._kept.popitem(last=False)
            self._room += _bytes(oldest.surface)
        return surface

    def _has_unused(self) -> bool:
        oldest = next(iter(self._kept.values()))
        return monotonic() - oldest.last_used > LONGEST_UNUSED


def _bytes(surface: Surface) -> int:
    return 512 + surface.get_pitch() * surface.get_height()
