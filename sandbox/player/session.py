"""One scene in use: its run and any twin, how they are looked at, and what changes them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sandbox.core.actions import Action, Change, Edit
from sandbox.core.errors import InputError, describe
from sandbox.core.moment import AnyMoment
from sandbox.core.recipe import Recipe
from sandbox.core.run import AnyRun, begin
from sandbox.core.scene import Picture
from sandbox.core.timeline import BUDGET, AnyTimeline, Timeline
from sandbox.core.view import Pointer, View
from sandbox.own import reloaded
from sandbox.player.frame import Showing
from sandbox.player.playback import Paused, Playback, Playing, Seeking
from sandbox.player.undo import Entry, Undo

SET_ASIDE = 2 << 20  # bytes of checkpoints for a run that is off screen


class Session:
    def __init__(self, recipe: Recipe, paused: bool = False) -> None:
        self.scene = recipe.scene
        self.playback = Playback()
        self.undoable = Undo()
        self.view = View()
        self.selected = 0
        self.messages: list[str] = []  # for the user, until the player takes them
        self._stored: Recipe | None = None  # a stored run that is being replayed
        self._games: dict[int, tuple[int, ...]] = {}  # the class's moves against each champion
        self._moments: tuple[AnyMoment, ...] = ()  # the latest that were worked out
        self._timed: object = None  # the snapshot that `view.seconds` counts from
        self.load(recipe, paused)

    def load(self, recipe: Recipe, paused: bool = False) -> None:
        """Put another run of this scene on screen. The one that was there can be had by undo."""
        self.undoable.end_gesture()
        self._replace(recipe.runs, recipe.step, Paused() if paused else Playing())
        self.selected = recipe.selected
        self.view = recipe.view
        self._games[recipe.step] = recipe.view.moves or ()
        self._stored = recipe if recipe.digests else None

    def revise(self, recipe: Recipe, replayed: Sequence[AnyTimeline]) -> None:
        """Go on in a later version of the scene, from any of its timelines that are of use."""
        self.undoable.revise(partial(reloaded, scene=recipe.scene))
        self.scene = recipe.scene
        self.view = recipe.view
        self._stored = None
        self._moments = ()
        timelines = [_timeline_for(run, replayed) for run in recipe.runs]
        self.playback.load(timelines, recipe.step, self.playback.intent)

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
        """By its explanation or its game."""
        return self.view.stage is not None or self.view.moves is not None

    @property
    def playing(self) -> bool:
        return isinstance(self.playback.intent, Playing) and not self.covered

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

    def on_stage(self) -> tuple[Picture[Any, Any], View]:
        """What fills the stage, and the view to draw it with."""
        scene = self.scene
        view = replace(self.view, fraction=1.0)
        if view.moves is not None and scene.game:
            return scene.game, replace(view, stage=None)
        if view.stage is not None and scene.explanation and (stages := len(self.stages())):
            return scene.explanation, replace(view, stage=min(view.stage, stages - 1) % stages)
        fraction = self.playback.clock.phase if self.playback.arrived else 1.0
        return scene, replace(view, fraction=fraction, stage=None, moves=None)

    def showing(self) -> Showing:
        playback = self.playback
        picture, view = self.on_stage()
        return Showing(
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
            done=playback.done,
            speed=playback.clock.label,
            fault=describe(playback.fault) if playback.fault else "",
        )

    def recipe(self) -> Recipe:
        for timeline in self.timelines:
            timeline.seek(self.step)
        return self.showing().recipe()

    def bound_for(self) -> Recipe:
        """Where it is, or where it is seeking. Nothing is worked out."""
        seeking = isinstance(self.playback.state, Seeking)
        step = self.playback.goal if seeking else self.step
        return Recipe(self.runs, step, self.view.lasting(), self.selected)

    # Time

    def tick(self, seconds: float, patience: float | None = None) -> None:
        """Let time pass. Steps get `patience` seconds; with None, as long as they take."""
        playback = self.playback
        self._count_seconds(seconds)
        playback.tick(0 if self.covered else seconds, self._pace, patience)
        if playback.fault or not playback.arrived:
            return
        if self._stored:
            self._check_replay(self._stored)
        if self.view.stage is not None and self.step == 0 and not (playback.done or self.stages()):
            self.seek(1)  # a first generation has no parents to explain
            self.explain(max(0, self.view.stage))
            playback.tick(0, self._pace, patience)

    def _pace(self) -> float:
        now = self.timeline.moment()
        return self.scene.pace(now.params) * self.scene.pace_factor(now.state)

    def _count_seconds(self, seconds: float) -> None:
        motion = self.on_stage()[0].motion
        if motion == "always" and self._timed is not self.timeline.now:
            self.view = replace(self.view, seconds=0)
            self._timed = self.timeline.now
        if motion == "always" or (motion == "while playing" and self.playing):
            self.view = replace(self.view, seconds=self.view.seconds + seconds)

    def _check_replay(self, stored: Recipe) -> None:
        self._stored = None
        reached = self.step == stored.step or self.playback.done  # or the seek was called off
        if reached and (message := stored.discrepancy(self.moments())):
            self.messages.append(message)

    def seek(self, step: int) -> None:
        """Go there, and pause."""
        step = max(0, step)
        if self.view.moves is not None and step != self.step:
            self.view = replace(self.view, moves=self._games.get(step, ()))  # another champion
        self._stored = None
        self.playback.seek(step)

    def move(self, by: int) -> None:
        """The smallest move on or back: a stage while explaining, otherwise a step."""
        explaining = self.view.stage is not None
        stage = (self.on_stage()[1].stage or 0) + by
        if explaining and 0 <= stage < len(self.stages()):
            self.explain(stage)
        elif not explaining:
            self.seek(self.playback.step_from_here(by))
            if by > 0 and not self.playback.done:
                self.playback.play_out()
        elif self.step > 0 if by < 0 else not self.playback.done:
            self.seek(self.playback.step_from_here(by))
            self.explain(0 if by > 0 else -1)

    def toggle_pause(self) -> None:
        playback = self.playback
        if playback.busy:
            playback.call_off()
        elif self.playing and not playback.waiting:
            playback.pause()
        else:
            self.uncover()
            playback.play()

    # The view

    def look(self, view: View) -> None:
        self.view = view
        if view.moves is not None:
            self._games[self.step] = view.moves

    def hover(self, pointer: Pointer | None) -> None:
        if pointer != self.view.hover:
            self.view = replace(self.view, hover=pointer)

    def explain(self, stage: int) -> None:
        """-1 is whichever is the last."""
        self.playback.pause()
        self.view = replace(self.view, stage=stage, moves=None)

    def toggle_game(self) -> None:
        """A game that was left is found as it was."""
        moves = self._games.get(self.step, ()) if self.view.moves is None else None
        self.view = replace(self.view, stage=None, moves=moves)

    def uncover(self) -> None:
        self.view = replace(self.view, stage=None, moves=None)

    def select(self, twin: int) -> None:
        self.selected = twin % len(self.timelines)

    # Changing the run

    def change(self, change: Change, by_hand: bool = False) -> None:
        """Set a parameter of the selected twin, restarting if it cannot change mid-run."""
        params = self.timeline.params
        if getattr(params, change.name) == change.value:
            return
        if params.spec(change.name).live and self.timeline.now:
            self._act([self.selected], change, by_hand)
            return
        runs = self._restarted()
        fresh = self.scene.prepare(params.changed({change.name: change.value}))
        log = {} if change.name in self.scene.sweeping else runs[self.selected].log
        runs[self.selected] = replace(runs[self.selected], params=fresh, log=log)
        self._restart(runs, by_hand)

    def edit(self, edit: Edit) -> None:
        if self.playback.done and self.step == 0:
            self.playback.pause()  # an empty stage waits until it has been set
        self._act(range(len(self.timelines)), edit, by_hand=True)

    def _act(self, twins: Iterable[int], action: Action, by_hand: bool) -> None:
        changed = [timeline.fork() for timeline in self.timelines]
        for twin in twins:
            changed[twin].act(action)
        self._remember(by_hand)
        self._stored = None
        self.playback.swap(changed)

    def reset(self, seed: int | None = None) -> None:
        """Back to the start as it was drawn; from there, back to the preset's own start."""
        runs = self._restarted()
        if seed is not None:
            runs = [replace(run, seed=seed) for run in runs]
        elif self.step == 0:
            runs = [run.starting_with(self.scene.preset(run.preset).edits) for run in runs]
        self._restart(runs)

    def use_preset(self, name: str) -> None:
        runs = self._restarted()
        runs[self.selected] = begin(self.scene, self.timeline.run.seed, name)
        self._restart(runs)
        self.view = View(second=self.view.second)

    def toggle_twin(self) -> None:
        self._remember()
        first = self.timelines[0]
        self.playback.swap([first] if len(self.timelines) == 2 else [first, first.fork()])
        self.selected = len(self.timelines) - 1

    def toggle_control(self) -> None:
        """The control becomes the twin, and both start again."""
        first, *twin = self._restarted()
        control = first.controlled()
        if control is None:
            raise InputError(f"{self.scene.title} has no mechanism to switch off in this setting.")
        if control.params == first.params:
            raise InputError("This run is the control already: its mechanism is off.")
        if twin == [control]:
            self.toggle_twin()
        else:
            self._restart([first, control])
            self.selected = 0

    def _restarted(self) -> list[AnyRun]:
        """Each run from the top, with the parameters that it has now."""
        return [replace(t.run.restarted(self.step), params=t.params) for t in self.timelines]

    def _restart(self, runs: Sequence[AnyRun], by_hand: bool = False) -> None:
        then = Playing() if isinstance(self.playback.intent, Playing) else Paused()
        self._replace(runs, 0, then, by_hand)
        moves = None if self.view.moves is None else ()
        self.view = replace(self.view.released(), selected=None, stage=None, moves=moves)

    def _replace(
        self, runs: Sequence[AnyRun], step: int, then: Paused | Playing, by_hand: bool = False
    ) -> None:
        timelines = [_timeline_for(run, self.timelines if step else ()) for run in runs]
        if self.timelines:
            self._remember(by_hand)
        self._games = {}
        self._stored = None
        self.playback.load(timelines, step, then)

    def _remember(self, by_hand: bool = False) -> None:
        entry = Entry(self.timelines, self.step, self.selected, self.view.released(), by_hand)
        self.undoable.push(entry)

    def undo(self) -> Entry | None:
        if entry := self.undoable.pop():
            self.playback.load(entry.timelines, entry.step, Paused())
            self.selected = entry.selected
            self.view = entry.view
            self._stored = None
            self.take_up()
        return entry

    def set_aside(self) -> None:
        self.view = replace(self.view.released(), hover=None)
        self.playback.set_aside()
        self.undoable.shed(ready=1)
        for timeline in self.timelines:
            timeline.checkpoints.limit(SET_ASIDE, timeline.step)

    def take_up(self) -> None:
        for timeline in self.timelines:
            timeline.checkpoints.widen(BUDGET)


def _timeline_for(run: AnyRun, known: Sequence[AnyTimeline]) -> AnyTimeline:
    """One that is known saves replaying from the start."""
    same = (t for t in known if t.run == run and t.run.preset == run.preset)
    return next((timeline.fork() for timeline in same), Timeline(run))
