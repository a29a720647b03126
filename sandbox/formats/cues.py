"""What a lecture is, once it has been read."""

from dataclasses import dataclass, field
from pathlib import Path

from sandbox.core.geometry import Box
from sandbox.core.recipe import Recipe
from sandbox.formats.decks import DeckPage
from sandbox.formats.illustrations import Illustration


@dataclass(frozen=True)
class Question:
    choices: tuple[str, ...]
    answer: int | None  # an index; None for a show of hands


@dataclass(frozen=True)
class Cue:
    """A scene, a slide, or a page of a deck. A page with a link is a scene too."""

    title: str = ""
    caption: str = ""  # of a slide, its text
    reveal: str = ""  # takes the caption's place once the run has arrived
    question: Question | None = None

    recipe: Recipe | None = None
    until: int | None = None  # run to here and wait
    view: str = ""
    source: bool = False  # the kernel's text stands beside the stage
    stage: int = 0  # the first to be explained
    speed: float = 1
    band: bool = False

    picture: Illustration | None = None
    page: DeckPage | None = None
    inset: Box | None = None  # where on the page the scene runs, in shares of it

    notes: str = ""  # the speaker's
    section: str = ""  # the one that it is in
    minutes: float = 0
    origin: str = field(default="", compare=False)  # "week3.toml, cue 2", for messages

    @property
    def name(self) -> str:
        """For a list of cues, where each needs one."""
        if self.title:
            return self.title
        if self.recipe:
            return self.recipe.scene.title
        return f"Page {self.page.number}" if self.page else "Slide"

    @property
    def face(self) -> str:
        return "source" if self.source else self.view

    def plays_as(self, other: "Cue") -> bool:
        """Whether they differ only in words and pictures."""
        names = "recipe", "until", "view", "source", "stage", "speed", "band"
        return all(getattr(self, name) == getattr(other, name) for name in names)


@dataclass(frozen=True)
class Lecture:
    title: str
    cues: tuple[Cue, ...]
    files: tuple[Path, ...] = ()  # its own, and then any deck and pictures
    format: int = 2

    def minutes_before(self, index: int) -> float:
        return sum(cue.minutes for cue in self.cues[:index])

    def section_starts(self) -> list[int]:
        cues = self.cues
        return [i for i, cue in enumerate(cues) if i == 0 or cue.section != cues[i - 1].section]
