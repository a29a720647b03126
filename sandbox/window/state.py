"""One window's own state: its widgets, zones and mouse. It needs a surface, not a display."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pygame import Surface

from sandbox.core.commands import Command
from sandbox.core.geometry import Point
from sandbox.devices.pixels import Pixels
from sandbox.frame.buttons import HEIGHT, Button, buttons, demonstration_button
from sandbox.frame.compose import compose, heading, page_on
from sandbox.frame.hints import Hints, Tip, draw_hints
from sandbox.frame.layout import points_to_pixels
from sandbox.frame.menu import Menu
from sandbox.frame.mouse import Mouse
from sandbox.frame.widgets import Row, WidgetState
from sandbox.paint.result import PaintResult
from sandbox.player.frame import Appearance, Frame
from sandbox.player.messages import log
from sandbox.player.page_images import PageImages
from sandbox.player.player import TIMEOUT, Player
from sandbox.player.speaker_info import status
from sandbox.user_scenes import pictures_in_background
from sandbox.window.app import App
from sandbox.window.autosave import Autosave, save_field

HIDE_BAR_AFTER = 2  # seconds after the pointer last moved
TIP_FROM, TIP_UNTIL = 0.4, 8  # seconds for which the pointer has rested on a parameter


class WindowState:
    def __init__(self, app: App, table: Sequence[Row]) -> None:
        self.app = app
        self.widgets = WidgetState(tuple(table))
        self.commands: Mapping[str, Command[Any]] = {
            key: command for row in table for command in row.commands for key in command.keys
        }
        self.mouse = Mouse(self, lambda: app.now)
        self.painted = PaintResult()  # of the picture on screen
        self.size = (1280, 720)  # of that picture
        self.private = PaintResult()  # the bar, lists and messages over it
        self.surface: Surface | None = None  # the picture was painted on this
        self.page_images = PageImages()
        self.pictures = 0  # how many have been painted
        self.console: WindowState | None = None  # if it is open, it shows everything private
        self._session = app.player.session  # the widgets belong to this session
        self._autosave = Autosave()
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

    def set_widgets(self, **changes: Any) -> None:
        self.widgets = replace(self.widgets, **changes)

    def attach_console(self, console: "WindowState") -> None:
        self.console = console
        console.follow()

    def offer(self, menu: Menu) -> None:
        self.widgets = replace(self.widgets, menu=menu.opened())

    def close(self) -> None:
        """Stop any work that was for this window."""
        save_field(self.widgets.typing)

    def close_console(self) -> None:
        if self.console:
            self.console.close()
            self.mouse.cancel()
            self.mouse.leave()
        self.console = None

    def follow(self) -> None:
        """Update the widgets of both windows, if the scene has changed."""
        self.follow_scene()
        if self.console:
            self.console.follow()

    def follow_scene(self) -> None:
        """Another scene has other parameters and zones."""
        if self._session is not self.player.session:
            self._session = self.player.session
            self.widgets = WidgetState(self.widgets.table)
            self.painted = PaintResult()
            self.invalidate()

    def invalidate(self) -> None:
        """The picture on screen has been lost, and must be painted again."""
        self._painted = None

    def tick(self, seconds: float, now: float, timeout: float | None = TIMEOUT) -> None:
        elapsed = now - self.app.now
        self.app.set_time(now)
        with self.player.messages.report_errors():
            self.app.captures.poll()
            if self._can_interrupt() and (result := self.app.publisher.take_result()):
                self.player.ask(result)
                log.info("%s. %s", result.title, result.text)
        field = (self.console or self).widgets.typing
        with self.player.messages.report_errors():
            self._autosave.tick(field, now)
        self.player.tick(seconds, timeout, bool(field), elapsed)
        self.follow()
        self.mouse.hover()
        self._follow_pointer()

    def _can_interrupt(self) -> bool:
        """A prompt must not take keys that are being typed, or cover the audience's picture."""
        widgets = (self.console or self).widgets
        busy = widgets.typing or widgets.menu or self.player.prompt or self.player.look.blank
        return not busy and (bool(self.console) or not self.app.assignment.fullscreen)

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
        if reading != self.widgets.reading:
            self.widgets = replace(self.widgets, reading=reading)

    def paint(self, surface: Surface) -> bool:
        """Paint the frame, capture it, and only then add the bar and messages.

        Returns False, having done nothing, if the surface shows all that already.
        """
        with self.player.messages.report_errors():
            return self._paint(surface)
        return False

    def _paint(self, surface: Surface) -> bool:
        app = self.app
        with pictures_in_background(not self.player.waits):
            frame = self._with_page_image(self.player.frame(), surface.size)
        hints = Hints() if self.console else self._hints()
        if not self.console and _wants_bar(self):
            bar = buttons(frame, bool(self.player.presenter))
            if self.player.presenter:
                adding = self.player.lecture_editor.is_adding
                bar += demonstration_button(frame, adding), Button("Console", "shift+i")
            hints = replace(hints, bar=bar, title=heading(frame))
        picture = frame, self.widgets, hints, surface.size
        if picture == self._painted:
            app.captures.repeat_picture(app.now, self.mouse.pixel)
            if not app.captures.wants_picture(app.now):
                return False
        self._painted = picture
        self.size = surface.size
        self.surface = surface
        self.pictures += 1
        with pictures_in_background(not self.player.waits):
            self._keep(compose(Pixels(surface), frame, self.widgets))
        with self.player.messages.report_errors():
            app.captures.take(Pixels(surface), frame, app.now, self.mouse.pixel)
        if frame.look.blank:
            silent = hints.badge if hints.badge and hints.badge.silent else None
            hints = Hints(badge=silent, prompt=hints.prompt)
        self._draw_hints(surface, frame.look, hints)
        return True

    def _with_page_image(self, frame: Frame, size: tuple[int, int]) -> Frame:
        slide = frame.slide
        if slide and slide.page and frame.screen in ("page", "placing"):
            image = self.page_images.image(slide.page, size, wait=self.player.waits)
            frame = replace(frame, slide=replace(slide, image=image))
        presenter = self.player.presenter
        if presenter and presenter.following and presenter.following.page:
            self.page_images.prefetch(presenter.following.page, size)
        return frame

    def _keep(self, painted: PaintResult) -> None:
        self.painted = painted
        if painted.scroll is not None:
            self.widgets = replace(self.widgets, scroll=painted.scroll)
        for failure in painted.bugs:
            self.player.messages.note(failure)

    def _hints(self) -> Hints:
        player = self.player
        return Hints(
            message=player.message,
            progress=None if player.presenter else player.loading.progress,
            badge=self.app.captures.badge(self.app.now),
            status=status(player, self.app.publisher.status),
            tip=_tip_at(self),
            prompt=player.prompt,
        )

    def _draw_hints(
        self, surface: Surface, look: Appearance, hints: Hints, badge_at: Point = (48, 6)
    ) -> None:
        page = page_on(Pixels(surface), look)
        draw_hints(page, hints, WidgetState() if look.blank else self.widgets, badge_at)
        self.private = page.painted
        surface.set_clip(None)


