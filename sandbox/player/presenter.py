"""Moves through a lecture. One key does it all: ask, run, reveal, each stage, and the next cue."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple, Protocol

from sandbox.core.errors import InputError
from sandbox.core.recipe import Recipe
from sandbox.formats.cues import Cue, Lecture, Question
from sandbox.player.frame import Appearance, Slide
from sandbox.player.seed_average import SEEDS, SeedAverager
from sandbox.player.session import Session

LEAST_SHOWN = 0.6  # a slow result is shown for this many seconds before it can be skipped

Phase = Literal["asking", "running", "hurrying", "arrived"]


class PlayerForPresenter(Protocol):
    """What a presenter needs from the player."""

    session: Session | None
    band: SeedAverager | None
    look: Appearance

    def set_appearance(self, **changes: Any) -> None: ...

    def open_cue(self, cue: Cue) -> Session | None: ...

    def show_session(self, session: Session | None) -> None: ...


class LeftCue(NamedTuple):
    """A cue's scene, as it was when the lecturer went on."""

    cue: Cue
    recipe: Recipe
    look: Appearance
    speed: float
    band: bool
    revealed: bool


class Presenter:
    def __init__(self, lecture: Lecture, player: PlayerForPresenter, first: int = 0) -> None:
        self.lecture = lecture
        self.seconds = 60 * lecture.minutes_before(first)  # on the lecturer's clock
        self.timing = False  # the clock waits for the first press
        self._player = player
        self._answered: set[str] = set()  # the origins of the cues whose answers have been shown
        self._left: dict[int, LeftCue] = {}
        self._class_choices: dict[tuple[str, Question], int] = {}  # by the cue's name and question
        self.enter(first)

    @property
    def cue(self) -> Cue:
        return self.lecture.cues[self.index]

    @property
    def following(self) -> Cue | None:
        cues = self.lecture.cues
        return cues[self.index + 1] if self.index + 1 < len(cues) else None

    @property
    def here(self) -> bool:
        """Whether the cue is on screen, and not some other scene."""
        return self._player.session is self.session

    @property
    def modified(self) -> bool:
        recipe = self.cue.recipe
        return bool(self.session and recipe and self.session.runs != recipe.runs)

    @property
    def to_come(self) -> str:
        """What the next press shows, in words. It is empty if that press leaves the cue."""
        cue = self.cue
        if self._explain_was_opened and self._has_stage(1):
            return "next stage"
        if self._build_follows:
            return ""
        if self.phase != "arrived":
            return "run" if self.phase == "asking" else "result"
        if self._withholds and not self.revealed:
            return "answer"
        if self.session and cue.view == "explain" and self._stage + 1 < len(self.session.stages()):
            return "next stage"
        return ""

    @property
    def _explain_was_opened(self) -> bool:
        """Whether the lecturer opened Explain, and not the cue."""
        session = self._player.session
        scripted = self.here and self.cue.view == "explain" and self.phase == "arrived"
        return bool(session and session.view.stage is not None and not scripted)

    def _has_stage(self, by: int) -> bool:
        """Whether the Explain on screen has a stage that far from this one."""
        session = self._player.session
        stage = session.in_viewport()[1].stage if session else None
        return bool(session and stage is not None and 0 <= stage + by < len(session.stages()))

    @property
    def _withholds(self) -> bool:
        """The cue has an answer but no run, so a key press reveals the answer."""
        cue = self.cue
        answered = cue.question is not None and cue.question.answer is not None
        return cue.until is None and (answered or bool(cue.reveal))

    @property
    def _build_follows(self) -> bool:
        return bool(self.following) and self._carries_on_to(self.index + 1)

    @property
    def _band_to_come(self) -> bool:
        band = self._player.band
        return bool(self.here and self.cue.band and band and band.bands.seeds < SEEDS)

    def slide(self) -> Slide | None:
        """The cue's words, which would be wrong over any other scene."""
        if not self.here:
            return None
        cue = self.cue
        question = cue.question
        return Slide(
            title=cue.title,
            caption=cue.reveal if self.revealed and cue.reveal else cue.caption,
            place=self.lecture.place(self.index),
            modified=self.modified,
            captions=(cue.caption, cue.reveal),
            choices=question.choices if question else (),
            answer=question.answer if question and self.revealed else None,
            class_choice=self._class_choices.get((cue.name, question)) if question else None,
            parameters=None if self._all_parameters or self.modified else cue.varied_parameters,
            picture=cue.picture,
            page=cue.page if cue.inset or cue.view != "clean" else None,
            inset=cue.inset,
        )

    def enter(self, index: int, *, at_end: bool = False) -> None:
        """Every cue starts from its own recipe, whatever was done to the one before."""
        cue = self.lecture.cues[index]
        at_end &= not (cue.question or cue.reveal) or cue.origin in self._answered
        self.session = self._player.open_cue(cue)
        self.index = index
        self.revealed = at_end and cue.until is None
        self.phase: Phase = "arrived"
        self._stage = -1 if at_end else cue.stage
        self._seconds_to_show = 0.0
        self._warned = False  # that its band is not complete
        self._all_parameters = False
        if not (self.session and cue.recipe):
            return
        self.session.playback.clock.set_speed(cue.speed)
        if cue.recipe.step == 0:
            self.session.playback.replay_step()
        if cue.until is None:
            self._open_view(self.session)
        elif at_end:
            self.finish()
        elif cue.question:
            self.phase = "asking"
        else:
            self.start()

    def _leave(self) -> None:
        """Remember the cue, for PageUp. One that was skipped is shown at its end instead."""
        self._left.pop(self.index, None)
        if self.session and self.here and self.phase == "arrived":
            self._left[self.index] = LeftCue(
                self.cue,
                self.session.target_recipe(),
                self._player.look,
                self.session.playback.clock.speed,
                bool(self._player.band),
                self.revealed,
            )

    def _return_to(self, index: int, left: LeftCue) -> None:
        self.session = self._player.open_cue(replace(left.cue, recipe=left.recipe, band=left.band))
        look = left.look
        self._player.set_appearance(
            clean=look.clean, main_view=look.main_view, hides_first_steps=look.hides_first_steps
        )
        self.index = index
        self.revealed = left.revealed
        self.phase = "arrived"
        self._stage = left.recipe.view.stage or 0
        self._seconds_to_show = 0.0
        self._all_parameters = False
        if self.session:
            self.session.playback.clock.set_speed(left.speed)
            self.session.animate()

    def _carries_on_to(self, index: int) -> bool:
        """Whether that is another build of this slide, with the same run."""
        lecture = self.lecture
        cue = lecture.cues[index]
        same_slide = lecture.slide_start(index) == lecture.slide_start(self.index)
        alike = cue.plays_as(self.cue) and cue.inset == self.cue.inset
        return self.here and same_slide and alike and not (cue.question or self.cue.question)

    def _turn_back(self) -> None:
        index = self.index - 1
        left = self._left.get(index)
        if self._carries_on_to(index):
            self.index = index
        elif left and left.cue.plays_as(self.lecture.cues[index]):
            self._return_to(index, left)
        else:
            self.enter(index, at_end=True)

    def go_to(self, index: int) -> None:
        """Going to the current cue does not restart it."""
        self.timing = True
        if index == self.index:
            self._player.show_session(self.session)
        else:
            self._leave()
            self.enter(min(index, len(self.lecture.cues) - 1))

    def restart_clock(self) -> None:
        """Set the clock to the time that the plan has for this cue."""
        self.seconds = 60 * self.lecture.minutes_before(self.index)
        self.timing = True

    def start(self) -> None:
        if self.session:
            self.phase = "running"
            self.session.playback.play(self.cue.until)

    def finish(self) -> None:
        """Skip the rest of the cue's run."""
        if self.session and self.cue.until is not None:
            self.phase = "hurrying"
            self.session.seek(max(self.cue.until, self.session.step))

    def reveal(self) -> None:
        self.revealed = True

    def mark_choice(self, choice: int) -> None:
        """Mark the class's choice, counting from 0. The same choice again removes the mark."""
        question = self.cue.question
        assert question
        if not 0 <= choice < len(question.choices):
            raise InputError(f"This question's choices are 1 to {len(question.choices)}.")
        key = self.cue.name, question
        if self._class_choices.pop(key, None) != choice:
            self._class_choices[key] = choice

    def show_all_parameters(self) -> None:
        self._all_parameters = True

    def replace_cues(self, cues: tuple[Cue, ...]) -> None:
        """The cues are the same, but use a later version of their scene."""
        self.lecture = replace(self.lecture, cues=cues)

    def tick(self, seconds: float = 0, elapsed: float = 0) -> None:
        """`elapsed` is the time on the wall, which unlike `seconds` includes any stall."""
        self.seconds += elapsed * self.timing
        session = self.session
        if self.revealed:
            self._answered.add(self.cue.origin)
        if not (session and self.here):
            return
        playback = session.playback
        self._seconds_to_show -= seconds
        if self.phase == "asking" and session.playing:
            self.start()
        if self.phase == "hurrying" and playback.busy:
            self._seconds_to_show = LEAST_SHOWN
        over = {"running": playback.at_rest, "hurrying": playback.arrived or playback.failure}
        if over.get(self.phase):
            self.phase = "arrived"
            if not playback.failure:
                playback.pause()
            self._open_view(session)
        if self.phase == "arrived" and self.cue.until is not None:
            self.revealed |= playback.done or session.step >= self.cue.until
        if (stage := session.in_viewport()[1].stage) is not None:
            self._stage = stage

    def advance(self) -> str:
        """Returns what to tell the lecturer, if it cannot go on."""
        self.tick()
        self.timing = True
        session = self.session
        if self._explain_was_opened and (shown := self._player.session):
            if self._has_stage(1):
                shown.move(1)
                return ""
            if self.to_come:
                shown.uncover()
        if not self.here and self.to_come:
            self._player.show_session(session)
        elif self.phase == "asking":
            self.start()
        elif self._build_follows:
            self.index += 1
        elif self.phase == "running":
            self.finish()
        elif self.phase == "hurrying" or (self.here and session and session.playback.busy):
            return "This cue is still being computed. Press Space to stop."
        elif self.here and self._seconds_to_show > 0:
            return ""
        elif self.to_come == "answer":
            self.revealed = True
        elif session and self.here and self._explaining_on(session):
            self._stage += 1
            session.explain(self._stage)
        elif self._band_to_come and not self._warned:
            self._warned = True
            return "The average is still being computed. Press again to go on without it."
        elif self.following:
            self._leave()
            self.enter(self.index + 1)
        else:
            return "That was the last cue."
        return ""

    def retreat(self) -> None:
        self.tick()
        cue = self.cue
        self.timing |= self.index > 0
        explaining = cue.view == "explain" and self.phase == "arrived"
        shown = self._player.session
        if shown and self._explain_was_opened and self._has_stage(-1):
            shown.move(-1)
        elif not self.here:
            self._player.show_session(self.session)
        elif shown and self._explain_was_opened:
            shown.uncover()
        elif shown and explaining and self._stage > cue.stage:
            shown.explain(self._stage - 1)
        elif self.modified:
            self.enter(self.index)
        elif self.revealed and self._withholds:
            self.revealed = False
        elif self.index == 0:
            self.enter(0)
        else:
            self._turn_back()

    def revise(self, lecture: Lecture, index: int) -> None:
        """Take a new version of the lecture. If the cue's run is unchanged, it plays on."""
        cue = lecture.cues[index]
        unchanged = cue.plays_as(self.cue) and cue.inset == self.cue.inset
        self.lecture = lecture
        self.index = index
        if not unchanged:
            self.enter(index)

    def _explaining_on(self, session: Session) -> bool:
        return self.cue.view == "explain" and (bool(self.to_come) or not session.playback.arrived)

    def _open_view(self, session: Session) -> None:
        session.animate()
        if self.cue.view == "explain":
            session.explain(self._stage)
        elif self.cue.view == "play" and session.view.moves is None:
            session.toggle_game()
