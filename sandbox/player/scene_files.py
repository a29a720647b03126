"""Users' scene files: each is run only when they say so, and again whenever it is saved."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.core.registry import Registry
from sandbox.core.scene import AnyScene
from sandbox.core.source import Source
from sandbox.player.frame import Frame
from sandbox.player.frontend import Frontend
from sandbox.player.lecture_controller import LectureController
from sandbox.player.messages import Messages
from sandbox.player.reloader import Reloader
from sandbox.player.session import Session
from sandbox.player.versions import ReloadedScene, in_version, read_again
from sandbox.user_scenes import UserCodeError, has_changed, load_scene, sources_of


@dataclass(frozen=True)
class PermissionRequest:
    """A request for permission to run a file. It holds the exact bytes that would be run."""

    source: Source
    needed_by: Path | None = None  # the capture, saved run or lecture; None if it was dropped
    differs: bool = False  # from the file that this was made with


def run_file(source: Source, scenes: Registry) -> AnyScene:
    """The file's scene. The file is not run a second time."""
    return next((s for s in scenes.own() if s.source == source), None) or load_scene(source)


def _paths(sources: list[Source]) -> list[Path]:
    return [source.path for source in sources if source.path]


class SceneFiles:
    """Updates the player's scenes, sessions and lecture when a scene file is saved."""

    def __init__(
        self,
        scenes: Registry,
        sessions: dict[str, Session],
        lecture_controller: LectureController,
        messages: Messages,
        frontend: Frontend,
    ) -> None:
        self._frontend = frontend
        self._scenes = scenes
        self._sessions = sessions
        self._lecture_controller = lecture_controller
        self._messages = messages
        self._reloaders: dict[AnyScene, Reloader[ReloadedScene]] = {}
        self._watched: dict[AnyScene, int] = {}  # the number of each one's files
        self._user_errors: dict[AnyScene, str] = {}  # in each file that is broken
        for scene in scenes.own():
            self._watch(scene)

    def add(self, scene: AnyScene) -> None:
        """It replaces any earlier version of its file."""
        old = self._scenes.setdefault(self._scenes.distinguish(scene), scene)
        if old is scene:
            self._watch(scene)
        else:
            self._take(ReloadedScene(old, scene))
        self._lecture_controller.recheck()

    def broken(self, scene: AnyScene) -> bool:
        return scene in self._user_errors

    def reloading(self, scene: AnyScene) -> bool:
        return scene in self._reloaders and self._reloaders[scene].busy

    def remark(self, scene: AnyScene) -> str:
        """The message to keep on screen while the file is reloading or has an error."""
        if scene.source and self.reloading(scene):
            return f"Reloading {scene.source.name}…"
        return self._user_errors.get(scene, "")

    def dismiss(self, scene: AnyScene) -> None:
        """Its error need no longer be shown."""
        if self._user_errors.pop(scene, None):
            self._messages.say("")

    def tick(self, seconds: float, timeout: float | None) -> None:
        for scene, reloader in list(self._reloaders.items()):
            if len(paths := _paths(sources_of(scene))) > self._watched[scene]:
                self._watched[scene] = len(paths)  # a function has imported another module
                reloader.watch(paths)
            try:
                if version := reloader.poll(seconds, timeout):
                    self._take(version)
            except InputError as error:
                if isinstance(error, UserCodeError):  # it may be in a helper that is new
                    reloader.watch(_paths([*sources_of(scene), *error.helpers]))
                self._user_errors[scene] = f"{error}\nThe previous version keeps running."
                self._messages.report(self._user_errors[scene])

    def close(self) -> None:
        for reloader in self._reloaders.values():
            reloader.cancel()

    def _watch(self, scene: AnyScene) -> None:
        if scene.source and scene.source.path:
            paths = _paths(sources_of(scene))
            self._watched[scene] = len(paths)
            self._reloaders[scene] = Reloader(paths, partial(self._plan, scene))
            self._reloaders[scene].invalidate()  # it may have been saved since it was read

    def _plan(self, scene: AnyScene) -> Callable[[], ReloadedScene] | None:
        self.dismiss(scene)
        if not any(map(has_changed, sources_of(scene))):
            return None
        self._messages.say("")
        recipe = None
        if session := self._sessions.get(scene.name):
            recipe = session.target_recipe()
        return partial(read_again, scene, recipe)

    def _take(self, version: ReloadedScene) -> None:
        """Switch to the new version, or raise an error if it cannot be drawn."""
        old, new, replayed = version
        assert new.source
        self._scenes.distinguish(new)
        if session := self._sessions.get(old.name):
            recipe = in_version(session.target_recipe(), new)
            candidate = Session(recipe)
            candidate.revise(recipe, replayed)
            self._frontend.check_frame(Frame(candidate.showing()))
            session.revise(recipe, replayed)
            self._sessions[new.name] = self._sessions.pop(old.name)
        if old.name != new.name:
            del self._scenes[old.name]
        self._scenes[new.name] = new
        self._user_errors.pop(old, None)
        if reloader := self._reloaders.pop(old, None):
            reloader.cancel()
            del self._watched[old]
        self._watch(new)
        self._lecture_controller.update_scene(old, partial(in_version, scene=new))
        self._messages.forget_user_errors()
        self._messages.report(f"Reloaded {new.source.name}.")
