"""Walks through a lecture. One key goes on: finish the run, then each stage, then the next cue."""

from collections.abc import Callable

from sandbox.formats.lectures import Cue, Lecture
from sandbox.player.frame import Slide
from sandbox.player.session import Session


class Presenter:
    def __init__(self, lecture: Lecture, show: Callable[[Cue], Session], first: int = 0) -> None:
        self.lecture = lecture
        self._show = show
        self.enter(first)

    @property
    def cue(self) -> Cue:
        return self.lecture.cues[self.index]

    def slide(self, on_screen: Session | None) -> Slide | None:
        """The cue's words, which would be wrong over any other scene."""
        if on_screen is not self.session:
            return None
        strayed = self.session.runs != self.cue.recipe.runs
        place = f"{self.index + 1} / {len(self.lecture.cues)}"
        return Slide(self.cue.title, self.cue.caption, place, strayed)

    def enter(self, index: int, *, at_end: bool = False) -> None:
        """Every cue starts from its own recipe, whatever was done to the one before."""
        self.index = index
        cue = self.cue
        self.session = self._show(cue)
        self.running = cue.until is not None
        self._stage = cue.stage
        playback = self.session.playback
        playback.clock.speed = 1
        if cue.recipe.step == 0:
            playback.play_out()
        if not self.running:
            self._open_view()
        elif at_end:
            self.finish()
        else:
            playback.play(cue.until)
        if at_end and cue.view == "explain":
            self.session.explain(-1)

    def finish(self) -> None:
        """Skip the rest of the cue's run."""
        if self.cue.until is not None:
            self.session.seek(max(self.cue.until, self.session.step))
        self._arrive()

    def tick(self) -> None:
        if self.running and self.session.playback.at_rest:
            self._arrive()
        if (stage := self.session.on_stage()[1].stage) is not None:
            self._stage = stage

    def advance(self, on_screen: Session | None) -> bool:
        """False at the end of the lecture."""
        self.tick()
        here = on_screen is self.session
        stages_left = self._stage + 1 < len(self.session.stages())
        if here and self.running:
            self.finish()
        elif (
            here
            and self.cue.view == "explain"
            and (stages_left or not self.session.playback.arrived)
        ):
            self._stage += 1
            self.session.explain(self._stage)
        elif self.index + 1 < len(self.lecture.cues):
            self.enter(self.index + 1)
        else:
            return False
        return True

    def retreat(self, on_screen: Session | None) -> None:
        self.tick()
        here = on_screen is self.session
        if (
            here
            and self.cue.view == "explain"
            and not self.running
            and self._stage > self.cue.stage
        ):
            self.session.explain(self._stage - 1)
        elif not here or self.index == 0:
            self.enter(self.index)
        else:
            self.enter(self.index - 1, at_end=True)

    def _arrive(self) -> None:
        self.running = False
        if not self.session.playback.fault:
            self.session.playback.pause()
        self._open_view()

    def _open_view(self) -> None:
        if self.cue.view == "explain":
            self.session.explain(self._stage)
        elif self.cue.view == "play" and self.session.view.moves is None:
            self.session.toggle_game()
