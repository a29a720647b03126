"""What the page shows before Python has loaded, or without it: words and pictures.

It is made field by field from what the class sees, so it cannot hold the speaker's notes.
"""

import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote

import numpy as np
from PIL import Image

from sandbox.capture.cue_renderer import CueRenderer
from sandbox.core.errors import describe
from sandbox.core.recipe import Recipe
from sandbox.core.scene import AnyScene
from sandbox.core.view import View
from sandbox.devices import typeset
from sandbox.devices.pixels import Pixels
from sandbox.formats.cues import Cue, Lecture
from sandbox.formats.scene_files import scene_keys
from sandbox.frame.compose import TAGLINE, compose
from sandbox.frame.slides import Line
from sandbox.paint import scripts
from sandbox.paint.device import Style
from sandbox.paint.page import Page
from sandbox.paint.result import PaintResult
from sandbox.paint.theme import THEMES
from sandbox.player.frame import Appearance, Bands, Frame
from sandbox.player.page_images import pixel_size
from sandbox.player.thumbnails import thumbnail
from sandbox.web.folder import content_hash
from sandbox.web.pictures import draw_scene

Json = dict[str, Any]

SITE_THEMES = "light", "dark"
THUMBNAIL = 600, 420
POSTER = 960, 680
POSTER_SCALE = 0.9
FIGURE = 1600, 900
LARGEST_PICTURE = 1600, 1600
EQUATION_SIZE = 64  # pixels in an em


class Contents:
    def __init__(self) -> None:
        self.pictures: dict[str, bytes] = {}  # by their names in the site
        self.remarks: list[str] = []  # for the lecturer
        self.bands: dict[int, Bands] = {}  # the averages over many seeds, by their cues' numbers

    def describe(self, lecture: Lecture | None, scenes: Sequence[AnyScene]) -> Json:
        cues = lecture.cues if lecture else ()
        return {
            "title": lecture.title if lecture else "Paper Bag",
            "tagline": "" if lecture else TAGLINE,
            "cues": [self._cue(number, cue) for number, cue in enumerate(cues, 1)],
            "scenes": [self._scene(scene) for scene in scenes],
        }

    def _scene(self, scene: AnyScene) -> Json:
        return {
            "name": _address_name(scene),
            "title": scene.title,
            "topic": scene.topic,
            "idea": scene.idea,
            "notes": scene.notes.idea,
            "equations": [line for line in scene.notes.equations if line],
            "tries": [line for line in scene.notes.tries if line],
            "poster": self._thumbnail(scene),
        }

    def _thumbnail(self, scene: AnyScene) -> Json | None:
        def draw(device: Pixels, theme: str) -> PaintResult:
            page = Page.on(device, THEMES[theme], 1)
            page.wash(page.theme.rgb("paper"))
            scene.draw(page.viewport(page.box.inset(8)), moment, View(compact=True))
            return page.painted

        try:
            moment = thumbnail(scene)
            return self._in_both_themes(THUMBNAIL, draw)
        except Exception as error:  # a user's scene may fail in any way
            self.remarks.append(f"{scene.title} has no picture in the site. {describe(error)}")
            return None

    def _cue(self, number: int, cue: Cue) -> Json:
        question = cue.question
        entry: Json = {
            "title": cue.name,
            "section": cue.section,
            "build": cue.is_build,
            "lines": self._lines(cue.caption),
            "reveal": self._lines(cue.reveal),
            "choices": list(map(self._spans, question.choices)) if question else [],
            "answer": question.answer if question else None,
            "picture": self._slide_picture(cue),
            "demonstration": None,
        }
        if cue.recipe:
            entry["demonstration"] = self._demonstration(number, cue, cue.recipe)
        return entry

    def _slide_picture(self, cue: Cue) -> Json | None:
        """Only the pixels are copied, because the file may hold private data too."""
        source = cue.page or cue.picture
        if not source:
            return None
        image = Image.fromarray(source.pixels(*pixel_size(LARGEST_PICTURE, source.aspect)))
        words = "\n".join(line.text for line in cue.page.lines) if cue.page else ""
        return {
            "file": self._add_picture(image),
            "words": words or cue.name,
            "aspect": source.aspect,
        }

    def _demonstration(self, number: int, cue: Cue, recipe: Recipe) -> Json:
        renderer = CueRenderer(Lecture("", (cue,)), 0, Appearance(), POSTER)
        try:
            opening = self._poster(renderer.opening())
            last = renderer.result()
            result = opening if cue.until is None else self._poster(last)
            average = self._average(last) if result and cue.band else None
        finally:
            renderer.close()
        if last.bands:
            self.bands[number] = last.bands
        if not (opening and result):
            self.remarks.append(f"{cue.origin} has no picture in the site, because its run failed.")
        return {
            "scene": _address_name(recipe.scene),
            "view": cue.main_view,
            "poster": opening,
            "result": result,
            "average": average,
        }

    def _poster(self, frame: Frame) -> Json | None:
        showing = frame.showing
        if not showing or showing.failure:
            return None

        def draw(device: Pixels, theme: str) -> PaintResult:
            page = Page.on(device, THEMES[theme], POSTER_SCALE)
            draw_scene(page, showing)
            return page.painted

        return self._in_both_themes(POSTER, draw)

    def _average(self, frame: Frame) -> Json | None:
        """The chart over many seeds, for a page that cannot run the scene."""

        def draw(device: Pixels, theme: str) -> PaintResult:
            look = Appearance(theme, text_size=1.5, clean=True, main_view="chart")
            return compose(device, replace(frame, look=look, slide=None, source=None))

        return self._in_both_themes(FIGURE, draw)

    def _in_both_themes(
        self, size: tuple[int, int], draw: Callable[[Pixels, str], PaintResult]
    ) -> Json | None:
        """Returns None if drawing fails, because the error may name the user's folders."""
        pictures = {}
        for theme in SITE_THEMES:
            device = Pixels.blank(size, buttons=False)
            if draw(device, theme).bugs:
                return None
            image = Image.frombytes("RGB", size, device.array().tobytes(), "raw", "BGRX")
            pictures[theme] = self._add_picture(image)
        return pictures

    def _lines(self, text: str) -> list[Json]:
        lines = [Line.of(line) for line in text.expandtabs(2).splitlines() if line.strip()]
        return [
            {
                "indent": line.indent,
                "centred": line.centred,
                "spans": self._spans(line.words),
            }
            for line in lines
        ]

    def _spans(self, words: str) -> list[Json]:
        return [
            {"text": span.text, "equation": self._equation(span.text) if span.equation else None}
            for span in scripts.spans(words, maths=True)
        ]

    def _equation(self, source: str) -> Json:
        """A black picture on a transparent background. Its sizes are in ems."""
        line = typeset.line(f"$${source}$$", Style(EQUATION_SIZE, maths=True))
        margin = EQUATION_SIZE // 8
        ink = typeset.coverage(line, margin)
        image = Image.fromarray(np.dstack([np.zeros((*ink.shape, 3), np.uint8), ink]))
        return {
            "file": self._add_picture(image),
            "width": image.width / EQUATION_SIZE,
            "depth": (line.below + margin) / EQUATION_SIZE,
        }

    def _add_picture(self, image: Image.Image) -> str:
        encoded = io.BytesIO()
        image.save(encoded, "WEBP", quality=80, method=2)
        name = f"pictures/{content_hash(encoded.getvalue())}.webp"
        self.pictures[name] = encoded.getvalue()
        return name


def _address_name(scene: AnyScene) -> str:
    return quote(str(scene_keys(scene)["scene"]))
