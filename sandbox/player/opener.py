"""Puts a file on screen once it has been read, and asks before any is run."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.core.errors import InputError
from sandbox.core.recipe import Recipe
from sandbox.core.scene import AnyScene
from sandbox.formats.cues import Lecture
from sandbox.player.opening import Incomplete, Opened, Stored, open_file
from sandbox.player.scene_files import Request, run_file

if TYPE_CHECKING:
    from sandbox.player.player import Player


class Opener:
    def __init__(self, player: "Player") -> None:
        self.request: Request | None = None  # that waits for a yes
        self._player = player
        self._incomplete: Incomplete | None = None  # that waits for a file that it needs

    def open(self, path: Path) -> None:
        player = self._player
        current = player.session.scene if player.session else None
        work = partial(open_file, path, player.scenes, current, self._incomplete)
        self._incomplete = None
        player.errand.start(f"Opening {path.name}", work, self._put_on)

    def _put_on(self, opened: Opened) -> None:
        player = self._player
        match opened:
            case Lecture():
                player.present(opened)
            case Stored(recipe, path):
                player.show(recipe)
                if player.drafts:
                    player.drafts.resume(path, recipe)
            case Request():
                self.request = opened
            case Incomplete():
                self._incomplete = opened
                player.notices.report(f"{opened.reason} Drop that file here.")
            case Recipe():
                player.show(opened, player.start_paused)
                player.notices.say(" ".join(opened.scene.remarks(opened.runs[0].params)))

    def allow(self) -> None:
        """Run the file that was asked about."""
        player = self._player
        if not (request := self.request):
            raise InputError("No scene file is waiting to be run. Drop one on the window.")
        self.request = None
        work = partial(run_file, request.source, player.scenes)
        player.errand.start(f"Running {request.source.name}", work, partial(self._admit, request))

    def _admit(self, request: Request, scene: AnyScene) -> None:
        player = self._player
        player.files.add(scene)
        if request.needed_by:
            self.open(request.needed_by)
        else:
            player.switch(scene)
