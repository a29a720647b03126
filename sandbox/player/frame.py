"""All that a picture depends on, frozen. Equal frames look the same, in a window or in a file."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from sandbox.batch.trial import Band
from sandbox.core.geometry import Box, Point
from sandbox.core.moment import AnyMoment
from sandbox.core.params import Parameters
from sandbox.core.presentation import MainView
from sandbox.core.random_search import Guesses
from sandbox.core.recipe import Recipe
from sandbox.core.run import AnyRun
from sandbox.core.scene import AnyScene, Picture
from sandbox.core.view import View
from sandbox.formats.decks import DeckPage
from sandbox.formats.illustrations import Illustration
from sandbox.player.page_images import PageImage
from sandbox.player.source.excerpt import Excerpt

TEXT_SIZES = (0.8, 0.9, 1.0, 1.1, 1.25, 1.5)

Overlay = Literal["address", "gallery", "help", "keys", "notes", "placing"]
Screen = Literal[
    "blank", "address", "gallery", "help", "keys", "notes", "placing", "page", "scene", "slide"
]
Tool = Literal["pen", "laser"]
Stroke = tuple[Point, ...]  # in shares of the picture, or of a deck's page


@dataclass(frozen=True)
class Appearance:
    theme: str = "light"
    text_size: float = 1.0
    clean: bool = False  # the viewport alone; for a deck's live page, in its place there
    blank: bool = False
    main_view: MainView = "scene"
    hides_first_steps: bool = False  # on the large chart


@dataclass(frozen=True)
class ShownScene:
    """A scene at one moment."""

    runs: tuple[AnyRun, ...]  # one, or two twins
    moments: tuple[AnyMoment, ...]  # during a restart, those from before it; at first, none
    begun: bool  # the moments are those of these runs
    selected: int
    params: Parameters  # of the selected twin, as they are now
    picture: Picture[Any, Any]  # what fills the viewport
    view: View
    stages: tuple[str, ...]  # of the explanation, while it is open
    step: int
    horizon: int
    seeking: int | None  # the goal of a long seek
    moving: bool  # the run is taking steps
    animating: bool
    done: bool
    speed: str
    failure: str
    revision: object = None  # of the scene's pictures, some of which may arrive late
    # Each twin's random search so far. With none, it is worked out as the chart is painted.
    guesses: tuple[Guesses | None, ...] | None = None

    @property
    def run(self) -> AnyRun:
        return self.runs[self.selected]

    @property
    def scene(self) -> AnyScene:
        return self.run.scene

    @property
    def twins(self) -> bool:
        return len(self.runs) == 2

    @property
    def can_pause(self) -> bool:
        return self.moving or self.animating or self.seeking is not None

    def view_of(self, twin: int) -> View:
        """A twin's view. It drops a hover that was measured on a run of another shape."""
        hover = self.view.hover
        if hover and hover.over != self.moments[twin].params.fixed():
            return replace(self.view, hover=None)
        return self.view

    def recipe(self) -> Recipe:
        """Slow for a large state, but any thread may call it."""
        recipe = Recipe(self.runs, self.step, self.view.lasting(), self.selected)
        return recipe.ending_in(self.moments)


@dataclass(frozen=True)
class Slide:
    """What the class sees of a lecture's cue, besides its scene. Never the speaker's notes."""

    title: str
    caption: str  # as it is now; with no scene, the slide's text
    place: str  # "3 / 20"
    modified: bool = False  # the run has been changed, so the caption may no longer be true of it
    captions: tuple[str, ...] = ()  # all that it will have, so that the viewport need never move
    choices: tuple[str, ...] = ()
    answer: int | None = None  # once it has been marked
    class_choice: int | None = None
    parameters: tuple[str, ...] | None = None  # that the panel shows; None for all of them
    picture: Illustration | None = None
    page: DeckPage | None = None
    image: PageImage | None = None  # of the page; with none, it is rendered as it is painted
    inset: Box | None = None  # where on the page the scene runs, in shares of it


@dataclass(frozen=True)
class Ink:
    strokes: tuple[Stroke, ...] = ()
    aspect: float = 0  # of the picture that they were drawn on; 0 if it was a deck's page
    tool: Tool | None = None
    spot: Point | None = None  # where the tool is


@dataclass(frozen=True, eq=False)
class Bands:
    """Each twin's lead metric over many seeds, as far as it has been worked out."""

    bands: tuple[Band, ...]
    seeds: int


@dataclass(frozen=True)
class Gallery:
    scenes: tuple[AnyScene, ...]
    thumbnails: tuple[AnyMoment | None, ...]  # None until it has been worked out
    highlighted: str
    lectures: tuple[Path, ...] = ()  # the built-in ones
    own_lectures: tuple[Path, ...] = ()
    has_drafts: bool = False
    has_digits: bool = True  # in a lecture, digits open no scene


@dataclass(frozen=True)
class Frame:
    showing: ShownScene | None = None
    look: Appearance = field(default_factory=Appearance)
    overlay: Overlay | None = None
    gallery: Gallery | None = None  # while it is the overlay
    slide: Slide | None = None
    bands: Bands | None = None
    ink: Ink = field(default_factory=Ink)
    source: Excerpt | None = None  # while it is the main view
    address: str = ""  # in the published site, while it is the overlay

    @property
    def name(self) -> str:
        """For a capture's file."""
        if self.gallery:
            return "gallery"
        return self.showing.scene.name if self.showing else "slide"

    @property
    def screen(self) -> Screen:
        """The one thing that fills the screen. A "page" is a deck's, and may have a scene in it."""
        if self.look.blank:
            return "blank"
        if self.overlay:
            return self.overlay
        if self.slide and self.slide.page and (self.look.clean or not self.showing):
            return "page"
        return "scene" if self.showing else "slide"

    def recipe(self) -> Recipe | None:
        return self.showing.recipe() if self.showing and self.showing.begun else None
