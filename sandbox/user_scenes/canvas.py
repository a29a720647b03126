"""The canvas for a file's `draw`. It adds `grid` and `points`, which scale themselves to fit."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.arrays import Floats
from sandbox.core.axes import plot, round_step
from sandbox.core.canvas import Canvas, Colour, Shape, Tint
from sandbox.core.errors import InputError
from sandbox.core.geometry import Box
from sandbox.user_scenes.checked import (
    Checked,
    as_bytes,
    as_colour,
    check_shape,
    hex_colour,
    is_rgb,
)

PALETTE: tuple[Colour, ...] = ("card", "blue", "orange", "green", "red", "purple", "sky", "yellow")
SHADES = 24  # from one colour to the next
MOST_COLOURS = 255


class Cloud(NamedTuple):
    xy: Floats
    colour: Colour
    size: float | None
    shape: Shape


class Stroke(NamedTuple):
    xy: Floats
    colour: Colour
    width: float
    dash: float


class UserCanvas(Checked):
    """Points and lines wait until something else is drawn, so that all are fitted together."""

    def __init__(self, canvas: Canvas, start: Callable[[], Box | None] = lambda: None) -> None:
        """`start` gives the extent of the run's first points, which is kept in view."""
        super().__init__(canvas)
        self._start = start
        self._grid: Canvas | None = None
        self._axes: Canvas | None = None
        self._clouds: list[Cloud] = []
        self._strokes: list[Stroke] = []
        self._has_points = False
        self._extent: Box | None = None
        canvas.zone("click")

    def __getattr__(self, verb: str) -> Any:
        self._finish()
        return super().__getattr__(verb)

    def grid(self, cells: ArrayLike, colours: Any = None) -> None:
        """Row 0 is on top. Whole numbers and text pick their colours; fractions run along them.

        An image has (red, green, blue) in each cell.
        """
        if self._strokes and not self._clouds:  # the grid goes on top of them
            self._finish()
        table = np.asarray(cells)
        if table.ndim == 1 and table.dtype.kind == "U" and len(set(map(len, table))) == 1:
            table = np.array([list(row) for row in table])
        is_image = table.ndim == 3 and table.shape[2] in (3, 4) and table.dtype.kind in "biuf"
        if not (table.size and (is_image or (table.ndim == 2 and table.dtype.kind in "biufU"))):
            raise InputError(
                f"grid needs rows and columns of numbers or text, not shape {table.shape}."
            )
        if is_image:
            table, colours = _indexed(table)
        elif table.dtype.kind == "U" and not isinstance(colours, Mapping):
            raise InputError('A grid of text needs a colour for each, as in {"T": "green"}.')
        elif isinstance(colours, Mapping):
            table = _places(table, list(colours))
            colours = list(colours.values())
        elif isinstance(colours, str) or is_rgb(colours):
            colours = ["card", colours]
        colours = [] if colours is None else [as_colour(colour) for colour in colours]
        if len(colours) > MOST_COLOURS:
            raise InputError(f"A grid may have {MOST_COLOURS} colours. For more, give an image.")
        box = Box(0, -table.shape[0], table.shape[1], 0)
        if not self._grid:
            self._canvas.zone("margin")
        self._grid = world = self._canvas.world(box, self._canvas.box.inset(2))
        palette = list(colours or PALETTE)
        whole = table.dtype.kind != "f" or bool((table == np.round(table)).all())
        if whole and table.min() >= 0 and table.max() < len(palette):
            world.cells(table[::-1].astype(np.intp), box, palette, gap=int(not is_image))
        elif colours and table.dtype.kind != "f":
            odd = table.min() if table.min() < 0 else table.max()
            raise InputError(
                f"A cell holds {odd}, and the colours are for 0 to {len(palette) - 1}."
            )
        else:
            shades = _shades(list(colours or PALETTE[:2]))
            places = np.rint(_shares(table.astype(float)) * (len(shades) - 1))
            world.cells(places[::-1].astype(np.intp), box, shades, gap=1)
        world.rect(box, None, outline=Tint("muted", 0.4), width=1.4)
        world.zone("grid", box)

    def points(
        self,
        xy: ArrayLike,
        colour: Colour | Sequence[Colour] = "blue",
        size: float | None = None,
        shape: Shape = "dot",
    ) -> None:
        """In one colour, or in one each. Over a grid, x is the column and y the row."""
        check_shape(shape)
        places = np.atleast_2d(np.asarray(list(xy) if isinstance(xy, set) else xy, float))
        if not places.size:
            return
        if places.ndim != 2 or places.shape[1] != 2:
            raise InputError(
                f"points needs an (x, y) row for each point, not shape {places.shape}."
            )
        listed = isinstance(colour, list | np.ndarray) and not is_rgb(colour)
        each = listed and len(colour) == len(places)
        colours = [as_colour(one) for one in (colour if each else [colour])]
        for one in dict.fromkeys(colours):
            own = places[[other == one for other in colours]] if each else places
            self._clouds.append(Cloud(own[np.isfinite(own).all(axis=1)], one, size, shape))

    def line(
        self, points: ArrayLike, colour: Colour = "ink", width: float = 3, *, dash: float = 0
    ) -> None:
        """It uses the axes of `points`, if the picture has any."""
        xy = np.asarray(points, float)
        if xy.size and (xy.ndim != 2 or xy.shape[1] != 2):
            raise InputError(f"A line needs an (x, y) row for each point, not shape {xy.shape}.")
        self._strokes.append(Stroke(xy.reshape(-1, 2), as_colour(colour), width, dash))

    def lines(self, paths: Iterable[ArrayLike], colour: Colour = "ink", width: float = 3) -> None:
        broken = [part for path in paths for part in (path, [(np.nan, np.nan)])]
        if broken:
            self.line(np.vstack(broken), colour, width)

    def _finish(self) -> Box | None:
        """Draw the lines and points that wait. Returns the extent of all that were fitted."""
        clouds = [cloud for cloud in self._clouds if len(cloud.xy)]
        strokes = self._strokes
        self._clouds = []
        self._strokes = []
        if clouds and not (self._grid or self._axes):
            everywhere = np.vstack([cloud.xy for cloud in clouds] + [line.xy for line in strokes])
            self._axes = self._fit(Box.around(everywhere[np.isfinite(everywhere).all(axis=1)]))
        self._has_points |= bool(clouds)
        canvas = (self._has_points and (self._grid or self._axes)) or self._canvas
        for xy, colour, width, dash in strokes:
            canvas.line(self._placed(xy, canvas), colour, width, dash=dash)
        for xy, colour, size, shape in clouds:
            usual = float(np.clip(300 / np.sqrt(sum(len(cloud.xy) for cloud in clouds)), 3, 22))
            usual = 0.7 / canvas.point[0] if canvas is self._grid else usual
            canvas.marks(self._placed(xy, canvas), colour, size or usual, shape)
        return self._extent

    def _placed(self, xy: Floats, canvas: Canvas) -> Floats:
        return (xy + 0.5) * (1, -1) if canvas is self._grid else xy

    def _fit(self, extent: Box) -> Canvas:
        self._extent = extent
        data = rounded(extent.union(self._start() or extent))
        whole = self._canvas.box
        area = whole
        if 1 / 4 <= data.width / data.height <= 4:  # x and y are then likely to be of one kind
            scale = min((whole.width - 90) / data.width, (whole.height - 48) / data.height)
            area = Box.centred(whole.centre, data.width * scale + 90, data.height * scale + 48)
        axes = plot(self._canvas, area, data)
        axes.zone("click", data)
        return axes


