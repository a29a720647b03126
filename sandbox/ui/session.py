"""One scene in use: its run and any twin, played, paused, rewound and undone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sandbox.core.actions import Change, Edit
from sandbox.core.axes import round_step
from sandbox.core.clock import Clock
from sandbox.core.errors import describe
from sandbox.core.moment import Moment
from sandbox.core.params import Value
from sandbox.core.recipe import Recipe
from sandbox.core.run import Run, begin
from sandbox.core.scene import Picture
from sandbox.core.states import digest
from sandbox.core.timeline import BUDGET, Timeline
from sandbox.core.view import View
from sandbox.ui.stepper import AnyTimeline, Stepper
from sandbox.ui.undo import Kept, Undo

AnyMoment = Moment[Any, Any]

SET_ASIDE = 2 << 20  # bytes of checkpoints for a run that is off screen
BRISK = 1.5  # steps a second: the slowest that a single step plays out
ENDLESS = 10**9
LAST = 99  # as a stage: whichever is the last


class Session:
    def __init__(self, recipe: Recipe, paused: bool = False) -> None:
        self.scene = recipe.scene
        self.clock = Clock()
        self.timelines: list[AnyTimeline] = []
        self.messages: list[str] = []  # for the user, until the window takes them
        self.gesture: object = None  # actions of one gesture are undone together
        self.stop: int | None = None  # playing waits here
        self.fault = ""  # what went wrong in the last step
        self.goal = 0  # the step that the timelines are on their way to
        self._seeking = False  # the user asked for that step, so it is no backlog to be dropped
        self._expected: tuple[str, ...] = ()  # the digests of a stored run that is being replayed
        self._playing_out = False  # the step on screen is still being shown, though paused
        self._undo = Undo()
        self._games: dict[int, tuple[int, ...]] = {}  # the class's moves against each champion
        self._timed: object = None  # the snapshot that `view.seconds` counts from
        self._stepper = Stepper()
        self._stale: list[AnyMoment] = []
        self.load(recipe, paused)

    def load(self, recipe: Recipe, paused: bool = False) -> None:
        """Put another run of this scene on screen."""
        self._replace(recipe.runs, recipe.step)
        self.selected, self.view = recipe.selected, recipe.view
        self.presets = [recipe.preset] * len(recipe.runs)
        self._games[recipe.step] = recipe.view.moves or ()
        self.paused, self.unsaved, self._expected = paused, False, recipe.digests
        self.clock.phase = float(paused or recipe.step > 0)

    # What is on screen

    @property
    def timeline(self) -> AnyTimeline:
        return self.timelines[self.selected]

    @property
    def preset(self) -> str:
        return self.presets[self.selected]

    @property
    def step(self) -> int:
        return _step_of(self.timelines)

    @property
    def begun(self) -> bool:
        return all(timeline.now for timeline in self.timelines)

    @property
    def arrived(self) -> bool:
        return all(timeline.reached(self.goal) for timeline in self.timelines)

    @property
    def done(self) -> bool:
        return all(timeline.now and timeline.now.done for timeline in self.timelines)

    @property
    def playing(self) -> bool:
        return not self.paused and self.view.stage is None and self.view.moves is None

    @property
    def at_rest(self) -> bool:
        """Nothing more will happen unless the user asks."""
        over = self.done or (self.stop is not None and self.step >= self.stop)
        return bool(self.fault) or (self.arrived and over and self.clock.phase >= 1)

    @property
    def horizon(self) -> int:
        """The step at the right-hand end of the timeline and the chart."""
        furthest = max(timeline.furthest for timeline in self.timelines)
        if all(timeline.ended for timeline in self.timelines):
            return max(furthest, 1)
        length = max(self.scene.length(timeline.params) or 0 for timeline in self.timelines)
        return length if length >= max(furthest, 1) else int(round_step(max(furthest, 10)))

    def moments(self) -> list[AnyMoment]:
        """One for each twin. While a restart is being worked out, those from before it."""
        if self.begun:
            self._stale = [timeline.moment() for timeline in self.timelines]
        return self._stale if len(self._stale) == len(self.timelines) else []

    def stages(self) -> Sequence[str]:
        explanation, now = self.scene.explanation, self.timeline.now
        return explanation.stages(self.timeline.moment()) if explanation and now else ()

    def showing(self) -> tuple[Picture[Any, Any], View]:
        """What fills the stage, and the view to draw it with."""
        view, scene = replace(self.view, fraction=1.0), self.scene
        if view.moves is not None and scene.game:
            return scene.game, replace(view, stage=None)
        if view.stage is not None and scene.explanation and (stages := self.stages()):
            return scene.explanation, replace(view, stage=min(view.stage, len(stages) - 1))
        fraction = self.clock.phase if self.arrived else 1.0
        return scene, replace(view, fraction=fraction, stage=None, moves=None)

    def recipe(self) -> Recipe:
        runs = tuple(timeline.run for timeline in self.timelines)
        digests = tuple(digest(timeline.seek(self.step).state) for timeline in self.timelines)
        return Recipe(runs, self.presets[0], self.step, self.view, self.selected, digests)

    # Time

    def tick(self, seconds: float, patience: float | None = None) -> None:
        """Let time pass. Steps get `patience` seconds; with None, as long as they take."""
        if self.scene.restless and self._timed is not self.timeline.now:
            self.view, self._timed = replace(self.view, seconds=0), self.timeline.now
        covered = self.view.stage is not None or self.view.moves is not None
        if covered or self.scene.restless or not self.paused:
            self.view = replace(self.view, seconds=self.view.seconds + seconds)
        if self.fault:
            return
        try:
            if self.arrived:
                self._keep_time(seconds)
            if not self.arrived:
                self._catch_up(patience)
            if (
                self.view.stage is not None
                and self.arrived
                and self.step == 0
                and not (self.done or self.stages())
            ):
                self.seek(1)  # a first generation has no parents to explain
                self.explain(0 if self.view.stage == LAST else self.view.stage)
                self._catch_up(patience)
        except Exception as error:
            self.fault, self.goal = describe(error), self.step
        if self._expected and self.arrived:
            self._check_replay()

    def _keep_time(self, seconds: float) -> None:
        now = self.timeline.moment()
        pace = self.scene.pace(now.params) * self.scene.tempo(now.state)
        self.goal = self.step
        last = self.step if self.done else ENDLESS if self.stop is None else self.stop
        if self.playing and self.step < last and seconds:
            due = ENDLESS if self.clock.flat_out else self.clock.due(seconds, pace)
            if self.clock.flat_out or self.step + due > last:
                self.clock.phase = 1.0
            self.goal, self._seeking = min(self.step + due, last), False
        elif self.playing:
            self.clock.finish(seconds, pace * min(self.clock.speed, ENDLESS))
        elif self._playing_out:
            self.clock.finish(seconds, max(pace, BRISK))

    def _catch_up(self, patience: float | None) -> None:
        if patience is None:
            for timeline in self.timelines:
                timeline.seek(self.goal)
        elif self._stepper.advance(self.timelines, self.goal, patience) and not self._seeking:
            self.goal = self.step  # a backlog is dropped

    def _check_replay(self) -> None:
        if self.recipe().digests != self._expected:
            self.messages.append("This replay differs from the run that was stored.")
        self._expected = ()

    def seek(self, step: int, *, animate: bool = False) -> None:
        step = max(0, step)
        if self.view.moves is not None and step != self.step:
            self.view = replace(self.view, moves=self._games.get(step, ()))  # another champion
        self.goal, self._seeking, self._playing_out = step, True, animate
        self.clock.phase = 0.0 if animate else 1.0
        self.fault, self.stop, self._expected = "", None, ()

    def nudge(self, steps: int) -> None:
        """Pause, and go one step on or back."""
        here = self.goal if self._seeking and not self.done else self.step
        self.paused = True
        self.seek(here + steps, animate=steps > 0 and not self.done)

    def wait_at(self, step: int | None) -> None:
        """Play as far as `step`; with None, only let the step on screen play out."""
        self.stop, self.paused, self._playing_out = step, step is None, True
        self.clock.speed, self.clock.phase = 1, float(self.goal > 0)

    def explain(self, stage: int) -> None:
        self.paused, self.clock.phase = True, 1.0
        self.view = replace(self.view, stage=stage, moves=None)
        if not self._seeking:
            self.goal = self.step

    def look(self, view: View) -> None:
        self.view = view
        if view.moves is not None:
            self._games[self.step] = view.moves

    def toggle_game(self) -> None:
        """A game that was left is found as it was."""
        moves = self._games.get(self.step, ()) if self.view.moves is None else None
        self.view = replace(self.view, stage=None, moves=moves)

    def move(self, by: int) -> None:
        """The smallest move on or back: a stage while explaining, otherwise a step."""
        if self.view.stage is None:
            self.nudge(by)
            return
        stages = len(self.stages())
        stage = min(self.view.stage, stages - 1) + by
        if 0 <= stage < stages:
            self.explain(stage)
        elif self.step > 0 if by < 0 else not self.done:
            self.nudge(by)
            self.explain(0 if by > 0 else LAST)

    def toggle_pause(self) -> None:
        waiting = self.stop is not None and self.step >= self.stop
        self.paused = self.playing and not waiting
        self.view = replace(self.view, stage=None, moves=None)
        self._playing_out, self.fault = False, ""
        if waiting:
            self.stop = None
        if not self._seeking:
            self.goal = self.step

    # Changing the run

    def change(self, name: str, value: Value) -> None:
        """Set a parameter of the selected twin, restarting if it cannot change mid-run."""
        params, spec = self.timeline.params, self.timeline.params.spec(name)
        if getattr(params, name) == value:
            return
        if spec.live and self.timeline.now:
            self._act([self.selected], Change(name, value))
            return
        runs = self._restarted()
        fresh = self.scene.prepare(params.changed({name: value}))
        log = {} if name in self.scene.sweeping else runs[self.selected].log
        runs[self.selected] = replace(runs[self.selected], params=fresh, log=log)
        self._restart(runs)

    def edit(self, edit: Edit) -> None:
        self.paused |= self.done and self.step == 0  # an empty stage waits until it has been set
        self._act(range(len(self.timelines)), edit)
        self.unsaved = self._playing_out = True

    def _act(self, twins: Sequence[int], action: Change | Edit) -> None:
        changed = [timeline.fork() for timeline in self.timelines]
        for twin in twins:
            changed[twin].act(action)
        self.goal = self.step
        self._remember()
        self.timelines, self.fault, self._expected = changed, "", ()

    def reset(self, seed: int | None = None) -> None:
        """Back to the start as it was drawn; from there, back to the preset's own start."""
        runs = self._restarted()
        if seed is not None:
            runs = [replace(run, seed=seed) for run in runs]
        elif self.step == 0:
            pairs = zip(runs, map(self.scene.preset, self.presets), strict=True)
            runs = [run.starting_with(preset.edits) for run, preset in pairs]
        self._restart(runs)

    def use_preset(self, name: str) -> None:
        runs = self._restarted()
        runs[self.selected] = begin(self.scene, self.timeline.run.seed, name)
        self._restart(runs)
        self.presets = [name if i == self.selected else old for i, old in enumerate(self.presets)]
        self.view = View(second=self.view.second)

    def toggle_twin(self) -> None:
        self._remember()
        first = self.timelines[0]
        self.timelines = [first] if len(self.timelines) == 2 else [first, first.fork()]
        self.presets = self.presets[:1] * len(self.timelines)
        self.selected = len(self.timelines) - 1

    def _restarted(self) -> list[Run[Any, Any]]:
        """Each run from the top, with the parameters that it has now."""
        return [replace(t.run.restarted(self.step), params=t.params) for t in self.timelines]

    def _restart(self, runs: Sequence[Run[Any, Any]]) -> None:
        self._replace(runs, 0)
        moves = None if self.view.moves is None else ()
        self.view = replace(self.view, selected=None, stage=None, moves=moves)
        self.unsaved = self.unsaved and any(run.log for run in runs)
        self.clock.phase = float(self.paused)

    def _replace(self, runs: Sequence[Run[Any, Any]], step: int) -> None:
        known = self.timelines
        self.timelines = [
            next((t.fork() for t in known if step and t.run == run), Timeline(run)) for run in runs
        ]
        if known:
            self._remember(known)
        self.goal, self.stop, self.fault, self._games = step, None, "", {}
        self._seeking, self._playing_out, self._expected = True, False, ()

    def _remember(self, timelines: list[AnyTimeline] | None = None) -> None:
        shown = timelines or self.timelines
        kept = Kept(shown, _step_of(shown), self.presets, self.selected, self.view, self.unsaved)
        self._undo.push(kept, self.gesture)

    def undo(self) -> bool:
        if not (kept := self._undo.pop()):
            return False
        self.timelines, self.selected, self.presets = kept.timelines, kept.selected, kept.presets
        self.paused, self.unsaved = True, kept.unsaved
        self.seek(kept.step)
        self.view = kept.view
        self.take_up()
        return True

    def mark_saved(self) -> None:
        self.unsaved = False
        self._undo.mark_saved()

    def recover_unsaved(self) -> bool:
        """Undo as far as the latest mouse edits that no file holds, if there are any."""
        while not self.unsaved and self.undo():
            if self.unsaved:
                self.tick(0)  # an old run has to be replayed to where it stood
        return self.unsaved

    def set_aside(self) -> None:
        self._undo.shed(ready=1)
        for timeline in self.timelines:
            timeline.checkpoints.limit(SET_ASIDE)

    def take_up(self) -> None:
        for timeline in self.timelines:
            timeline.checkpoints.widen(BUDGET)


def _step_of(timelines: Sequence[AnyTimeline]) -> int:
    return max(timeline.now.step if timeline.now else 0 for timeline in timelines)
