"""Users' scene files: each is run only when they say so, and again whenever it is saved."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.core.registry import Registry
from sandbox.core.scene import AnyScene
from sandbox.core.source import Source
from sandbox.own import has_changed, load_scene
from sandbox.player.frame import Frame
from sandbox.player.jobs import Job
from sandbox.player.lectern import Lectern
from sandbox.player.notices import Notices
from sandbox.player.session import Session
from sandbox.player.versions import Version, in_version, read_again
from sandbox.player.watch import Watch

EVERY = 0.12  # seconds between looks


@dataclass(frozen=True)
class Request:
    """For leave to run a file. It holds the very bytes that a yes would run."""

    source: Source
    needed_by: Path | None = None  # the capture, saved run or lecture; None if it was dropped
    differs: bool = False  # from the file that this was made with


def run_file(source: Source, scenes: Registry) -> AnyScene:
    """Unless it has been run already."""
    return next((s for s in scenes.own() if s.source == source), None) or load_scene(source)


class SceneFiles:
    """It keeps the player's `scenes` and `sessions`, and any lecture, up with the files."""

    def __init__(
        self,
        scenes: Registry,
        sessions: dict[str, Session],
        lectern: Lectern,
        notices: Notices,
    ) -> None:
        self.try_out: Callable[[Frame], None] = lambda frame: None  # for whoever can draw
        self._scenes = scenes
        self._sessions = sessions
        self._lectern = lectern
        self._notices = notices
        self._watches: dict[AnyScene, Watch] = {}
        self._jobs: dict[AnyScene, Job[Version]] = {}
        self._mistakes: dict[AnyScene, str] = {}  # in each file that is broken
        for scene in scenes.own():
            self._watch(scene)

    def add(self, scene: AnyScene) -> None:
        """It takes the place of any that has its name."""
        old = self._scenes.setdefault(scene.name, scene)
        if old is scene:
            self._watch(scene)
        else:
            self._take(Version(old, scene))
        self._lectern.look_again()

    def broken(self, scene: AnyScene) -> bool:
        return scene in self._mistakes

    def reloading(self, scene: AnyScene) -> bool:
        return scene in self._jobs

    def remark(self, scene: AnyScene) -> str:
        """For as long as it is true."""
        if scene.source and self.reloading(scene):
            return f"Reloading {scene.source.name}…"
        return self._mistakes.get(scene, "")

    def dismiss(self, scene: AnyScene) -> None:
        """Its mistake need no longer be shown."""
        if self._mistakes.pop(scene, None):
            self._notices.say("")

    def tick(self, seconds: float, patience: float | None) -> None:
        for scene, watch in list(self._watches.items()):
            if watch.saved(seconds):
                self._start(scene)
            job = self._jobs.get(scene)
            if not (job and job.wait(None if patience is None else 0)):
                continue
            del self._jobs[scene]
            try:
                self._take(job.result())
            except InputError as error:
                self._mistakes[scene] = f"{error}\nThe earlier version goes on."
                self._notices.report(self._mistakes[scene])

    def close(self) -> None:
        for scene in list(self._jobs):
            self._call_off(scene)

    def _watch(self, scene: AnyScene) -> None:
        if scene.source and scene.source.path:
            self._watches[scene] = Watch([scene.source.path], EVERY)
            self._watches[scene].doubt()  # it may have been saved since it was read

    def _start(self, scene: AnyScene) -> None:
        self.dismiss(scene)
        self._call_off(scene)
        if not (scene.source and has_changed(scene.source)):
            return
        self._notices.say("")
        recipe = None
        if session := self._sessions.get(scene.name):
            session.playback.set_aside()  # a step that never ends would keep the random numbers
            recipe = session.bound_for()
        self._jobs[scene] = Job(partial(read_again, scene, recipe))

    def _call_off(self, scene: AnyScene) -> None:
        self._mistakes.pop(scene, None)
        if job := self._jobs.pop(scene, None):
            job.abandon()

    def _take(self, version: Version) -> None:
        """Unless it cannot be drawn."""
        old, new, replayed = version
        assert new.source
        if session := self._sessions.get(old.name):
            recipe = in_version(session.bound_for(), new)
            trial = Session(recipe)
            trial.revise(recipe, replayed)
            self.try_out(Frame(trial.showing()))
            session.revise(recipe, replayed)
            self._sessions[new.name] = self._sessions.pop(old.name)
        if old.name != new.name:
            del self._scenes[old.name]
        self._scenes[new.name] = new
        self._call_off(old)
        self._watches.pop(old, None)
        self._watch(new)
        self._lectern.recast(old, partial(in_version, scene=new))
        self._notices.forget_mistakes()
        self._notices.report(f"Reloaded {new.source.name}.")
