"""Every scene in use, the lecture and the overlays. It makes the Frames."""

from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any

from sandbox.core.errors import describe
from sandbox.core.recipe import Recipe
from sandbox.core.registry import Registry
from sandbox.core.run import begin
from sandbox.core.scene import AnyScene
from sandbox.core.seeds import fresh_seed
from sandbox.formats.cues import Cue, Lecture
from sandbox.formats.lectures import built_in
from sandbox.player.drafts import Drafts
from sandbox.player.editor import Editor
from sandbox.player.frame import Appearance, Frame, Gallery, Overlay, Slide
from sandbox.player.frontend import Frontend
from sandbox.player.lecture_controller import LectureController
from sandbox.player.lecture_editor import LectureEditor
from sandbox.player.loading import LoadingTask
from sandbox.player.messages import Messages
from sandbox.player.opener import Opener
from sandbox.player.pen import CueInk, Pen
from sandbox.player.presenter import Presenter
from sandbox.player.prompt import Prompt
from sandbox.player.random_search_runner import RandomSearchRunner
from sandbox.player.scene_files import SceneFiles
from sandbox.player.seed_average import SeedAverager
from sandbox.player.session import Session
from sandbox.player.source_browser import SourceBrowser
from sandbox.player.thumbnails import Thumbnails

TIMEOUT = 0.008  # seconds of each frame that the drawing thread waits for steps
RECENT_LECTURES = 3  # in the gallery


