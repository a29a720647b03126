"""Frames without a window. Time here is counted, not measured, so no frame is ever dropped."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sandbox.capture.recorder import recipe_text
from sandbox.capture.still import write_png
from sandbox.core.arrays import Array
from sandbox.core.errors import describe
from sandbox.devices.drawing import Drawing
from sandbox.devices.pixels import Pixels
from sandbox.frame.compose import compose
from sandbox.paint.device import Device
from sandbox.player.frame import Appearance, Frame, Slide
from sandbox.player.session import Session
from sandbox.player.source_browser import SourceBrowser

LINGER = 1.5  # seconds on the last frame, to read how the run ended
STAGE = 4  # seconds on each stage of an explanation


class OfflineRenderer:
    """Paints one session at one size, and notes whatever goes wrong on the way."""

    def __init__(
        self, session: Session, look: Appearance, size: tuple[int, int], slide: Slide | None = None
    ) -> None:
        self.session = session
        self.size = size
        self.bugs: set[str] = set()
        self._look = look
        self._source_browser = SourceBrowser()
        self._slide = slide
        self._surface = Pixels.blank(size, buttons=not look.clean)
        self._on_surface: Frame | None = None
        self._latest: Frame | None = None

    def frame(self) -> Frame:
        showing = self.session.showing()
        source = None
        if self._look.main_view == "source":
            source = self._source_browser.excerpt(showing, None)
        return Frame(showing, self._look, slide=self._slide, source=source)

    def picture(self, seconds: float = 0) -> Array:
        """The picture after that much more time. If nothing changed, it is the same array."""
        if (frame := self._after(seconds)) != self._on_surface:
            self._paint(self._surface, frame)
            self._on_surface = frame
            self._picture = self._surface.array()
        return self._picture

    def drawing(self) -> Drawing:
        """The picture as shapes and words, for an SVG or a page of a PDF."""
        drawing = Drawing(self.size, buttons=not self._look.clean)
        self._paint(drawing, self._after(0))
        return drawing

    def _after(self, seconds: float) -> Frame:
        self.session.tick(seconds)
        if failure := self.session.playback.failure:
            self.bugs.add(describe(failure))
        self._latest = self.frame()
        return self._latest

    def _paint(self, device: Device, frame: Frame) -> None:
        self.bugs.update(map(describe, compose(device, frame).bugs))

    def pictures_until_rest(self, fps: int, seconds: float) -> Iterator[Array]:
        """Pictures until the run has come to rest or the time is up."""
        resting = 0
        for index in range(max(1, round(seconds * fps))):
            yield self.picture(1 / fps if index else 0)
            resting += self.session.playback.at_rest
            if resting > LINGER * fps:
                return

    def explain(self, fps: int, seconds: float) -> Iterator[Array]:
        """Pictures of the stage that is open and of each after it, until the time is up."""
        session = self.session
        each = max(1, round(STAGE * fps / session.playback.clock.speed))
        first = session.in_viewport()[1].stage or 0
        frames = min(each * (len(session.stages()) - first), max(1, round(seconds * fps)))
        for index in range(frames):
            session.explain(first + index // each)
            yield self.picture(1 / fps if index else 0)

    def last_step(self, fps: int, seconds: float) -> int:
        """The step at which those pictures would end."""
        self.session.tick(0)
        for _ in range(round(seconds * fps) - 1):
            self.session.tick(1 / fps)
            if self.session.playback.at_rest:
                break
        return self.session.step

    def recipe(self) -> str:
        """The recipe of the picture that was painted last."""
        return recipe_text(self._latest or self.frame())

    def still(self, path: Path) -> None:
        write_png(path, self.picture(), self.recipe())

    def clip(self, path: Path, pictures: Iterable[Array], fps: int, threads: int = 0) -> None:
        """Write the pictures as an MP4. However it ends, it reopens at the step that it reached."""
        from sandbox.capture.video import Video

        self.session.tick(0)
        video = Video(path, self.size, fps, self.recipe(), threads=threads)
        try:
            for index, picture in enumerate(pictures):
                video.write(picture, index)
                if index % fps == 0:
                    video.update(self.recipe())
        except BaseException:
            video.abandon(self.recipe())
            raise
        video.finish(self.recipe())
