"""Walks through a lecture. One key goes on: finish the run, then each stage, then the next cue."""

from collections.abc import Callable

from sandbox.core.recipe import Recipe
from sandbox.formats.lectures import Cue, Lecture
from sandbox.ui.screen import Screen, Slide
from sandbox.ui.session import LAST, Session


class Presenter:
    def __init__(
        self, lecture: Lecture, screen: Screen, show: Callable[[Recipe], Session], first: int = 0
    ) -> None:
        self.lecture, self._screen, self._show = lecture, screen, show
        self.enter(first)

    @property
    def cue(self) -> Cue:
        return self.lecture.cues[self.index]

    @property
    def slide(self) -> Slide | None:
        """The cue's words, which would be wrong over any other scene."""
        if self._screen.session is not self.session:
            return None
        strayed = tuple(line.run for line in self.session.timelines) != self.cue.recipe.runs
        place = f"{self.index + 1} / {len(self.lecture.cues)}"
        return Slide(self.cue.title, self.cue.caption, place, strayed)

    def enter(self, index: int, *, at_end: bool = False) -> None:
        """Every cue starts from its own recipe, whatever was done to the one before."""
        self.index = index
        cue = self.cue
        self.session = self._show(cue.recipe)
        self._screen.clean = cue.view == "clean"
        self.running = cue.until is not None
        self._stage = cue.stage
        self.session.wait_at(cue.until)
        if at_end and self.running:
            self.finish()
        elif not self.running:
            self._open_view()
        if at_end and cue.view == "explain":
            self.session.explain(LAST)

    def finish(self) -> None:
        """Skip the rest of the cue's run."""
        if self.cue.until is not None:
            self.session.seek(max(self.cue.until, self.session.step))
        self._arrive()

    def tick(self) -> None:
        if self.running and self.session.at_rest:
            self._arrive()
        if self.session.view.stage is not None:
            self._stage = self.session.view.stage
        self._screen.slide = self.slide

    def advance(self) -> bool:
        """False at the end of the lecture."""
        self.tick()
        if self.slide and self.running:
            self.finish()
        elif self._explaining and (
            self._stage + 1 < len(self.session.stages()) or not self.session.arrived
        ):
            self.session.explain(self._stage + 1)
        elif self.index + 1 < len(self.lecture.cues):
            self.enter(self.index + 1)
        else:
            return False
        return True

    def retreat(self) -> None:
        self.tick()
        stage = min(self._stage, len(self.session.stages()) - 1)
        if self._explaining and not self.running and stage > self.cue.stage:
            self.session.explain(stage - 1)
        elif not self.slide or self.index == 0:
            self.enter(self.index)
        else:
            self.enter(self.index - 1, at_end=True)

    @property
    def _explaining(self) -> bool:
        return bool(self.slide) and self.cue.view == "explain"

    def _arrive(self) -> None:
        self.running, self.session.paused, self.session.stop = False, True, None
        self._open_view()

    def _open_view(self) -> None:
        if self.cue.view == "explain":
            self.session.explain(self._stage)
        elif self.cue.view == "play" and self.session.view.moves is None:
            self.session.toggle_game()
