"""A picture that is drawn in one process and painted in another."""

import secrets
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from sandbox.core.moment import AnyMoment
from sandbox.core.scene import AnyScene, Picture
from sandbox.core.view import Pointer, View
from sandbox.paint.device import Device, Measure, Style
from sandbox.paint.page import Page
from sandbox.paint.rect import Rect
from sandbox.paint.result import PaintResult
from sandbox.paint.theme import THEMES

VERBS = [name for name in vars(Device) if not name.startswith("_")]
Call = tuple[str, list[Any], dict[str, Any]]  # of a method of a Device


class RecordingDevice:
    """A Device that only lists the calls that are made to it."""

    def __init__(self, size: tuple[int, int], buttons: bool, measure: Measure) -> None:
        self.size = size
        self.buttons = buttons
        self.measure = measure
        self.calls: list[Call] = []

    def __getattr__(self, verb: str) -> Callable[..., None]:
        if verb not in VERBS:
            raise AttributeError(verb)
        return partial(self._record, verb)

    def _record(self, verb: str, *args: Any, **options: Any) -> None:
        copies = [arg.copy() if isinstance(arg, np.ndarray) else arg for arg in args]
        self.calls.append((verb, copies, options))

    def backdrop(self, clip: Rect, key: Hashable, paint: Callable[[], None]) -> None:
        if not (backdrop := _backdrop(key)):
            outer, self.calls = self.calls, []
            paint()
            backdrop += secrets.token_hex(), self.calls
            self.calls = outer
        self.calls.append(("backdrop", [clip, *backdrop], {}))


@lru_cache(8)
def _backdrop(key: Hashable) -> list[Any]:
    """Once it has been recorded, it has a key that any process can hold, and the calls."""
    return []


class RecordedPicture(NamedTuple):
    calls: list[Call]
    painted: PaintResult

    def paint(self, page: Page) -> None:
        _replay(self.calls, page.device)
        page.painted.labels += self.painted.labels
        if handler := page.handler:
            page.painted.zones += [zone._replace(handler=handler) for zone in self.painted.zones]


def _replay(calls: list[Call], device: Device) -> None:
    for verb, args, options in calls:
        if verb == "backdrop":
            clip, key, inner = args
            device.backdrop(clip, key, partial(_replay, inner, device))
        else:
            getattr(device, verb)(*args, **options)


def recording_page(page: Page) -> Page:
    """A page in the same place, which can be sent to another process."""
    device: Any = RecordingDevice(page.device.size, page.device.buttons, page.device.measure)
    return replace(page, device=device, painted=PaintResult(), handler=_ignore)


def record(
    picture: Picture[Any, Any], page: Page, moment: AnyMoment, view: View
) -> RecordedPicture:
    picture.draw(page, moment, view)
    device: Any = page.device
    return RecordedPicture(device.calls, page.painted)


def try_drawing(scene: AnyScene, moment: AnyMoment) -> None:
    """Raise any error that its picture or its sentence has, without painting anything."""
    device: Any = RecordingDevice((1280, 720), True, _rough_size)
    scene.draw(Page.on(device, THEMES["light"], 1), moment, View())
    scene.narrate(moment, View())


def _rough_size(words: str, style: Style) -> tuple[int, int]:
    return len(words) * style.size // 2, style.size


def _ignore(state: object, pointer: Pointer) -> None:
    """The real handler stays in the window's process."""