def paint(
    canvas: Canvas,
    draw: Callable[[UserCanvas], object],
    start: Callable[[], Box | None] = lambda: None,
) -> Box | None:
    """Returns the extent of the points that were drawn, if any were."""
    user_canvas = UserCanvas(canvas, start)
    draw(user_canvas)
    return user_canvas._finish()


def _indexed(image: Any) -> tuple[Any, list[str]]:
    """An image as a grid of places in a palette, and that palette."""
    from PIL import Image

    reduced = Image.fromarray(as_bytes(image[..., :3])).quantize(MOST_COLOURS)
    palette = np.reshape(reduced.getpalette() or [], (-1, 3))[:MOST_COLOURS]
    return np.asarray(reduced), [hex_colour(rgb) for rgb in palette.tolist()]


def _places(table: Any, values: list[Any]) -> Any:
    matches = np.stack([table == value for value in values], axis=-1)
    if not matches.any(axis=-1).all():
        raise InputError(f"A cell holds {table[~matches.any(axis=-1)][0]}, which has no colour.")
    return matches.argmax(axis=-1)


def _shades(ramp: list[Colour]) -> list[Colour]:
    steps = [share / SHADES for share in range(SHADES)]
    return [
        *(Tint(end, share, start) for start, end in pairwise(ramp) for share in steps),
        ramp[-1],
    ]


def _shares(table: Floats) -> Floats:
    """The values scaled to run from 0 to 1, unless they are within that range already."""
    finite = table[np.isfinite(table)]
    low = finite.min(initial=0)
    high = finite.max(initial=1)
    return np.asarray((np.nan_to_num(table, nan=low).clip(low, high) - low) / (high - low))


def rounded(box: Box) -> Box:
    """The box widened to round numbers, so that the axes seldom move."""
    sides = []
    for low, high in (box.left, box.right), (box.bottom, box.top):
        step = round_step(max((high - low) / 5, abs(high) * 1e-9) if high > low else abs(high) or 1)
        margin = 0 if high > low else step
        sides.append((np.floor(low / step) * step - margin, np.ceil(high / step) * step + margin))
    (left, right), (bottom, top) = sides
    return Box(float(left), float(bottom), float(right), float(top))
