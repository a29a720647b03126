"""The mouse: each event goes to the zone under it, or during a drag to the one first pressed."""

from dataclasses import replace
from typing import Literal

from sandbox.core.geometry import Point
from sandbox.core.view import Pointer
from sandbox.ui import commands, sliders
from sandbox.ui.app import App
from sandbox.ui.paint.ledger import Zone
from sandbox.ui.session import Session

Kind = Literal["move", "press", "drag", "release", "scroll"]
BUTTONS = {
    "play": commands.pause,
    "preset": commands.next_preset,
    "gallery": commands.gallery,
    "help": commands.help,
    "notes": commands.notes,
    "explain": commands.explain,
    "game": commands.game,
    "close": commands.uncover,
}
ROWS = {
    "next": commands.increase,
    "previous": commands.decrease,
    "type": commands.enter,
    "row": None,
    "slider": None,
}


class Mouse:
    def __init__(self, app: App) -> None:
        self._app = app
        self._grip: tuple[Zone, object] | None = None  # the zone, and what filled the stage
        self._last: Point = (0, 0)
        self._other = False
        self._horizon = 1  # as it was at the press, or dragging to the end would run away

    def _showing(self) -> object:
        screen = self._app.screen
        return screen.overlay or (screen.session and screen.session.showing()[0])

    def press(self, pixel: Point, other: bool) -> None:
        screen = self._app.screen
        if screen.blank or screen.typing:
            screen.blank, screen.typing = False, None
        elif zone := self._app.ledger.zone_at(pixel):
            self._grip, self._other, self._last = (zone, self._showing()), other, pixel
            self._send("press", zone, pixel)

    def move(self, pixel: Point) -> None:
        session = self._app.screen.session
        if zone := self._gripped():
            self._send("drag", zone, pixel)
        elif (
            (zone := self._app.ledger.zone_at(pixel)) and zone.name == "scene" and zone.twin is None
        ):
            self._app.screen.highlighted = list(self._app.scenes)[zone.number]
        if session:
            hover = self._pointer("move", zone, pixel) if zone and zone.twin is not None else None
            session.view = replace(session.view, hover=hover)
        self._last = pixel

    def release(self, pixel: Point) -> None:
        zone, self._grip = self._gripped(), None
        if zone:
            self._send("release", zone, pixel)

    def scroll(self, notches: float) -> None:
        if zone := self._app.ledger.zone_at(self._last):
            self._send("scroll", zone, self._last, max(-5, min(notches, 5)))

    def _gripped(self) -> Zone | None:
        return self._grip[0] if self._grip and self._grip[1] is self._showing() else None

    def _pointer(self, kind: Kind, zone: Zone, pixel: Point, notches: float = 0) -> Pointer:
        (x, y), last = zone.mapping.from_pixel(*pixel), zone.mapping.from_pixel(*self._last)
        other = self._other and kind in ("press", "drag", "release")
        return Pointer(
            kind, zone.name, x, y, zone.number, last, other, notches, zone.box, zone.point
        )

    def _send(self, kind: Kind, zone: Zone, pixel: Point, notches: float = 0) -> None:
        app, session = self._app, self._app.screen.session
        pointer = self._pointer(kind, zone, pixel, notches)
        if zone.twin is None and kind == "press" and zone.name in BUTTONS:
            BUTTONS[zone.name](app)
        elif zone.twin is None and kind == "press" and zone.name == "scene":
            app.switch(list(app.scenes.values())[zone.number])
        elif session and zone.twin is None:
            self._control(session, pointer)
        elif (
            session
            and session.begun
            and zone.twin is not None
            and zone.twin < len(session.timelines)
        ):
            if kind == "press":
                session.selected = zone.twin
            picture, view = session.showing()
            app.respond(
                session, picture.pointer(pointer, session.timelines[zone.twin].moment(), view)
            )

    def _control(self, session: Session, pointer: Pointer) -> None:
        app, screen, name, index = self._app, self._app.screen, pointer.zone, pointer.index
        specs = session.timeline.params.relevant()
        if pointer.kind == "scroll" and name in (*ROWS, "panel", "more"):
            screen.scroll, screen.cursor = screen.scroll - round(pointer.notches), ""
        elif pointer.kind == "press":
            self._horizon = session.horizon
            if name in ROWS and index < len(specs):
                screen.cursor = specs[index].name
                if command := ROWS[name]:
                    command(app)
            elif name == "more":
                screen.scroll, screen.cursor = screen.scroll + 3 * index, ""
            elif name == "stage":
                session.explain(index)
            elif name == "twin":
                session.selected = min(index, len(session.timelines) - 1)
            elif name == "speed":
                session.clock.shift(-1 if pointer.other else 1)
        if pointer.kind in ("press", "drag") and name == "timeline":
            session.paused = True
            session.seek(round(min(1, pointer.x) * self._horizon))
        elif pointer.kind in ("press", "drag") and name == "slider":
            for spec in specs:
                if spec.name == screen.cursor and spec.numeric:
                    session.change(spec.name, sliders.value_at(spec, pointer.x))
