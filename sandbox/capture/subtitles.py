"""The chapters and subtitles of a live recording, gathered as it goes.

Each is added to a WebVTT file as soon as it is known, so a killed recording has them too.
"""

import html
import math
import re
import textwrap
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sandbox.frame.compose import narration
from sandbox.frame.slides import EQUATION
from sandbox.player.frame import Frame

READING = 17  # characters a second
SHORTEST, LONGEST = 2, 7  # seconds on screen
BRIEFEST = 0.4  # seconds; what was shown for less was only passed through
SHORTEST_CHAPTER = 10  # seconds; YouTube refuses a list that has a shorter one
TWO_LINES = 84  # characters
WRAPPED = re.compile(r"\n(?=[a-z]+ )")  # a line break in the middle of a sentence


class Passage(NamedTuple):
    start: float
    end: float
    text: str


class Subtitler:
    """A cue's caption is shown first. After its reading time, the narration follows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.chapters: list[Passage] = []
        self.subtitles: list[Passage] = []
        self._blocks: list[str] = []  # of the file
        self._place = ""  # the cue or scene
        self._chapter_place = ""
        self._noted = -1.0  # the start of the last chapter in the file
        self._slides: set[str] = set()  # the places of those that have had their chapter
        self._chapter: Passage | None = None
        self._subtitle: Passage | None = None
        self._caption = ""
        self._narration = ""
        self._waiting: deque[str] = deque()
        self._free = 0.0  # when there will have been time to read the subtitle

    def see(self, frame: Frame, seconds: float) -> None:
        place, title = _place(frame)
        if place and place != self._place:
            self._place = place
            self._interrupt(seconds)
            self._begin_chapter(frame, seconds)
        if self._chapter and title and place == self._chapter_place:
            # A deck's titles come a moment after its pages.
            self._chapter = self._chapter._replace(text=_one_line(title))
        hidden = frame.look.blank or frame.overlay
        caption = "" if hidden else _caption(frame)
        if hidden:
            self._interrupt(seconds)
        elif caption and caption != self._caption:
            # An earlier build of a page has said some of its lines already.
            said = self._caption.split("\n") if frame.screen == "page" else []
            if not said or not set(said) <= set(caption.split("\n")):
                self._interrupt(seconds)
            for line in caption.split("\n"):
                self._waiting.extend(() if line in said else _pieces(line.removeprefix("- ")))
        self._caption = caption
        if seconds >= self._free and not hidden:
            self._next(frame, seconds)

    def end(self, seconds: float) -> None:
        self._end_subtitle(seconds)
        self._end_chapter(seconds, last=True)

    def _begin_chapter(self, frame: Frame, seconds: float) -> None:
        """Going back to a slide starts no chapter. The current chapter continues."""
        fleeting = self._chapter and seconds - self._chapter.end < BRIEFEST
        if fleeting:
            self._slides.discard(self._chapter_place)
        if self._place in self._slides:
            if fleeting:
                self._chapter_place = ""
                self._chapter = self._reopened_chapter()
            return
        self._end_chapter(seconds)
        start = self.chapters[-1].end if self.chapters else 0
        self._chapter = Passage(start, seconds, "")
        self._chapter_place = self._place
        if frame.slide:
            self._slides.add(self._place)

    def _reopened_chapter(self) -> Passage:
        start, _, text = self.chapters.pop()
        return Passage(start, start, text)

    def _interrupt(self, seconds: float) -> None:
        self._end_subtitle(seconds)
        self._waiting.clear()
        self._caption = self._narration = ""
        self._free = seconds

    def _next(self, frame: Frame, seconds: float) -> None:
        if not self._waiting and (sentence := _sentence(frame)) != self._narration:
            self._narration = sentence
            self._waiting.extend(_pieces(sentence))
        if self._waiting:
            self._end_subtitle(seconds)
            text = self._waiting.popleft()
            self._subtitle = Passage(seconds, seconds + LONGEST, text)
            self._free = seconds + max(SHORTEST, len(text) / READING)
        else:
            self._free = seconds + 0.25

    def _end_subtitle(self, seconds: float) -> None:
        if self._subtitle and seconds - self._subtitle.start >= BRIEFEST:
            start, end, text = self._subtitle
            self.subtitles.append(Passage(start, min(end, seconds), text))
            self._write(f"{_clock(start)} --> {_clock(min(end, seconds))}\n", text)
        self._subtitle = None

    def _end_chapter(self, seconds: float, last: bool = False) -> None:
        """Until then its `end` is when it came on screen: it takes in any that were fleeting."""
        if self._chapter and (last or seconds - self._chapter.end >= BRIEFEST):
            self.chapters.append(self._chapter._replace(end=seconds))
            lead = f"NOTE {_clock(self._chapter.start)[:-4]} "
            if self._chapter.start != self._noted:  # or else it has been reopened
                self._noted = self._chapter.start
                self._write(lead, self._chapter.text)
            self._write_chapter_list()
        self._chapter = None

    def _write_chapter_list(self) -> None:
        if len(lines := youtube_chapters(self.chapters)) > 1:
            with suppress(OSError):
                path = self.path.with_name(f"{self.path.stem}-chapters.txt")
                path.write_text("\n".join([*lines, ""]), "utf-8")

    def _write(self, lead: str, text: str) -> None:
        """If the file has gone, as with its folder, all of it is written again."""
        self._blocks.append(f"\n{lead}{html.escape(text, quote=False)}\n")
        with suppress(OSError), self.path.open("a", encoding="utf-8", newline="\n") as file:
            file.write(self._blocks[-1] if file.tell() else "".join(["WEBVTT\n", *self._blocks]))


def youtube_chapters(chapters: Sequence[Passage]) -> list[str]:
    """Lines such as "12:05 Mutation". A short chapter's time goes to the long one before it."""
    lines: list[str] = []
    for chapter in chapters:
        if int(chapter.end) - int(chapter.start) >= SHORTEST_CHAPTER:
            minutes, seconds = divmod(int(chapter.start) if lines else 0, 60)
            hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
            lines.append(f"{hours}:{seconds:02} {chapter.text}")
    return lines


