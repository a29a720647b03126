"""Puts a file on screen once it has been read, and asks before any is run."""

from functools import partial
from pathlib import Path
from typing import Protocol

from sandbox.core.recipe import Recipe
from sandbox.core.registry import Registry
from sandbox.core.scene import AnyScene
from sandbox.formats.cues import Lecture
from sandbox.formats.lectures import read_lecture
from sandbox.player.drafts import Drafts
from sandbox.player.loading import LoadingTask
from sandbox.player.messages import Messages
from sandbox.player.opening import DoubleWidth, IncompleteRun, Opened, StoredRun, open_file
from sandbox.player.prompt import YES, Option, Prompt
from sandbox.player.scene_files import PermissionRequest, SceneFiles, run_file
from sandbox.player.session import Session


class PlayerForOpener(Protocol):
    """What an opener needs from the player."""

    scenes: Registry
    session: Session | None
    start_paused: bool
    messages: Messages
    loading: LoadingTask
    drafts: Drafts | None
    files: SceneFiles

    def ask(self, prompt: Prompt) -> None: ...

    def present(self, lecture: Lecture, first: int = 0) -> object: ...

    def show(self, recipe: Recipe, paused: bool = True) -> object: ...

    def switch(self, scene: AnyScene) -> None: ...


class Opener:
    def __init__(self, player: PlayerForOpener) -> None:
        self._player = player
        self._incomplete: IncompleteRun | None = None  # that waits for a file that it needs

    def open(self, path: Path) -> None:
        player = self._player
        current = player.session.scene if player.session else None
        work = partial(open_file, path, player.scenes, current, self._incomplete)
        self._incomplete = None
        player.loading.start(f"Opening {path.name}", work, self._put_on)

    def ask_notes_side(self, path: Path, first: int = 1) -> None:
        """No page of the deck is shown until the lecturer has answered."""

        def option(label: str, key: str, side: str) -> Option:
            return Option(label, key, partial(self._open_lecture, path, first, side))

        text = (
            f"The pages of {path.name} are twice as wide as slides. "
            "The class will not see the half that holds your notes."
        )
        options = option("On the right", "r", "right"), option("On the left", "l", "left")
        no_notes = option("No notes", "n", "none")
        self._player.ask(Prompt("Where are your notes?", text, (*options, no_notes)))

    def _open_lecture(self, path: Path, first: int, notes_side: str) -> None:
        player = self._player

        def present(lecture: Lecture) -> None:
            player.present(lecture, min(first, len(lecture.cues)) - 1)

        work = partial(read_lecture, path, player.scenes, first, notes_side, quick=True)
        player.loading.start(f"Opening {path.name}", work, present)

    def _put_on(self, opened: Opened) -> None:
        player = self._player
        match opened:
            case Lecture():
                player.present(opened)
            case StoredRun(recipe, path):
                player.show(recipe)
                if player.drafts:
                    player.drafts.resume(path, recipe)
            case PermissionRequest():
                player.ask(self._may_it_run(opened))
            case DoubleWidth(path):
                self.ask_notes_side(path)
            case IncompleteRun():
                self._incomplete = opened
                player.messages.report(f"{opened.reason} Drop that file here.")
            case Recipe():
                player.show(opened, player.start_paused)
                player.messages.say(" ".join(opened.scene.remarks(opened.runs[0].params)))

    def _may_it_run(self, request: PermissionRequest) -> Prompt:
        lines = ["It is a Python program, so it can read or change your files."]
        lines.append("Run it only if you trust it.")
        if request.needed_by:
            lines.insert(0, f"{request.needed_by.name} needs this scene file.")
        if request.differs:
            lines.append("The file has changed since then: its SHA-256 is different.")
        run = Option("Run it", YES, partial(self._allow, request))
        title = f"Run {request.source.name}?"
        return Prompt(title, "\n".join(lines), (run,), "Do not run it", request.differs)

    def _allow(self, request: PermissionRequest) -> None:
        player = self._player
        work = partial(run_file, request.source, player.scenes)
        player.loading.start(f"Running {request.source.name}", work, partial(self._admit, request))

    def _admit(self, request: PermissionRequest, scene: AnyScene) -> None:
        player = self._player
        player.files.add(scene)
        if request.needed_by:
            self.open(request.needed_by)
        else:
            player.switch(scene)
