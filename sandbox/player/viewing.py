"""A scene's runs as they are watched: the step, the twin and the view. It changes no run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sandbox.core.errors import InputError, describe
from sandbox.core.moment import AnyMoment
from sandbox.core.recipe import Recipe
from sandbox.core.run import AnyRun
from sandbox.core.scene import AnyScene, Picture
from sandbox.core.timeline import AnyTimeline
from sandbox.core.view import Explaining, Gaming, Pointer, View
from sandbox.player.frame import ShownScene
from sandbox.player.playback import Playback, Playing, Seeking


class Viewing:
    def __init__(self, scene: AnyScene) -> None:
        self.scene = scene
        self.playback = Playback()
        self.view = View()
        self.selected = 0
        self.messages: list[str] = []  # for the user, until the player takes them
        self._stored: Recipe | None = None  # a stored run that is being replayed
        self._games: dict[int, tuple[int, ...]] = {}  # the class's moves against each champion
        self._moments: tuple[AnyMoment, ...] = ()  # the latest that were worked out
        self._animated = False  # the picture moves, though the run is paused
        self._timed: object = None  # the snapshot that `view.seconds` counts from

    # What is on screen

    @property
    def timelines(self) -> tuple[AnyTimeline, ...]:
        return self.playback.timelines

    @property
    def timeline(self) -> AnyTimeline:
        return self.timelines[self.selected]

    @property
    def runs(self) -> tuple[AnyRun, ...]:
        return tuple(timeline.run for timeline in self.timelines)

    @property
    def step(self) -> int:
        return self.playback.step

    @property
    def covered(self) -> bool:
        """Whether its explanation or its game is shown instead of the scene."""
        return self.view.mode is not None

    @property
    def playing(self) -> bool:
        return isinstance(self.playback.intent, Playing) and not self.covered

    @property
    def animating(self) -> bool:
        """Whether `view.seconds` is running."""
        return self.in_viewport()[0].motion != "never" and (self.playing or self._animated)

    def moments(self) -> tuple[AnyMoment, ...]:
        """One for each twin. While a restart is being worked out, those from before it."""
        if self.playback.begun:
            self._moments = tuple(timeline.moment() for timeline in self.timelines)
        return self._moments if len(self._moments) == len(self.timelines) else ()

    def stages(self) -> Sequence[str]:
        explanation = self.scene.explanation
        return (
            explanation.stages(self.timeline.moment()) if explanation and self.timeline.now else ()
        )

    def in_viewport(self) -> tuple[Picture[Any, Any], View]:
        """What fills the viewport, and the view to draw it with."""
        scene = self.scene
        view = replace(self.view, fraction=1.0)
        if view.moves is not None and scene.game:
            return scene.game, view
        if view.stage is not None and scene.explanation and (stages := len(self.stages())):
            return scene.explanation, replace(
                view, mode=Explaining(min(view.stage, stages - 1) % stages)
            )
        fraction = self.playback.clock.phase if self.playback.arrived else 1.0
        return scene, replace(view, fraction=fraction, mode=None)

    def showing(self) -> ShownScene:
        playback = self.playback
        picture, view = self.in_viewport()
        return ShownScene(
            runs=self.runs,
            moments=self.moments(),
            begun=playback.begun,
            selected=self.selected,
            params=self.timeline.params,
            picture=picture,
            view=view,
            stages=() if view.stage is None else tuple(self.stages()),
            step=self.step,
            horizon=playback.horizon,
            seeking=playback.goal if playback.busy else None,
            moving=self.playing and not playback.at_rest,
            animating=self.animating,
            done=playback.done,
            speed=playback.clock.label,
            failure=describe(playback.failure) if playback.failure else "",
            revision=self.scene.revision,
        )

    def recipe(self) -> Recipe:
        if self.scene.source and not self.playback.begun:  # a user's init may never return
            raise InputError("The run has not started yet.")
        for timeline in self.timelines:
            timeline.seek(self.step)
        return self.showing().recipe()

    def target_recipe(self) -> Recipe:
        """The recipe of the current step, or of the seek's goal. It calculates nothing."""
        seeking = isinstance(self.playback.state, Seeking)
        step = self.playback.goal if seeking else self.step
        return Recipe(self.runs, step, self.view.lasting(), self.selected)

    # Time

    def tick(self, seconds: float, timeout: float | None = None) -> None:
        """Let time pass. Steps get `timeout` seconds; with None, as long as they take."""
        playback = self.playback
        self._count_seconds(seconds)
        playback.tick(0 if self.covered else seconds, self._pace, timeout)
        if playback.failure or not playback.arrived:
            return
        if self._stored:
            self._check_replay(self._stored)
        if self.view.stage is not None and self.step == 0 and not (playback.done or self.stages()):
            self.seek(1)  # a first generation has no parents to explain
            self.explain(max(0, self.view.stage))
            playback.tick(0, self._pace, timeout)

    def _pace(self) -> float:
        now = self.timeline.moment()
        return self.scene.pace(now.params) * self.scene.pace_factor(now.state)

    def _count_seconds(self, seconds: float) -> None:
        motion = self.in_viewport()[0].motion
        if motion == "always" and self._timed is not self.timeline.now:
            self.view = replace(self.view, seconds=0)
            self._timed = self.timeline.now
        if self.animating:
            self.view = replace(self.view, seconds=self.view.seconds + seconds)

    def _check_replay(self, stored: Recipe) -> None:
        self._stored = None
        reached = self.step == stored.step or self.playback.done  # or the seek was called off
        if reached and self.runs == stored.runs and (message := stored.discrepancy(self.moments())):
            self.messages.append(message)

    def seek(self, step: int) -> None:
        """Go there, and pause."""
        step = max(0, step)
        if self.view.moves is not None and step != self.step:
            self.view = self.view.with_moves(self._games.get(step, ()))  # another champion
        self._stored = None
        self._animated = False
        self.playback.seek(step)

    def move(self, by: int) -> None:
        """The smallest move forward or back: a stage while explaining, and otherwise a step."""
        explaining = self.view.stage is not None
        stage = (self.in_viewport()[1].stage or 0) + by
        if explaining and 0 <= stage < len(self.stages()):
            self.explain(stage)
        elif not explaining:
            self.seek(self.playback.step_from_here(by))
            if by > 0 and not self.playback.done:
                self.playback.replay_step()
        elif self.step > 0 if by < 0 else not self.playback.done:
            self.seek(self.playback.step_from_here(by))
            self.explain(0 if by > 0 else -1)

    def toggle_pause(self) -> None:
        playback = self.playback
        if playback.busy:
            playback.cancel_seek()
        elif (self.playing and not playback.waiting) or self.animating:
            playback.pause()
        else:
            self.uncover()
            playback.play()
        self._animated = False

    def animate(self) -> None:
        """Let a picture that moves by itself do so, such as the champion's walk, until a pause."""
        self._animated = self.in_viewport()[0].motion == "always"

    def toggle_animation(self) -> None:
        self._animated = self.playing or not self._animated
        self.playback.pause()

    # The view

    def look(self, view: View) -> None:
        self.view = view
        if view.moves is not None:
            self._games[self.step] = view.moves

    def hover(self, pointer: Pointer | None) -> None:
        if pointer != self.view.hover:
            self.view = replace(self.view, hover=pointer)

    def explain(self, stage: int) -> None:
        """Open a stage. -1 is the last one."""
        self.playback.pause()
        self.view = replace(self.view, mode=Explaining(stage))
        self._animated = bool(self.scene.explanation and self.scene.explanation.motion == "always")

    def toggle_explanation(self) -> None:
        if self.view.stage is not None:
            self.uncover()
        elif self.step and not self.stages():
            raise InputError("There is nothing to explain at this step.")
        else:
            self.explain(0)

    def toggle_game(self) -> None:
        """A game that was left continues from the same position."""
        game = Gaming(self._games.get(self.step, ()))
        self.view = replace(self.view, mode=game if self.view.moves is None else None)

    def uncover(self) -> None:
        self._animated &= not self.covered
        self.view = replace(self.view, mode=None)

    def select(self, twin: int) -> None:
        self.selected = twin % len(self.timelines)