def _place(frame: Frame) -> tuple[str, str]:
    """A key that identifies the chapter, and its title."""
    scene = frame.showing.scene.title if frame.showing and not frame.gallery else ""
    if frame.slide:
        return frame.slide.place, frame.slide.title or scene or f"Slide {frame.slide.place}"
    return scene, scene


def _caption(frame: Frame) -> str:
    slide = frame.slide
    if not slide:
        return ""
    is_read = frame.screen == "page" and not frame.showing  # a scene has its narration instead
    page = "\n".join(line.text for line in slide.page.lines) if slide.page and is_read else ""
    question = slide.title if slide.choices and frame.screen == "slide" else ""
    choices = [f"{number}. {choice}" for number, choice in enumerate(slide.choices, 1)]
    lines = [question, *slide.caption.split("\n"), WRAPPED.sub(" ", page), *choices]
    return "\n".join(line for line in lines if line and not EQUATION.fullmatch(line.strip()))


def _sentence(frame: Frame) -> str:
    showing = frame.showing
    with suppress(Exception):  # the window reports a scene that throws
        if showing and showing.moments and showing.seeking is None:
            return narration(showing, bool(frame.bands))
    return ""


def _one_line(text: str) -> str:
    legal = text.encode(errors="replace").decode().replace("\0", " ")
    return " ".join(legal.split())


def _pieces(text: str) -> list[str]:
    """Split it into parts of similar length, each short enough for two lines."""
    line = _one_line(text)
    count = math.ceil(len(line) / TWO_LINES)
    if count <= 1:
        return [line] if line else []
    return textwrap.wrap(line, min(TWO_LINES, len(line) // count + 12), break_on_hyphens=False)


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
