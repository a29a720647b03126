"""The real windows, kept as the desks and the seating want them."""

from typing import NamedTuple

import pygame

from sandbox.window.desk import Desk
from sandbox.window.display import centred_on, open_window, usual_size
from sandbox.window.events import Events

POINTER_RESTS = 3  # seconds, after which a full screen hides it
SETTLES = 1  # seconds that the desktop may take to move a window, or to take in a display
DISPLAY_EVENT = 0x150  # SDL's, for a display plugged in or out, which pygame has no name for


class Seat(NamedTuple):
    display: int
    fullscreen: bool


class Screen:
    def __init__(self, desk: Desk, window: pygame.Window, display: int = 0) -> None:
        self.desk = desk
        self.window = window
        self.seat = Seat(display, False)
        self._found = display  # where the desktop last said that it is
        self._moved = desk.app.now

    @property
    def elsewhere(self) -> int | None:
        """The display that it is on, if someone else has put it there."""
        settled = self.desk.app.now - self._moved > SETTLES
        return self._found if settled and self._found != self.seat.display else None

    def find_on(self, display: int) -> None:
        self._found = display
        self._moved = self.desk.app.now

    @property
    def density(self) -> float:
        """The pixels in one of the window's units, which differ on dense screens."""
        return self.window.get_surface().width / self.window.size[0]

    def take(self, seat: Seat) -> None:
        """It is moved only when its display changes, so it stays wherever it has been dragged."""
        if seat == self.seat:
            return
        if self.seat.fullscreen:
            self.window.set_windowed()
        if seat.display != self.seat.display:
            self.window.size = min(self.window.size, usual_size(seat.display))
            self.window.position = centred_on(seat.display)
        if seat.fullscreen:
            self.window.set_fullscreen(desktop=True)
        self.seat = seat
        self.find_on(seat.display)
        self.desk.spoil()

    def show(self) -> bool:
        """Whether there was anything new to show."""
        if self.window.title != self.desk.title:
            self.window.title = self.desk.title
        painted = self.desk.paint(self.window.get_surface())
        if painted:
            self.window.flip()
        return painted


class Screens:
    """The audience's, and the console's while there is one."""

    def __init__(self, desk: Desk, window: pygame.Window) -> None:
        self.desk = desk
        self.audience = Screen(desk, window, desk.app.seating.display or 0)
        self.console: Screen | None = None
        self._events = Events(desk)
        self._recount: float | None = None  # when, after a display has come or gone
        desk.app.seating.count_displays(pygame.display.get_num_displays())

    def handle(self, event: pygame.Event, typed: str) -> None:
        if event.type == DISPLAY_EVENT:
            self._recount = self.desk.app.now + SETTLES
        window = getattr(event, "window", None)
        if window is self.audience.window and event.type == pygame.WINDOWDISPLAYCHANGED:
            self.audience.find_on(event.display_index)
        elif self.console and window is self.console.window:
            self._events.handle(event, typed, self.console.density, self.console.desk)
        elif window is self.audience.window or event.type != pygame.WINDOWCLOSE:
            self._events.handle(event, typed, self.audience.density)

    def show(self) -> bool:
        """Whether the audience's picture has changed."""
        with self.desk.player.notices.forgiving():
            self._arrange()
        self._show_pointer()
        painted = self.audience.show()
        if self.console:
            self.console.show()
        return painted

    def _count_displays(self) -> None:
        self.desk.app.seating.count_displays(pygame.display.get_num_displays())
        self._recount = None
        for screen in filter(None, (self.audience, self.console)):
            screen.seat = screen.seat._replace(display=-1)  # the desktop may have put it anywhere

    def _arrange(self) -> None:
        seating = self.desk.app.seating
        if self._recount is None:
            self._follow_audience()
        elif self.desk.app.now >= self._recount:
            self._count_displays()
        else:
            return
        wanted = self.desk.app.has_console
        if self.console and not wanted:
            self.desk.close_console()
            self.console.window.destroy()
            self.console = None
        self.audience.take(Seat(seating.audience_display(wanted), seating.fills_display(wanted)))
        if wanted and not self.console:
            self._open_console()
        if self.console:
            self.console.take(Seat(seating.console_display(), False))

    def _follow_audience(self) -> None:
        """A window is moved by being dragged, and a full screen by losing its display."""
        seating = self.desk.app.seating
        audience = self.audience
        display = audience.elsewhere
        if display is None or seating.lost:
            return
        if audience.seat.fullscreen:
            seating.lose_display()
            self.desk.player.notices.report("The projector has gone. Shift+F goes back to it.")
        elif not self.console:
            seating.move_audience(display or None)
            audience.seat = Seat(display, False)

    def _open_console(self) -> None:
        from sandbox.window.console import TITLE, Console

        display = self.desk.app.seating.console_display()
        window = open_window(TITLE, None, display)
        console = Console(self.desk)
        self.desk.attach_console(console)
        self.console = Screen(console, window, display)

    def _show_pointer(self) -> None:
        desk = self.desk
        resting = self.audience.seat.fullscreen and desk.mouse.rested > POINTER_RESTS
        lasing = desk.player.pen.spot is not None
        visible = bool(self.console) or not (resting or lasing)
        if pygame.mouse.get_visible() != visible:
            pygame.mouse.set_visible(visible)
