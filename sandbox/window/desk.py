"""One window's own state: its controls, zones and mouse. It needs a surface, not a display."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pygame import Surface

from sandbox.core.commands import Command
from sandbox.core.geometry import Point
from sandbox.devices.pixels import Pixels
from sandbox.frame.buttons import HEIGHT, buttons
from sandbox.frame.compose import compose, heading, page_on
from sandbox.frame.controls import Controls, Row
from sandbox.frame.layout import points_to_pixels
from sandbox.frame.menu import Menu
from sandbox.frame.notices import Asides, Tip, draw_asides
from sandbox.paint.ledger import Ledger
from sandbox.player.briefing import status
from sandbox.player.frame import Frame, Look
from sandbox.player.page_images import PageImages
from sandbox.player.player import PATIENCE, Player
from sandbox.window.app import App
from sandbox.window.mouse import Mouse

BAR_STAYS = 2  # seconds after the pointer last moved
TIP_FROM, TIP_UNTIL = 0.4, 8  # seconds of its resting on a parameter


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
        self.private = Ledger()  # of what lies over it, for the lecturer alone
        self.surface: Surface | None = None  # that it was painted on
        self.page_images = PageImages()
        self.pictures = 0  # that have been painted
        self.console: Desk | None = None  # while there is one, it has all that is private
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

    def set_controls(self, **changes: Any) -> None:
        self.controls = replace(self.controls, **changes)

    def attach_console(self, console: "Desk") -> None:
        self.console = console
        console.follow()

    def offer(self, menu: Menu) -> None:
        self.controls = replace(self.controls, menu=menu.opened())

    def close(self) -> None:
        """Stop any work that was for this window."""

    def close_console(self) -> None:
        if self.console:
            self.console.close()
            self.mouse.cancel()
            self.mouse.leave()
        self.console = None

    def follow(self) -> None:
        """Keep up with whatever has changed under the controls and the mouse."""
        self.follow_scene()
        if self.console:
            self.console.follow()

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
        elapsed = now - self.app.now
        self.app.set_time(now)
        with self.player.notices.forgiving():
            self.app.captures.poll()
        typing = bool((self.console or self).controls.typing)
        self.player.tick(seconds, patience, typing, elapsed)
        self.follow()
        self.mouse.hover()
        self._follow_pointer()

    def _follow_pointer(self) -> None:
        pen = self.player.pen
        pixel = self.mouse.pixel
        zone = self.mouse.zone
        spot = None
        reading = None
        if pixel and zone and zone.twin is None:
            x, y = zone.mapping.from_pixel(*pixel)
            if zone.name == "ink" and pen.tool == "laser":
                spot = x, y
            elif zone.name == "chart":
                reading = round(x)
        pen.point_at(spot)
        if reading != self.controls.reading:
            self.controls = replace(self.controls, reading=reading)

    def paint(self, surface: Surface) -> bool:
        """The frame, then its captures, and only then what is for the lecturer alone.

        Returns False, having done nothing, if the surface shows all that already.
        """
        with self.player.notices.forgiving():
            return self._paint(surface)
        return False

    def _paint(self, surface: Surface) -> bool:
        app = self.app
        frame = self._with_page_image(self.player.frame(), surface.size)
        asides = Asides() if self.console else self._asides()
        if not self.console and _wants_bar(self):
            bar = buttons(frame, bool(self.player.presenter))
            asides = replace(asides, bar=bar, title=heading(frame))
        picture = frame, self.controls, asides, surface.size
        if picture == self._painted and not app.captures.wants_picture(app.now):
            return False
        self._painted = picture
        self.size = surface.size
        self.surface = surface
        self.pictures += 1
        self._keep(compose(Pixels(surface), frame, self.controls))
        with self.player.notices.forgiving():
            app.captures.take(Pixels(surface), frame, app.now, self.mouse.pixel)
        if frame.look.blank:
            silent = asides.badge if asides.badge and asides.badge.silent else None
            asides = Asides(badge=silent, prompt=asides.prompt)
        self._draw_asides(surface, frame.look, asides)
        return True

    def _with_page_image(self, frame: Frame, size: tuple[int, int]) -> Frame:
        slide = frame.slide
        if slide and slide.page and frame.screen == "page":
            image = self.page_images.image(slide.page, size, wait=self.player.waits)
            frame = replace(frame, slide=replace(slide, image=image))
        presenter = self.player.presenter
        if presenter and presenter.following and presenter.following.page:
            self.page_images.prefetch(presenter.following.page, size)
        return frame

    def _keep(self, ledger: Ledger) -> None:
        self.ledger = ledger
        if ledger.scroll is not None:
            self.controls = replace(self.controls, scroll=ledger.scroll)
        for fault in ledger.faults:
            self.player.notices.note(fault)

    def _asides(self) -> Asides:
        player = self.player
        return Asides(
            message=player.message,
            progress=None if player.presenter else player.errand.progress,
            badge=self.app.captures.badge(self.app.now),
            status=status(player),
            tip=_tip_at(self),
            prompt=player.prompt,
        )

    def _draw_asides(
        self, surface: Surface, look: Look, asides: Asides, badge_at: Point = (48, 6)
    ) -> None:
        page = page_on(Pixels(surface), look)
        draw_asides(page, asides, Controls() if look.blank else self.controls, badge_at)
        self.private = page.ledger
        surface.set_clip(None)


def _wants_bar(desk: Desk) -> bool:
    """Under a hand that is drawing or pointing, only when it comes to the top."""
    mouse = desk.mouse
    paging = desk.app.remote == "clicks" and desk.player.presenter and not desk.player.pen.tool
    if not mouse.pixel or paging or desk.controls.menu or desk.controls.typing:
        return False
    if any(
        zone.rect.contains_point(mouse.pixel) for zone in desk.private.zones if zone.name == "bar"
    ):
        return True
    if mouse.holding or mouse.rested >= BAR_STAYS:
        return False
    top = HEIGHT * points_to_pixels(desk.size, desk.player.look.text_size)
    return not desk.player.pen.tool or mouse.pixel[1] < top


def _tip_at(desk: Desk) -> Tip | None:
    mouse = desk.mouse
    session = desk.player.session
    if not (session and mouse.pixel and TIP_FROM <= mouse.rested < TIP_UNTIL):
        return None
    if mouse.holding or desk.controls.menu or desk.controls.typing or desk.player.pen.tool:
        return None
    rows = (zone for zone in desk.ledger.zones if zone.name == "row" and zone.twin is None)
    row = next((zone for zone in rows if zone.rect.contains_point(mouse.pixel)), None)
    specs = session.timeline.params.relevant()
    if not row or row.number >= len(specs):
        return None
    spec = specs[row.number]
    restarts = "" if spec.live else " Changing it restarts the run."
    return Tip(f"{spec.help.rstrip('.')}.{restarts}", (row.rect.x, row.rect.centre[1]))
