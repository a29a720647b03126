"""What a lecture is, once it has been read."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from sandbox.core.geometry import Box
from sandbox.core.presentation import MainView
from sandbox.core.recipe import Recipe
from sandbox.formats.decks import Deck, DeckPage
from sandbox.formats.fields import LAST_STEP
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
    main_view: MainView = "scene"
    stage: int = 0  # the first to be explained
    speed: float = 1
    band: bool = False

    picture: Illustration | None = None
    page: DeckPage | None = None
    inset: Box | None = None  # where on the page the scene runs, in shares of it

    is_build: bool = False  # its page continues the slide of the cue before
    is_moved: bool = False  # its page was moved out of the deck's order
    notes: str = ""  # the speaker's
    notes_page: DeckPage | None = None  # the half of a double-width page that holds them
    section: str = ""  # the one that it is in
    minutes: float = 0
    origin: str = field(default="", compare=False)  # "week3.toml, cue 2", for messages
    table: int | None = field(default=None, compare=False)  # the index of its [[cue]], if any

    @property
    def name(self) -> str:
        """For a list of cues, where each needs one."""
        if self.title:
            return self.title
        if self.recipe:
            return self.recipe.scene.title
        return f"Page {self.page.number}" if self.page else "Slide"

    @property
    def withholds_answer(self) -> bool:
        """It asks a question, and has an answer or a `reveal` to show afterwards."""
        return self.question is not None and (self.question.answer is not None or bool(self.reveal))

    @property
    def varied_parameters(self) -> tuple[str, ...]:
        """Those in which its twins differ, or that it changes from the scene's defaults."""
        if not self.recipe:
            return ()
        runs = self.recipe.runs
        return tuple(
            name
            for name, spec in runs[0].params.specs().items()
            if any(getattr(run.params, name) != spec.default for run in runs)
            or any(len(run.changes(name, LAST_STEP)) > 1 for run in runs)
        )

    def plays_as(self, other: "Cue") -> bool:
        """Whether they differ only in words and pictures."""
        names = "recipe", "until", "view", "main_view", "stage", "speed", "band"
        return all(getattr(self, name) == getattr(other, name) for name in names)


class LostAddition(NamedTuple):
    """A [[cue]] whose page is no longer in the deck."""

    table: int  # its index
    page: str  # the page's old number, and the start of its text
    contents: str  # such as "demonstration, notes"


@dataclass(frozen=True)
class Lecture:
    title: str
    cues: tuple[Cue, ...]
    files: tuple[Path, ...] = ()  # its own, and then any deck and pictures
    format: int = 3
    notes_side: str = ""  # of a deck's double-width pages, as the lecturer gave it
    complete: bool = True  # or else its deck has been read only quickly, with no titles or notes
    warnings: tuple[str, ...] = ()
    lost: tuple[LostAddition, ...] = ()
    url: str = ""  # where its site has been put
    text: str = field(default="", compare=False, repr=False)  # of its file; a deck alone has none
    deck: Deck | None = field(default=None, compare=False, repr=False)

    @cached_property
    def slide_numbers(self) -> list[int]:
        """Of each cue, from 1. The builds of a slide share one number."""
        return list(accumulate(int(not cue.is_build) for cue in self.cues))

    def slide_starts(self) -> list[int]:
        return [index for index, cue in enumerate(self.cues) if not cue.is_build]

    def slide_start(self, index: int) -> int:
        """The index of the first build of that cue's slide."""
        return self.slide_numbers.index(self.slide_numbers[index])

    def place(self, index: int) -> str:
        return f"{self.slide_numbers[index]} / {self.slide_numbers[-1]}"

    def cue_of_page(self, number: int) -> int | None:
        pages = [cue.page and cue.page.number for cue in self.cues]
        return pages.index(number) if number in pages else None

    def printed_cues(self, first: int) -> list[int]:
        """Of a slide's builds only the last, and any with a run or a question of its own."""
        kept = [
            index
            for index, (cue, after) in enumerate(pairwise(self.cues))
            if not after.is_build or cue.question or cue.recipe not in (None, after.recipe)
        ]
        return [index for index in (*kept, len(self.cues) - 1) if index >= first]

    def summary(self) -> str:
        """How much of a deck is live, since some programs drop links when they export."""
        pages = [cue for cue in self.cues if cue.page]
        if not pages:
            return ""
        live = sum(cue.recipe is not None for cue in pages)
        if not live:
            return "No page has a demonstration or a link to a live scene yet."
        return f"Pages with a live scene: {live} of {len(pages):,}."

    def minutes_before(self, index: int) -> float:
        return sum(cue.minutes for cue in self.cues[:index])

    def section_starts(self) -> list[int]:
        cues = self.cues
        return [i for i, cue in enumerate(cues) if i == 0 or cue.section != cues[i - 1].section]
