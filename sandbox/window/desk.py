"""One window's own state: its controls, zones and mouse. It needs a surface, not a display."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pygame import Surface

from sandbox.core.commands import Command
from sandbox.frame.compose import compose, page_on
from sandbox.frame.controls import Controls, Row
from sandbox.frame.notices import Asides, draw_asides
from sandbox.paint.ledger import Ledger
from sandbox.paint.pixels import Pixels
from sandbox.player.player import PATIENCE, Player
from sandbox.window.app import App
from sandbox.window.mouse import Mouse


class Desk:
    def __init__(self, app: App, table: Sequence[Row]) -> None:
        self.app = app
        self.controls = Controls(tuple(table))
        self.commands: Mapping[str, Command[Any]] = {
            key: command for row in table for command in row.commands for key in command.keys
        }
        self.mouse = Mouse(self)
        self.ledger = Ledger()  # of the picture on screen
        self.size = (1280, 720)  # of that picture
        self.fullscreen = False
        self._session = app.player.session  # that the controls are for
        self._painted: object = None  # all that the picture on screen depends on

    @property
    def player(self) -> Player:
        return self.app.player

    @property
    def title(self) -> str:
        player = self.player
        if player.session and player.overlay != "gallery":
            return f"Paper Bag - {player.session.scene.title}"
        if player.presenter and player.overlay != "gallery":
            return f"Paper Bag - {player.presenter.lecture.title}"
        return "Paper Bag - Gallery"

    def perform(self, key: str) -> None:
        self.commands[key].action(self)

    def follow_scene(self) -> None:
        """Another scene has other parameters and zones."""
        if self._session is not self.player.session:
            self._session = self.player.session
            self.controls = Controls(self.controls.table)
            self.ledger = Ledger()
            self.spoil()

    def spoil(self) -> None:
        """The picture on screen has been lost, and must be painted again."""
        self._painted = None

    def tick(self, seconds: float, now: float, patience: float | None = PATIENCE) -> None:
        self.app.now = now
        with self.player.notices.forgiving():
            self.app.captures.poll()
        self.player.tick(seconds, patience, held=bool(self.controls.typing))
        self.follow_scene()
        self.mouse.hover()

    def paint(self, surface: Surface) -> bool:
        """The frame, then its captures, and only then what is for the lecturer alone.

        Returns False, having done nothing, if the surface shows all that already.
        """
        with self.player.notices.forgiving():
            return self._paint(surface)
        return False

    def _paint(self, surface: Surface) -> bool:
        app = self.app
        frame = self.player.frame()
        badge = app.captures.badge(app.now)
        asides = Asides(self.player.notices.shown, self.player.errand.progress, badge)
        picture = frame, self.controls, asides, surface.size
        if picture == self._painted and not app.captures.wants_picture(app.now):
            return False
        self._painted = picture
        self.size = surface.size
        self.ledger = compose(Pixels(surface), frame, self.controls)
        if self.ledger.scroll is not None:
            self.controls = replace(self.controls, scroll=self.ledger.scroll)
        for fault in self.ledger.faults:
            self.player.notices.note(fault)
        with self.player.notices.forgiving():
            app.captures.take(surface, frame, app.now, self.mouse.pixel)
        if not frame.look.blank:
            draw_asides(page_on(Pixels(surface), frame.look), asides)
        surface.set_clip(None)
        return True
