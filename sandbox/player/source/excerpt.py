"""The part of a kernel's source that is on screen."""

from dataclasses import dataclass
from typing import NamedTuple

from sandbox.player.source.listing import Place
from sandbox.player.source.outline import Trail


class Stop(NamedTuple):
    """For the cursor: a call that can be entered, or a line that has none."""

    line: int
    call: Place | None = None


@dataclass(frozen=True)
class Excerpt:
    trail: Trail = ()
    lit: frozenset[int] = frozenset()
    cursor: Stop | None = None
    top: int | None = None  # the first row, once the wheel has chosen it
    remark: str = ""  # why there is nothing to show
