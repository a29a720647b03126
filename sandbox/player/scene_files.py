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
from sandbox.player.frontend import Frontend
from sandbox.player.lectern import Lectern
from sandbox.player.notices import Notices
from sandbox.player.reloader import Reloader
from sandbox.player.session import Session
from sandbox.player.versions import Version, in_version, read_again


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
        frontend: Frontend,
    ) -> None:
        self._frontend = frontend
        self._scenes = scenes
        self._sessions = sessions
        self._lectern = lectern
        self._notices = notices
        self._reloaders: dict[AnyScene, Reloader[Version]] = {}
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
        return scene in self._reloaders and self._reloaders[scene].busy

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
        for scene, reloader in list(self._reloaders.items()):
            try:
                if version := reloader.poll(seconds, patience):
                    self._take(version)
            except InputError as error:
                self._mistakes[scene] = f"{error}\nThe earlier version goes on."
                self._notices.report(self._mistakes[scene])

    def close(self) -> None:
        for reloader in self._reloaders.values():
            reloader.cancel()

    def _watch(self, scene: AnyScene) -> None:
        if scene.source and scene.source.path:
            self._reloaders[scene] = Reloader([scene.source.path], partial(self._plan, scene))
            self._reloaders[scene].reload()  # it may have been saved since it was read

    def _plan(self, scene: AnyScene) -> Callable[[], Version] | None:
        self.dismiss(scene)
        if not (scene.source and has_changed(scene.source)):
            return None
        self._notices.say("")
        recipe = None
        if session := self._sessions.get(scene.name):
            session.playback.set_aside()  # a step that never ends would keep the random numbers
            recipe = session.bound_for()
        return partial(read_again, scene, recipe)

    def _take(self, version: Version) -> None:
        """Unless it cannot be drawn."""
        old, new, replayed = version
        assert new.source
        if session := self._sessions.get(old.name):
            recipe = in_version(session.bound_for(), new)
            trial = Session(recipe)
            trial.revise(recipe, replayed)
            self._frontend.check_frame(Frame(trial.showing()))
            session.revise(recipe, replayed)
            self._sessions[new.name] = self._sessions.pop(old.name)
        if old.name != new.name:
            del self._scenes[old.name]
        self._scenes[new.name] = new
        self._mistakes.pop(old, None)
        if reloader := self._reloaders.pop(old, None):
            reloader.cancel()
        self._watch(new)
        self._lectern.recast(old, partial(in_version, scene=new))
        self._notices.forget_mistakes()
        self._notices.report(f"Reloaded {new.source.name}.")