def _wants_bar(ui: WindowState) -> bool:
    """With the pen or laser, the bar appears only when the mouse is at the top."""
    mouse = ui.mouse
    paging = ui.app.remote == "clicks" and ui.player.presenter and not ui.player.pen.tool
    busy = ui.widgets.menu or ui.widgets.typing or ui.player.overlay == "placing"
    if not mouse.pixel or paging or busy:
        return False
    if any(
        zone.rect.contains_point(mouse.pixel) for zone in ui.private.zones if zone.name == "bar"
    ):
        return True
    if mouse.holding or mouse.rested >= HIDE_BAR_AFTER:
        return False
    top = HEIGHT * points_to_pixels(ui.size, ui.player.look.text_size)
    return not ui.player.pen.tool or mouse.pixel[1] < top


def _tip_at(ui: WindowState) -> Tip | None:
    mouse = ui.mouse
    session = ui.player.session
    if not (session and mouse.pixel and TIP_FROM <= mouse.rested < TIP_UNTIL):
        return None
    if mouse.holding or ui.widgets.menu or ui.widgets.typing or ui.player.pen.tool:
        return None
    rows = (zone for zone in ui.painted.zones if zone.name == "row" and zone.twin is None)
    row = next((zone for zone in rows if zone.rect.contains_point(mouse.pixel)), None)
    specs = session.timeline.params.relevant()
    if not row or row.number >= len(specs):
        return None
    spec = specs[row.number]
    restarts = "" if spec.live else " Changing it restarts the run."
    return Tip(f"{spec.help.rstrip('.')}.{restarts}", (row.rect.x, row.rect.centre[1]))
