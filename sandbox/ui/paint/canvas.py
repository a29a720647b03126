"""`core.canvas.Canvas` on a pygame surface: coordinates here, pixel work in the sibling files."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import FRect, Rect, Surface

from sandbox.core.arrays import Array, Floats
from sandbox.core.canvas import BODY, SMALLEST_STAGE, Anchor, Colour, Shape
from sandbox.core.geometry import Box, Point
from sandbox.ui.paint import lettering, rasters, sprites, strokes
from sandbox.ui.paint.cache import SurfaceCache
from sandbox.ui.paint.ledger import Label, Ledger, Mapping2D, Zone
from sandbox.ui.theme import Theme

FAR = 20_000  # pixels; anything further out is drawn as if it were there
SPECK = 3  # points; dots this small are set as pixels

_backdrops = SurfaceCache(48 << 20)


@dataclass(frozen=True)
class SurfaceCanvas:
    surface: Surface
    theme: Theme
    ledger: Ledger
    scale: float  # pixels in a point
    mapping: Mapping2D
    box: Box
    clip: Rect
    twin: int | None = None

    @staticmethod
    def on(surface: Surface, theme: Theme, scale: float, ledger: Ledger) -> "SurfaceCanvas":
        width, height = surface.get_size()
        mapping, box = Mapping2D(0, height, scale, -scale), Box(0, 0, width / scale, height / scale)
        return SurfaceCanvas(surface, theme, ledger, scale, mapping, box, surface.get_rect())

    @property
    def point(self) -> Point:
        return self.scale / self.mapping.across, -self.scale / self.mapping.up

    def region(self, box: Box) -> "SurfaceCanvas":
        return self._measured(box, self.scale)

    def stage(self, box: Box, twin: int) -> "SurfaceCanvas":
        """A region whose points shrink, if they must, to give a scene the room it is promised."""
        area, (width, height) = self._area(box), SMALLEST_STAGE
        scale = max(0.01, min(self.scale, area.w / width, area.h / height))
        return replace(self._measured(box, scale), twin=twin)

    def _measured(self, box: Box, scale: float) -> "SurfaceCanvas":
        area = self._area(box)
        mapping = Mapping2D(area.x, area.bottom, scale, -scale)
        inner = Box(0, 0, area.w / scale, area.h / scale)
        return replace(self, scale=scale, mapping=mapping, box=inner, clip=self._visible(box))

    def world(self, box: Box, into: Box | None = None, *, stretch: bool = False) -> "SurfaceCanvas":
        area, (x, y) = self._area(into or self.box), box.centre
        width, height = max(area.w, 1), max(area.h, 1)
        across, up = width / max(box.width, 1e-200), height / max(box.height, 1e-200)
        if not stretch:
            across = up = min(across, up)
        mapping = Mapping2D(area.centerx - across * x, area.centery + up * y, across, -up)
        return replace(self, mapping=mapping, box=Box.centred((x, y), width / across, height / up))

    def clipped(self, box: Box | None = None) -> "SurfaceCanvas":
        return replace(self, clip=self._visible(box or self.box))

    def zone(self, name: str, box: Box | None = None, index: int = 0) -> None:
        rect = self._visible(box or self.box)
        zone = Zone(name, index, rect, self.mapping, self.box, self.point[0], self.twin)
        self.ledger.zones.append(zone)

    def backdrop(self, key: Hashable, paint: Callable[[], None]) -> None:
        whole = key, self.theme, self.scale, self.mapping, tuple(self.clip)
        if cached := _backdrops.get(whole):
            self._target().blit(cached, self.clip)
            return
        paint()
        if self.clip:
            _backdrops.put(whole, self.surface.subsurface(self.clip).copy())

    def line(self, points: ArrayLike, colour: Colour, width: float = 3, *, dash: float = 0) -> None:
        path = self._pixels(points).reshape(-1, 2)
        paths = strokes.dashes(path, dash * self.scale, self.clip) if dash else path[None]
        self._stroke(paths, colour, width)

    def lines(self, paths: Array | Sequence[ArrayLike], colour: Colour, width: float = 3) -> None:
        if isinstance(paths, np.ndarray):
            self._stroke(self._pixels(paths), colour, width)
            return
        arrays = sorted((np.asarray(path, float) for path in paths), key=len)
        for _, alike in groupby(arrays, len):
            self._stroke(self._pixels(np.stack(list(alike))), colour, width)

    def _stroke(self, paths: Floats, colour: Colour, width: float) -> None:
        if paths.size and paths.shape[1] > 1:
            strokes.stroke(self._target(), paths, self.theme.rgb(colour), width * self.scale)

    def arrow(self, tail: ArrayLike, tip: ArrayLike, colour: Colour, width: float = 4) -> None:
        start, end = self._pixels(tail), self._pixels(tip)
        length = float(np.hypot(*(end - start)))
        if 2 <= length < 1e12:
            head = (end - start) / length * min(length * 0.7, (10 + 2.5 * width) * self.scale)
            side = head[::-1] * (0.45, -0.45)
            self._stroke(np.array([[start, end - 0.9 * head]]), colour, width)
            self._fill(np.array([end, end - head + side, end - head - side]), colour, 1)

    def polygon(self, points: ArrayLike, fill: Colour, *, alpha: float = 1) -> None:
        self._fill(self._pixels(points).reshape(-1, 2), fill, alpha)

    def _fill(self, outline: Floats, fill: Colour, alpha: float) -> None:
        outline = np.clip(outline[np.isfinite(outline).all(axis=1)], -FAR, FAR)
        if len(outline) < 3:
            return
        colour = self.theme.rgb(fill)
        if alpha >= 1:
            pygame.draw.polygon(self._target(), colour, outline.round().tolist())
            pygame.draw.aalines(self.surface, colour, True, outline.tolist())
            return
        rect = self.clip.clip([*outline.min(axis=0), *(np.ptp(outline, axis=0) + 2)])
        film = Surface(rect.size, pygame.SRCALPHA)
        pygame.draw.polygon(film, (*colour, _opacity(alpha)), (outline - rect.topleft).tolist())
        self._target().blit(film, rect)

    def rect(
        self,
        box: Box,
        fill: Colour | None,
        *,
        outline: Colour | None = None,
        width: float = 2,
        radius: float = 0,
        alpha: float = 1,
    ) -> None:
        rect, corner = self._rect(box), round(radius * self.scale)
        if not rect.colliderect(self.clip):
            return
        if fill and alpha < 1:
            seen = rect.clip(self.clip)
            film = Surface(seen.size, pygame.SRCALPHA)
            sprites.rounded(film, rect.move(-seen.x, -seen.y), self.theme.rgb(fill), corner)
            film.set_alpha(_opacity(alpha))
            self._target().blit(film, seen)
        elif fill:
            sprites.rounded(self._target(), rect, self.theme.rgb(fill), corner)
        if outline:
            thick = max(1, round(width * self.scale))
            sprites.rounded(self._target(), rect, self.theme.rgb(outline), corner, thick)

    def marks(
        self,
        points: ArrayLike,
        colour: Colour,
        size: float = 16,
        shape: Shape = "dot",
        *,
        headings: ArrayLike | None = None,
        halo: Colour | None = None,
    ) -> None:
        places = np.asarray(points, float).reshape(-1, 2)
        with np.errstate(over="ignore", invalid="ignore"):
            x = self.mapping.x + self.mapping.across * places[:, 0]
            y = self.mapping.y + self.mapping.up * places[:, 1]
        across = max(1, round(min(size * self.scale, sprites.LARGEST)))
        if shape == "dot" and size <= SPECK:
            sprites.specks(self._target(), x, y, self.theme.rgb(colour), across)
        else:
            look = sprites.Look(shape, self.theme, colour, across, halo)
            sprites.scatter(self._target(), x, y, headings, look)

    def cells(
        self, states: Array, box: Box, palette: Sequence[Colour | None], gap: float = 0
    ) -> None:
        if states.size:
            colours = [self.theme.rgb(colour) if colour else None for colour in palette]
            between, paper = round(gap * self.scale), self.theme.rgb("paper")
            rasters.cells(self._target(), states[::-1], self._area(box), colours, between, paper)

    def heat(self, shares: Array, box: Box, ramp: Sequence[Colour]) -> None:
        colours = rasters.shades(tuple(map(self.theme.rgb, ramp)))
        grid, area = rasters.levels(shares[::-1]), self._area(box)
        if 1 <= min(area.size) <= max(area.size) <= 2 * max(self.surface.size):
            rasters.smooth(self._target(), grid, area, colours)
        else:
            rasters.cells(self._target(), grid, area, [*colours, None], 0, colours[0])

    def text(
        self,
        words: str,
        at: ArrayLike,
        size: float = BODY,
        colour: Colour = "ink",
        *,
        anchor: Anchor = "centre",
        bold: bool = False,
        offset: Point = (0, 0),
        fit: float | None = None,
        on: Colour | None = None,
        backing: Colour | None = None,
    ) -> None:
        shown, pixels = words, self._type_size(size)
        if fit is not None:
            shown, pixels = lettering.fit(words, pixels, bold, round(fit * self.scale))
        x, y = self.mapping.to_pixel(*np.asarray(at, float).tolist())
        if not (shown.strip() and abs(x) < FAR and abs(y) < FAR):
            return
        image = lettering.render(shown, pixels, bold, self.theme.ink(colour, backing or on))
        across = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
        down = 0 if "top" in anchor else 1 if "bottom" in anchor else 0.5
        left = round(x + offset[0] * self.scale - across * image.width)
        top = round(y - offset[1] * self.scale - down * image.height)
        rect = image.get_rect(topleft=(left, top))
        if backing:
            pad = rect.inflate(pixels // 2, pixels // 8)
            sprites.rounded(self._target(), pad, self.theme.rgb(backing), pixels // 4)
        self._letter(image, rect, shown, shown != words)

    def paragraph(self, words: str, box: Box, size: float = BODY, colour: Colour = "ink") -> float:
        rect = self._rect(box)
        lines, pixels = lettering.wrap(words, self._type_size(size), rect.w, rect.h)
        short = lines[-1].endswith("…") and not words.endswith("…")
        for row, line in enumerate(lines):
            image = lettering.render(line, pixels, False, self.theme.ink(colour, None))
            top = rect.y + round(row * pixels * lettering.LEADING)
            self._letter(image, image.get_rect(topleft=(rect.x, top)), line, short)
        return len(lines) * pixels * lettering.LEADING / -self.mapping.up

    def _letter(self, image: Surface, rect: Rect, words: str, short: bool) -> None:
        if rect.colliderect(self.clip):
            self._target().blit(image, rect)
            inked = rect.inflate(-2, -rect.h // 4)
            self.ledger.labels.append(Label(words, inked, short or not self.clip.contains(inked)))

    def measure(self, words: str, size: float = BODY, *, bold: bool = False) -> float:
        return lettering.width(words, self._type_size(size), bold) / self.scale

    def _type_size(self, size: float) -> int:
        return max(2, round(min(size * self.scale, sprites.LARGEST)))

    def _target(self) -> Surface:
        self.surface.set_clip(self.clip)
        return self.surface

    def _pixels(self, points: ArrayLike) -> Floats:
        x, y, across, up = self.mapping
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray(np.asarray(points, float) * (across, up) + (x, y))

    def _area(self, box: Box) -> FRect:
        left, top = self.mapping.to_pixel(box.left, box.top)
        return FRect(left, top, box.width * self.mapping.across, -box.height * self.mapping.up)

    def _rect(self, box: Box) -> Rect:
        corners = (
            *self.mapping.to_pixel(box.left, box.top),
            *self.mapping.to_pixel(box.right, box.bottom),
        )
        left, top, right, bottom = (round(min(FAR, max(-FAR, edge))) for edge in corners)
        return Rect(left, top, max(0, right - left), max(0, bottom - top))

    def _visible(self, box: Box) -> Rect:
        return self._rect(box).clip(self.clip)


def _opacity(alpha: float) -> int:
    return round(255 * max(0, alpha))
