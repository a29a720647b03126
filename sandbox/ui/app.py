"""The sandbox in use: its scenes, lecture and captures. It needs a surface, not a window."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame
from pygame import Surface

from sandbox.capture.stored import open_stored
from sandbox.core.actions import Change, Edit
from sandbox.core.errors import InputError, describe
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.scene import AnyScene, Export, Registry, Response, Say
from sandbox.core.seeds import fresh_seed
from sandbox.core.view import View
from sandbox.formats.files import read_source
from sandbox.formats.lectures import Lecture, read_lecture
from sandbox.formats.recipes import MissingInputError
from sandbox.ui.captures import Captures
from sandbox.ui.frame.compose import compose, page
from sandbox.ui.frame.notices import draw_badge, draw_notice
from sandbox.ui.opening import is_lecture, is_stored, scene_of
from sandbox.ui.paint.ledger import Ledger
from sandbox.ui.posters import Posters
from sandbox.ui.presenter import Presenter
from sandbox.ui.screen import Screen
from sandbox.ui.seedband import SeedBand
from sandbox.ui.session import Session

PATIENCE = 0.008  # seconds of each frame that the drawing thread waits for steps
log = logging.getLogger("paperbag")


class App:
    def __init__(self, scenes: Registry, screen: Screen, captures: Path) -> None:
        self.scenes, self.screen = scenes, screen
        screen.interactive, screen.posters = True, Posters(scenes)
        screen.overlay, screen.highlighted = "gallery", next(iter(scenes))
        self.captures = Captures(captures, self.report)
        self.sessions: dict[str, Session] = {}
        self.presenter: Presenter | None = None
        self.band: SeedBand | None = None
        self.ledger = Ledger()  # of the last frame
        self.size = (1280, 720)  # of the last frame
        self.now = 0.0
        self.running, self.fullscreen, self.start_paused, self.wants_still = (
            True,
            False,
            False,
            False,
        )
        self.notice, self._notice_ends = "", 0.0
        self.faults: set[str] = set()  # errors that are ours, not the user's
        self._incomplete: Path | None = None  # a capture that is waiting for its input file

    @property
    def title(self) -> str:
        session = self.screen.session
        shown = session.scene.title if session and self.screen.overlay != "gallery" else "Gallery"
        return f"Paper Bag - {shown}"

    def say(self, message: str) -> None:
        self.notice, self._notice_ends = message, self.now + 2 + len(message) / 18

    def report(self, message: str) -> None:
        """Say something that is worth finding in the terminal afterwards."""
        log.info(message)
        self.say(message)

    @contextmanager
    def forgiving(self) -> Iterator[None]:
        """Whatever goes wrong, the window lives on and says so."""
        try:
            yield
        except Exception as error:
            self.say(describe(error))
            self._note(error)

    def _note(self, error: Exception) -> None:
        if not isinstance(error, InputError | OSError) and describe(error) not in self.faults:
            self.faults.add(describe(error))
            log.error("This is a fault in Paper Bag:", exc_info=error)

    # What is on screen

    def switch(self, scene: AnyScene) -> None:
        """To the scene as it was left."""
        if scene.name not in self.sessions:
            self.sessions[scene.name] = Session(
                Recipe((begin(scene, fresh_seed()),)), self.start_paused
            )
        self._bring_on(self.sessions[scene.name])

    def show(self, recipe: Recipe, paused: bool = True) -> Session:
        """The run that was in its scene can be had back by undo."""
        if session := self.sessions.get(recipe.scene.name):
            session.gesture = None
            session.load(recipe, paused)
        else:
            session = self.sessions[recipe.scene.name] = Session(recipe, paused)
        self._bring_on(session)
        return session

    def _bring_on(self, session: Session) -> None:
        screen = self.screen
        if screen.session is not session:
            if screen.session:
                screen.session.set_aside()
            session.take_up()
            screen.session, screen.cursor, screen.scroll = session, "", 0
            self.ledger, self.notice = Ledger(), ""
        self.stop_band()
        screen.overlay, screen.typing, screen.highlighted = None, None, session.scene.name

    def present(self, lecture: Lecture, first: int = 0) -> None:
        self.presenter = Presenter(lecture, self.screen, self.show, first)

    def open(self, path: Path) -> None:
        waiting, self._incomplete = self._incomplete, None
        if is_lecture(path):
            self.present(read_lecture(path, self.scenes))
        elif is_stored(path) or waiting:
            stored = path if is_stored(path) or not waiting else waiting
            try:
                self.show(open_stored(stored, self.scenes, [path]))
            except MissingInputError as error:
                if stored is not path:
                    return self.open(path)  # some other file, dropped for its own sake
                self._incomplete = stored
                self.report(f"{error} Drop that file here.")
        else:
            session = self.screen.session
            scene = scene_of(path, self.scenes, session.scene if session else None)
            run = begin(scene, fresh_seed(), values=scene.dropped(read_source(path)))
            self.show(Recipe((run,)), self.start_paused)
            self.say(" ".join(scene.remarks(run.params)))
        return None

    def respond(self, session: Session, response: Response) -> None:
        """Carry out what a scene asks for."""
        for effect in response if isinstance(response, tuple) else [response]:
            match effect:
                case View():
                    session.look(effect)
                case Edit():
                    session.edit(effect)
                case Change(name, value):
                    session.change(name, value)
                    session.unsaved |= (
                        session.timeline.params.spec(name).kind == "text"
                    )  # a drawing
                case Say(text):
                    self.say(text)
                case Export(text, ""):
                    pygame.scrap.put_text(text)
                case Export(text, suffix):
                    self.report(f"Saved {self.captures.text(session.scene.name, suffix, text)}")

    def stop_band(self) -> None:
        if self.band:
            self.band.close()
        self.band = self.screen.bands = None

    # The loop's two halves

    def tick(self, seconds: float, now: float, patience: float | None = PATIENCE) -> None:
        self.now, screen = now, self.screen
        self.captures.poll()
        if session := screen.session:
            hidden = screen.blank or screen.overlay or screen.typing
            session.tick(0 if hidden else seconds, patience)
            while session.messages:
                self.report(session.messages.pop())
        with self.forgiving():
            if self.presenter:
                self.presenter.tick()
        try:
            screen.bands = self.band.poll() if self.band else None
        except Exception as error:
            self.stop_band()
            self.say(f"The band could not be worked out. {describe(error)}")

    def paint(self, surface: Surface) -> None:
        """The frame, then its captures, and only then what is for the lecturer alone."""
        self.size, self.ledger = surface.size, compose(surface, self.screen)
        for fault in self.ledger.faults:
            self._note(fault)
        with self.forgiving():
            if self.captures.recorder:
                self.captures.recorder.offer(surface, self.now)
            if self.wants_still:
                self.wants_still = False
                self.captures.still(surface, self.screen)
        if not self.screen.blank:
            canvas = page(surface, self.screen, Ledger())
            if self.captures.recorder:
                draw_badge(canvas, self.now - self.captures.recorder.began)
            if self.notice and self.now < self._notice_ends:
                draw_notice(canvas, self.notice)
            surface.set_clip(None)

    def close(self) -> None:
        """Finish the recording, and save whatever was drawn and would be lost."""
        self.stop_band()
        with self.forgiving():
            self.captures.stop_video(self.screen)
        for session in self.sessions.values():
            if session.recover_unsaved():
                try:
                    self.report(f"Saved your edits in {self.captures.save(session)}")
                except Exception as error:
                    self.report(
                        f"The edits in {session.scene.name} were not saved. {describe(error)}"
                    )
        self.captures.settle()
