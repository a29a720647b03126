"""One scene in use, with every change to its run or its twin. The changes can be undone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from sandbox.core.actions import Action, Change, Edit
from sandbox.core.presentation import control_of
from sandbox.core.recipe import Recipe
from sandbox.core.run import AnyRun, begin
from sandbox.core.spec import Value
from sandbox.core.timeline import BUDGET, AnyTimeline, Timeline
from sandbox.core.view import Gaming, View
from sandbox.player.playback import Paused, Playing
from sandbox.player.undo import Entry, Undo
from sandbox.player.viewing import Viewing
from sandbox.user_scenes import StoppedError, reloaded, time_limit

SET_ASIDE = 2 << 20  # bytes of checkpoints for a run that is off screen
LONGEST_ACTION = 0.3  # seconds; a slower click in a user's scene is worked out in the background


class Session(Viewing):
    def __init__(self, recipe: Recipe, paused: bool = False) -> None:
        super().__init__(recipe.scene)
        self.undoable = Undo()
        self.load(recipe, paused)

    def load(self, recipe: Recipe, paused: bool = False) -> None:
        """Put another run of this scene on screen. Undo brings back the earlier one."""
        self.undoable.end_gesture()
        self._replace(recipe.runs, recipe.step, Paused() if paused else Playing())
        self.selected = recipe.selected
        self.view = recipe.view
        self._games[recipe.step] = recipe.view.moves or ()
        self._stored = recipe if recipe.digests else None

    def revise(self, recipe: Recipe, replayed: Sequence[AnyTimeline]) -> None:
        """Go on in a new version of the scene, reusing its timelines where possible."""
        self.undoable.revise(partial(reloaded, scene=recipe.scene))
        self.scene = recipe.scene
        self.view = recipe.view
        self._moments = ()
        timelines = [_timeline_for(run, replayed) for run in recipe.runs]
        self.playback.load(timelines, recipe.step, self.playback.intent)

    def change(self, change: Change, by_hand: bool = False) -> None:
        """Set a parameter of the selected twin, restarting if it cannot change mid-run."""
        params = self.timeline.params
        if getattr(params, change.name) == change.value:
            return
        values = self.scene.with_dependents(params, change.name, change.value)
        if len(self.timelines) == 2:
            self._replay_twin(values, by_hand)
            return
        if params.spec(change.name).live and self.timeline.now:
            self._act([self.selected], change, by_hand)
            return
        runs = self._restarted()
        fresh = self.scene.prepare(params.changed(values))
        log = {} if change.name in self.scene.params_clearing_edits else runs[self.selected].log
        runs[self.selected] = replace(runs[self.selected], params=fresh, log=log)
        self._restart(runs, by_hand)

    def _replay_twin(self, values: Mapping[str, Value], by_hand: bool) -> None:
        """From step 0 to the step on screen, so that its label is true of its whole run."""
        runs = list(self.runs)
        runs[self.selected] = runs[self.selected].holding(values)
        then = self.playback.intent
        self._replace(runs, self.target_recipe().step, then, by_hand)
        self.view = replace(self.view.released(), selected=None)
        if self.view.moves:
            self.view = self.view.with_moves(())

    def edit(self, edit: Edit) -> None:
        if self.playback.done and self.step == 0:
            self.playback.pause()  # an empty viewport waits until it has been set
        self._act(range(len(self.timelines)), edit, by_hand=True)

    def _act(self, twins: Iterable[int], action: Action, by_hand: bool) -> None:
        changed = [timeline.fork() for timeline in self.timelines]
        step = self.step
        for twin in twins:
            try:
                with time_limit(LONGEST_ACTION):
                    changed[twin].act(action)
            except StoppedError:  # it is a user's code, and the window must not wait for it
                changed[twin].act_later(action)
        self._remember(by_hand)
        if all(timeline.reached(step) for timeline in changed):
            self.playback.swap(changed)
        else:
            self.playback.load(changed, step, self.playback.intent)

    def reset(self, seed: int | None = None) -> None:
        """Go back to the start with its edits. A second reset removes the edits."""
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
        control = control_of(first)
        if twin == [control]:
            self.toggle_twin()
        else:
            self._restart([first, control])
            self.selected = 0

    def _restarted(self) -> list[AnyRun]:
        """Each run from its start, with the parameters that it has now."""
        return [replace(t.run.restarted(self.step), params=t.params) for t in self.timelines]

    def _restart(self, runs: Sequence[AnyRun], by_hand: bool = False) -> None:
        then = Playing() if isinstance(self.playback.intent, Playing) else Paused()
        self._replace(runs, 0, then, by_hand)
        mode = None if self.view.moves is None else Gaming()
        self.view = replace(self.view.released(), selected=None, mode=mode)

    def _replace(
        self, runs: Sequence[AnyRun], step: int, then: Paused | Playing, by_hand: bool = False
    ) -> None:
        timelines = [_timeline_for(run, self.timelines if step else ()) for run in runs]
        if self.timelines:
            self._remember(by_hand)
        self._games = {}
        self.playback.load(timelines, step, then)

    def _remember(self, by_hand: bool = False) -> None:
        entry = Entry(self.timelines, self.step, self.selected, self.view.released(), by_hand)
        self.undoable.push(entry)

    def undo(self) -> Entry | None:
        if entry := self.undoable.pop():
            self.playback.load(entry.timelines, entry.step, Paused())
            self.selected = entry.selected
            self.view = entry.view
            self.take_up()
        return entry

    def set_aside(self) -> None:
        self.view = replace(self.view.released(), hover=None)
        self.playback.set_aside()
        self.undoable.release_states(ready=1)
        for timeline in self.timelines:
            timeline.checkpoints.limit(SET_ASIDE, timeline.step)

    def take_up(self) -> None:
        for timeline in self.timelines:
            timeline.checkpoints.widen(BUDGET)


def _timeline_for(run: AnyRun, known: Sequence[AnyTimeline]) -> AnyTimeline:
    """A known timeline is reused, so that it need not be replayed."""
    same = (t for t in known if t.run == run and t.run.preset == run.preset)
    return next((timeline.fork() for timeline in same), Timeline(run))