class Player:
    """Others may read its fields, but change them only through its methods."""

    def __init__(
        self,
        scenes: Registry,
        look: Appearance,
        drafts: Path | None = None,
        frontend: Frontend | None = None,
        *,
        start_paused: bool = False,
    ) -> None:
        """Work made by hand is kept in the folder `drafts`."""
        frontend = frontend or Frontend()
        self.scenes = scenes.including()
        self.look = look
        self.overlay: Overlay | None = "gallery"
        self.highlighted = next(iter(scenes), "")  # in the gallery
        self.start_paused = start_paused
        self.sessions: dict[str, Session] = {}
        self.session: Session | None = None
        self.band: SeedAverager | None = None
        self.prompt: Prompt | None = None
        self.messages = Messages()
        self.loading = LoadingTask()
        self.pen = Pen()
        self.lecture_controller = LectureController(
            self, frontend, self.scenes, self.messages, self.pen, drafts
        )
        self.lecture_editor = LectureEditor(
            self.lecture_controller, frontend, self.scenes, self.messages, drafts
        )
        self.recent_lectures = self.lecture_controller.recent_lectures
        self._built_in_lectures = tuple(built_in().values())
        self._offered_lectures: tuple[Path, ...] = ()
        self.drafts = Drafts(drafts, self.messages.report) if drafts else None
        self.editor = Editor(self.messages, self.loading, self.drafts, frontend)
        self.opener = Opener(self)
        self.files = SceneFiles(
            self.scenes, self.sessions, self.lecture_controller, self.messages, frontend
        )
        self.source_browser = SourceBrowser()
        self._timeout: float | None = None  # of the latest tick
        self._address = ""  # that the QR code was last shown for
        self._thumbnails = Thumbnails()
        self._random_search = RandomSearchRunner()
        self._cue_look = look  # as it was when the lecturer left the cue

    @property
    def presenter(self) -> Presenter | None:
        return self.lecture_controller.presenter

    @property
    def lectures(self) -> tuple[Path, ...]:
        """Those that the gallery offers."""
        return *self._built_in_lectures, *self._own_lectures

    @property
    def _own_lectures(self) -> tuple[Path, ...]:
        recent = self.recent_lectures.paths[:RECENT_LECTURES]
        return tuple(dict.fromkeys([*self._offered_lectures, *recent]))

    @property
    def ink_area(self) -> Hashable:
        """What the ink on screen belongs to."""
        presenter = self.presenter
        if presenter and presenter.here and not self.overlay:
            on_page = bool(presenter.cue.page) and (self.look.clean or not self.session)
            return CueInk(presenter.lecture.slide_start(presenter.index), on_page)
        return self.overlay, self.session and self.session.scene.name

    @property
    def waits(self) -> bool:
        """Whether time is being counted and not measured, so that slow work is waited for."""
        return self._timeout is None

    @property
    def message(self) -> str:
        """The latest message or, after it, any error in the file of the scene on screen."""
        return self.messages.shown or (
            self.files.remark(self.session.scene) if self.session else ""
        )

    def frame(self) -> Frame:
        showing = self.session.showing() if self.session else None
        if showing and not (self.waits or self.band):
            showing = self._random_search.with_guesses(showing, self.look.main_view == "chart")
        source = None
        if showing and self.look.main_view == "source":
            source = self.source_browser.excerpt(showing, self._timeout)
        gallery = None
        if self.overlay == "gallery":
            scenes = tuple(self.scenes.values())
            thumbnails = tuple(map(self._thumbnails.moment, scenes))
            gallery = Gallery(
                scenes,
                thumbnails,
                self.highlighted,
                self._built_in_lectures,
                self._own_lectures,
                has_drafts=bool(self.drafts and self.drafts.has_recovered),
                has_digits=not self.presenter,
            )
        return Frame(
            showing=showing,
            look=self.look,
            overlay=self.overlay,
            gallery=gallery,
            slide=self._slide(),
            bands=self.band.bands if self.band else None,
            ink=self.pen.ink(self.ink_area),
            source=source,
            address=self._address if self.overlay == "address" else "",
        )

    def _slide(self) -> Slide | None:
        if self.presenter and self.overlay == "placing":
            return Slide("", "", "", page=self.presenter.cue.page)
        return self.presenter.slide() if self.presenter else None

    def tick(
        self,
        seconds: float,
        timeout: float | None = TIMEOUT,
        held: bool = False,
        elapsed: float = 0,
    ) -> None:
        """Let time pass, though not for a run that is `held` or hidden.

        `elapsed` is the time on the wall, for the lecture's clock.
        """
        self._timeout = timeout
        self.messages.tick(seconds)
        with self.messages.report_errors():
            self.files.tick(seconds, timeout)
        with self.messages.report_errors():
            self.loading.tick(seconds, timeout)
        if self.highlighted not in self.scenes and self.scenes:  # a save has renamed it
            self.highlighted = list(self.scenes)[-1]
        if self.drafts:
            self.drafts.tick(seconds)
        if (session := self.session) and not self.files.reloading(session.scene):
            with self.messages.report_errors():
                session.tick(0 if held or self.look.blank or self.overlay else seconds, timeout)
            if session.playback.failure:
                self.messages.note(session.playback.failure)
            while session.messages:
                self.messages.report(session.messages.pop(0))
        with self.messages.report_errors():
            old = self.lecture_controller.tick(seconds, elapsed, timeout)
            if old and (prompt := self.lecture_editor.offer_to_follow_pages(old)):
                self.ask(prompt)
        self._poll_band()

    def close(self) -> None:
        self.stop_band()
        self._random_search.close()
        self.loading.cancel()
        self.files.close()
        self.lecture_controller.close()
        self._close_source_browser()
        if self.session:
            self.session.playback.set_aside()
        if self.drafts:
            self.drafts.close()

    def _close_source_browser(self) -> None:
        self.source_browser.close()
        self.source_browser = SourceBrowser()

    def ask(self, prompt: Prompt) -> None:
        self.prompt = prompt

    def answer(self, key: str) -> None:
        """Any key that is not an option's dismisses the prompt."""
        options = self.prompt.options if self.prompt else ()
        self.prompt = None
        for option in options:
            if option.key == key:
                option.action()

    # What is on screen

    def switch(self, scene: AnyScene) -> None:
        """Switch to a scene, as it was left."""
        if scene.name in self.sessions:
            self.show_session(self.sessions[scene.name])
        else:
            self.show(Recipe((begin(scene, fresh_seed()),)), self.start_paused)

    def show(self, recipe: Recipe, paused: bool = True) -> Session:
        """Show a recipe. Undo brings back the scene's earlier run."""
        if session := self.sessions.get(recipe.scene.name):
            session.load(recipe, paused)
        else:
            session = self.sessions[recipe.scene.name] = Session(recipe, paused)
        self.stop_band()
        self.show_session(session)
        return session

    def show_session(self, session: Session | None) -> None:
        """Put a session on screen. A slide has none."""
        if self.session is not session:
            self.stop_band()
            self._carry_look(session)
            if self.session:
                self.session.set_aside()
                self.messages.say("")
            if session:
                session.take_up()
                self.highlighted = session.scene.name
            self.session = session
        self.overlay = None

    def _carry_look(self, coming: Session | None) -> None:
        """A cue keeps its own appearance while another scene is shown."""
        presenter = self.presenter
        if presenter and presenter.here:
            self._cue_look = self.look
            self.look = replace(self.look, clean=False)
        if presenter and presenter.session is coming:
            self.look = replace(
                self.look, clean=self._cue_look.clean, main_view=self._cue_look.main_view
            )
        else:
            self.look = replace(self.look, main_view="scene")

    def set_appearance(self, **changes: Any) -> None:
        self.look = replace(self.look, **changes)

    def show_all_parameters(self) -> None:
        if self.presenter:
            self.presenter.show_all_parameters()

    def highlight(self, name: str) -> None:
        self.highlighted = name

    def uncover(self) -> None:
        self.overlay = None if self.session or self.presenter else "gallery"

    def toggle_overlay(self, overlay: Overlay) -> None:
        if self.overlay == overlay:
            self.uncover()
        else:
            self.overlay = overlay

    def show_address(self, address: str) -> None:
        self._address = address
        self.overlay = "address"

    def present(self, lecture: Lecture, first: int = 0) -> Presenter:
        return self.lecture_controller.open(lecture, first)

    def offer_lecture(self, path: Path) -> None:
        if path.resolve() not in self._offered_lectures:
            self._offered_lectures += (path.resolve(),)

    def open_cue(self, cue: Cue) -> Session | None:
        session = self.show(cue.recipe) if cue.recipe else None
        self.show_session(session)
        clean = cue.view == "clean" or cue.inset is not None
        self.look = replace(
            self.look, clean=clean, main_view=cue.main_view, hides_first_steps=False
        )
        self._close_source_browser()
        if session and cue.band:
            self.toggle_band(session)
        return session

    def open(self, path: Path) -> None:
        self.opener.open(path)

    # The band

    def toggle_band(self, session: Session) -> None:
        if self.band:
            self.stop_band()
        else:
            self.band = SeedAverager(session)

    def stop_band(self) -> None:
        if self.band:
            self.band.close()
        self.band = None

    def _poll_band(self) -> None:
        try:
            if self.band:
                self.band.poll()
        except Exception as error:
            self.stop_band()
            self.messages.say(
                f"The average over many seeds could not be computed. {describe(error)}"
            )
