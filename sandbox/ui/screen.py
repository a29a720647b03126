"""All that a frame depends on, whether it goes to the window, a still or a video."""

from dataclasses import dataclass
from typing import Literal

from sandbox.core.trial import Band
from sandbox.ui.posters import Posters
from sandbox.ui.session import Session
from sandbox.ui.textfield import TextField

TEXT_SIZES = (0.8, 0.9, 1.0, 1.1, 1.25, 1.5)


@dataclass(frozen=True)
class Slide:
    """The words of a lecture's cue."""

    title: str
    caption: str
    place: str  # "3 / 20"
    strayed: bool  # the run has been changed, so the caption may no longer be true of it


@dataclass(frozen=True)
class Bands:
    """Each twin's lead metric over many seeds, as far as it has been worked out."""

    bands: tuple[Band, ...]
    seeds: int


@dataclass
class Screen:
    session: Session | None = None
    theme: str = "light"
    text_size: float = 1.0
    clean: bool = False
    blank: bool = False
    interactive: bool = False  # offer the keys, which mean nothing in a rendered clip
    overlay: Literal["gallery", "help", "notes"] | None = None
    posters: Posters | None = None
    highlighted: str = ""  # the gallery's scene
    cursor: str = ""  # the panel's chosen parameter
    scroll: int = 0  # the panel's first row
    typing: TextField | None = None
    slide: Slide | None = None
    bands: Bands | None = None
