"""Opens, moves and paints the real windows, as the DisplayAssignment asks."""

from typing import NamedTuple

import pygame

from sandbox.devices.memory import release_free_memory
from sandbox.window.display import centred_on, open_window, usual_size
from sandbox.window.events import Events
from sandbox.window.state import WindowState

HIDE_POINTER_AFTER = 3  # seconds, after which a full screen hides it
SETTLING_TIME = 1  # seconds that the desktop may take to move a window, or to notice a display
TIDY_EVERY = 5  # seconds between releases of free memory, while nothing moves
DISPLAY_EVENT = 0x150  # SDL's, for a display plugged in or out, which pygame has no name for


class Placement(NamedTuple):
    display: int
    fullscreen: bool


class Screen:
    def __init__(self, ui: WindowState, window: pygame.Window, display: int = 0) -> None:
        self.ui = ui
        self.window = window
        self.placement = Placement(display, False)
        self._found = display  # where the desktop last said that it is
        self._moved = ui.app.now

    @property
    def elsewhere(self) -> int | None:
        """The display that it is on, if the user or the desktop has moved it there."""
        settled = self.ui.app.now - self._moved > SETTLING_TIME
        return self._found if settled and self._found != self.placement.display else None

    def find_on(self, display: int) -> None:
        self._found = display
        self._moved = self.ui.app.now

    @property
    def density(self) -> float:
        """The pixels in one of the window's units, which differ on dense screens."""
        return self.window.get_surface().width / self.window.size[0]

    def take(self, placement: Placement) -> None:
        """It is moved only when its display changes, so it stays wherever it has been dragged."""
        if placement == self.placement:
            return
        if self.placement.fullscreen:
            self.window.set_windowed()
        if placement.display != self.placement.display:
            self.window.size = min(self.window.size, usual_size(placement.display))
            self.window.position = centred_on(placement.display)
        if placement.fullscreen:
            self.window.set_fullscreen(desktop=True)
        self.placement = placement
        self.find_on(placement.display)
        self.ui.invalidate()

    def show(self) -> bool:
        """Whether there was anything new to show."""
        if self.window.title != self.ui.title:
            self.window.title = self.ui.title
        painted = self.ui.paint(self.window.get_surface())
        if painted:
            self.window.flip()
        return painted


class Screens:
    """The audience's window, and the console's window if it is open."""

    def __init__(self, ui: WindowState, window: pygame.Window) -> None:
        self.ui = ui
        self.audience = Screen(ui, window, ui.app.assignment.display or 0)
        self.console: Screen | None = None
        self._events = Events(ui)
        self._tidied = ui.app.now
        self._recount: float | None = None  # when to count the displays again
        ui.app.assignment.count_displays(pygame.display.get_num_displays())

    def handle(self, event: pygame.Event, typed: str) -> None:
        if event.type == DISPLAY_EVENT:
            self._recount = self.ui.app.now + SETTLING_TIME
        window = getattr(event, "window", None)
        if window is self.audience.window and event.type == pygame.WINDOWDISPLAYCHANGED:
            self.audience.find_on(event.display_index)
        elif self.console and window is self.console.window:
            self._events.handle(event, typed, self.console.density, self.console.ui)
        elif window is self.audience.window or event.type != pygame.WINDOWCLOSE:
            self._events.handle(event, typed, self.audience.density)

    def show(self) -> bool:
        """Whether the audience's picture has changed."""
        with self.ui.player.messages.report_errors():
            self._arrange()
        self._show_pointer()
        painted = self.audience.show()
        if self.console:
            self.console.show()
        if not painted and self.ui.app.now > self._tidied + TIDY_EVERY:
            self._tidied = self.ui.app.now
            release_free_memory()
        return painted

    def _count_displays(self) -> None:
        self.ui.app.assignment.count_displays(pygame.display.get_num_displays())
        self._recount = None
        for screen in filter(None, (self.audience, self.console)):
            # The desktop may have put it anywhere.
            screen.placement = screen.placement._replace(display=-1)

    def _arrange(self) -> None:
        assignment = self.ui.app.assignment
        if self._recount is None:
            self._follow_audience()
        elif self.ui.app.now >= self._recount:
            self._count_displays()
        else:
            return
        wanted = self.ui.app.has_console
        if self.console and not wanted:
            self.ui.close_console()
            self.console.window.destroy()
            self.console = None
        self.audience.take(
            Placement(assignment.audience_display(wanted), assignment.fills_display(wanted))
        )
        if wanted and not self.console:
            self._open_console()
        if self.console:
            self.console.take(Placement(assignment.console_display(), False))

    def _follow_audience(self) -> None:
        """A window is moved by being dragged, and a full screen by losing its display."""
        assignment = self.ui.app.assignment
        audience = self.audience
        display = audience.elsewhere
        if display is None or assignment.lost:
            return
        if audience.placement.fullscreen:
            assignment.lose_display()
            self.ui.player.messages.report(
                "The projector was disconnected. Press Shift+F to go back to it."
            )
        elif not self.console:
            assignment.move_audience(display or None)
            audience.placement = Placement(display, False)

    def _open_console(self) -> None:
        from sandbox.window.console import TITLE, Console

        display = self.ui.app.assignment.console_display()
        window = open_window(TITLE, None, display)
        console = Console(self.ui)
        self.ui.attach_console(console)
        self.console = Screen(console, window, display)

    def _show_pointer(self) -> None:
        ui = self.ui
        resting = self.audience.placement.fullscreen and ui.mouse.rested > HIDE_POINTER_AFTER
        shows_laser = ui.player.pen.spot is not None
        visible = bool(self.console) or not (resting or shows_laser)
        if pygame.mouse.get_visible() != visible:
            pygame.mouse.set_visible(visible)
