"""The player in a browser's worker. Each frame, `assets/web/worker.js` calls `Engine.frame`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from sandbox.core.errors import describe
from sandbox.core.registry import Registry
from sandbox.core.run import AnyRun
from sandbox.core.scene import Export
from sandbox.core.tasks import inline_tasks
from sandbox.formats.cues import Lecture, Question
from sandbox.paint.page import Page
from sandbox.paint.theme import THEMES
from sandbox.player.frame import Appearance, Bands, Frame, ShownScene
from sandbox.player.frontend import Frontend
from sandbox.player.player import Player
from sandbox.player.session import Session
from sandbox.player.site_links import moment_fragment
from sandbox.web.commands import COMMANDS
from sandbox.web.device import BrowserDevice, TextWidth, measure_with
from sandbox.web.pictures import NarrowPage, draw_metrics, draw_scene
from sandbox.web.published import Published
from sandbox.web.saved_runs import portable_run
from sandbox.web.status import scene_status, source_status
from sandbox.web.touch import Touch

Json = dict[str, Any]

STATUS_INTERVAL = 0.12  # seconds between updates of the chart and the words, while a run plays


class Engine(Frontend):
    def __init__(self, scenes: Registry, published: str, text_width: TextWidth) -> None:
        self._published = Published(Path(published), scenes)
        self._player = Player(scenes, Appearance(), frontend=self)
        self._touch = Touch(self._player)
        self._device = BrowserDevice(measure_with(text_width))
        self._sizes: dict[str, tuple[int, int, float]] = {}  # width, height and scale
        self._visit = 0  # how many addresses the page has opened
        self._on_screen: Frame | None = None
        self._since_status = 0.0
        self._wants_save = False
        self._average: tuple[tuple[AnyRun, ...], Bands] | None = None  # with its runs
        self._reply: Json = {}

    def frame(self, requests: str, seconds: float) -> tuple[str, bytes]:
        """Carry out the page's requests, let time pass, and return what to show.

        The reply says `busy` if another frame is wanted without a further request.
        """
        self._reply = {}
        commands = json.loads(requests)
        with inline_tasks():
            for name, *arguments in commands:
                with self._player.messages.report_errors():
                    self._carry_out(name, arguments)
            self._player.tick(seconds)
            if session := self._player.session:
                with self._player.messages.report_errors():
                    self._show(session, seconds, any(name != "pointer" for name, *_ in commands))
        if message := self._player.messages.shown:
            self._reply["message"] = message
            self._player.messages.say("")
        calls, buffer = self._device.take()
        reply = self._reply | {"visit": self._visit, "calls": calls}
        return json.dumps(reply, default=np.generic.item), buffer

    def export(self, export: Export) -> None:
        self._download(export.suffix or ".txt", export.text)

    def _carry_out(self, name: str, arguments: list[Any]) -> None:
        player = self._player
        match name:
            case "open":
                self._open(*arguments)
            case "size":
                canvas, width, height, scale = arguments
                self._sizes[canvas] = width, height, scale
                self._on_screen = None
            case "theme":
                player.set_appearance(theme=arguments[0])
            case "pointer":
                self._touch.handle(*arguments)
            case "save":
                self._wants_save = True
            case "run":
                if player.presenter and player.presenter.phase == "asking":
                    player.presenter.start()
            case _ if player.session:
                self._touch.mouse.cancel()
                COMMANDS[name](player, player.session, *arguments)

    def _open(self, visit: int, address: str, plays: bool) -> None:
        """An empty address is a page with no scene. Unless it `plays`, a run waits for "run"."""
        player = self._player
        self._visit = visit
        self._on_screen = None
        self._wants_save = False
        self._average = None
        self._touch.mouse.cancel()
        self._device.forget_backdrops()
        player.show_session(None)
        if not address:
            return
        try:
            cue = self._published.read_address(address)
        except Exception as error:
            self._reply["refusal"] = describe(error)
            return
        if cue.recipe and address.isdecimal() and (bands := self._published.bands(int(address))):
            self._average = cue.recipe.runs, bands
        if not plays:
            cue = replace(cue, question=Question((), None))
        session = player.present(Lecture("", (cue,))).session
        if session and plays and not address.isdecimal() and "?" not in address:
            session.playback.play()

    def _show(self, session: Session, seconds: float, has_request: bool) -> None:
        frame = self._player.frame()
        showing = frame.showing
        assert showing
        if self._average and self._average[0] == showing.runs:
            frame = replace(frame, bands=self._average[1])
        changed = frame != self._on_screen
        if changed and (page := self._page("viewport")):
            if frame.look.main_view == "chart":
                draw_metrics(page, showing, frame.bands)
            else:
                draw_scene(page, showing)
            self._touch.painted = page.painted
            for bug in page.painted.bugs:
                self._player.messages.note(bug)
        self._on_screen = frame
        settled = session.playback.arrived or bool(showing.failure)
        busy = changed or showing.can_pause or not settled
        if self._wants_save and settled:
            self._wants_save = False
            self._download(".json", portable_run(session.recipe(), with_files=True))
        self._since_status += seconds
        if has_request or not busy or self._since_status >= STATUS_INTERVAL:
            self._since_status = 0
            self._reply["status"] = self._status(session, frame, showing)
            if page := self._page("chart"):
                draw_metrics(page, showing, frame.bands)
        self._reply["busy"] = busy and not (showing.failure and not changed)

    def _status(self, session: Session, frame: Frame, showing: ShownScene) -> Json:
        presenter = self._player.presenter
        errors = [showing.failure, *map(describe, self._touch.painted.bugs)]
        address = (
            None if showing.moving else moment_fragment(session.target_recipe(), frame.look) or ""
        )
        return scene_status(showing, bool(frame.bands)) | {
            "address": address,
            "source": source_status(frame.source) if frame.source else None,
            "showsChart": frame.look.main_view == "chart",
            "revealed": bool(presenter and presenter.revealed),
            "takesTouch": bool(self._touch.painted.zones),
            "failure": next(filter(None, errors), ""),
        }

    def _page(self, canvas: str) -> Page | None:
        """Returns None while that canvas is hidden."""
        width, height, scale = self._sizes.get(canvas, (0, 0, 1))
        if not (width and height):
            return None
        self._device.begin(canvas, (width, height))
        session = self._player.session
        # A game's board needs the full width.
        kind = Page if session and session.view.moves is not None else NarrowPage
        return kind.on(self._device, THEMES[self._player.look.theme], scale)

    def _download(self, suffix: str, text: str) -> None:
        if session := self._player.session:
            self._reply["download"] = {"name": session.scene.name + suffix, "text": text}
