"""The parameter panel, and the field in which a value is typed."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from sandbox.core.canvas import BODY, LARGE, SMALL, Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.params import Spec, Value
from sandbox.ui import sliders
from sandbox.ui.frame.chart import TWINS
from sandbox.ui.frame.layout import card
from sandbox.ui.screen import Screen
from sandbox.ui.session import Session
from sandbox.ui.textfield import TextField

LINE, SLIDER, FOOT = 44, 22, 26


def draw_panel(canvas: Canvas, box: Box, screen: Screen, session: Session) -> None:
    canvas.zone("panel", box)
    head, body = card(canvas, box).cut_top(42, gap=2)
    letter, accent = TWINS[session.selected]
    title = f"Run {letter}" if len(session.timelines) == 2 else "Parameters"
    canvas.text(title, head.at(0, 0.5), BODY, anchor="left", bold=True)
    preset = head.trim(left=canvas.measure(title, BODY, bold=True) + 16)
    words = f"preset: {session.preset}"
    words = words if canvas.measure(words, 20) <= preset.width else session.preset
    canvas.text(words, preset.at(1, 0.5), 20, "muted", anchor="right", fit=preset.width)
    canvas.zone("preset", preset)

    params = session.timeline.params
    specs = params.relevant()
    first, last = _scroll(screen, specs, body.height)
    for index in range(first, last):
        spec = specs[index]
        row, body = body.cut_top(_height(spec))
        if spec.name == screen.cursor:
            canvas.rect(row.inset(-12, 0), Tint(accent, 0.12, "card"), radius=10)
        cycles = spec.kind in ("choice", "bool") or (
            spec.kind == "text" and bool(session.scene.suggestions(spec.name, params))
        )
        _draw_row(canvas, row, index, spec, getattr(params, spec.name), cycles, accent)
    if last - first < len(specs):
        foot = Box(body.left, box.bottom + 8, body.right, box.bottom + 8 + FOOT)
        above, below = foot.columns(1, 1)
        for half, hidden, arrow, way in (above, first, "↑", -1), (below, len(specs) - last, "↓", 1):
            if hidden:
                side = (way + 1) // 2
                canvas.text(
                    f"{arrow} {hidden} more",
                    half.at(side, 0.5),
                    20,
                    "muted",
                    anchor="right" if side else "left",
                )
                canvas.zone("more", half, way)


def panel_height(specs: Iterable[Spec]) -> float:
    """What it takes to show them all, under the heading."""
    return 76 + sum(map(_height, specs))


def _height(spec: Spec) -> float:
    return LINE + SLIDER * spec.numeric


def _scroll(screen: Screen, specs: Sequence[Spec], room: float) -> tuple[int, int]:
    """The rows to show. The scroll is moved, if need be, to keep the cursor among them."""
    heights = [_height(spec) for spec in specs]
    room -= FOOT - 4 if sum(heights) > room else 0

    def fitting(rows: Sequence[float]) -> int:
        return max(1, sum(total <= room for total in accumulate(rows)))

    first = max(0, min(screen.scroll, len(specs) - fitting(heights[::-1])))
    names = [spec.name for spec in specs]
    if screen.cursor in names:
        cursor = names.index(screen.cursor)
        first = max(min(first, cursor), cursor + 1 - fitting(heights[cursor::-1]))
    screen.scroll = first
    return first, min(len(specs), first + fitting(heights[first:]))


def _draw_row(
    canvas: Canvas, row: Box, index: int, spec: Spec, value: Value, cycles: bool, accent: Colour
) -> None:
    line, track = row.cut_top(LINE)
    label_width = min(canvas.measure(spec.label, SMALL), line.width * 0.72)
    shown = " ".join(spec.show(value).split())
    room = line.width - label_width - 14
    while (
        len(shown) > 4
        and spec.kind in ("text", "file")
        and canvas.measure(f"‹ {shown} ›", 18, bold=True) > room
    ):
        shown = shown[: min(len(shown) - 2, 60)] + "…"
    shown = f"‹ {shown} ›" if cycles else shown
    canvas.text(spec.label, line.at(0, 0.45), SMALL, anchor="left", fit=label_width + 1)
    canvas.text(
        shown, line.at(1, 0.45), SMALL, accent, anchor="right", bold=True, fit=room, on="card"
    )
    canvas.zone("row", row, index)
    field, _ = line.cut_right(min(room, max(60, canvas.measure(shown, SMALL, bold=True))))
    canvas.zone("next" if cycles else "type", field.inset(-8, 0), index)
    if cycles:
        canvas.zone("previous", field.inset(-8, 0).cut_left(36)[0], index)
    if spec.numeric:
        along = sliders.share(spec, value) if isinstance(value, int | float) else None
        draw_slider(canvas, track.trim(bottom=6).inset(0, -6), along, accent, "slider", index, 20)


def draw_slider(
    canvas: Canvas,
    box: Box,
    along: float | None,
    colour: Colour,
    zone: str,
    index: int,
    knob: float,
) -> None:
    """Its zone runs from x = 0 to 1."""
    track = Box.centred(box.centre, box.width, knob * 0.3)
    canvas.rect(track, "rule", radius=knob)
    if along is not None:
        canvas.rect(track._replace(right=track.at(along, 0)[0]), colour, radius=knob)
        canvas.marks([track.at(along, 0.5)], colour, knob)
    reach = knob / 2 / max(box.width, 1)
    canvas.world(Box(0, 0, 1, 1), box, stretch=True).zone(zone, Box(-reach, 0, 1 + reach, 1), index)


def draw_field(canvas: Canvas, box: Box, field: TextField) -> None:
    canvas.rect(box, "card", outline="red" if field.error else "blue", width=3, radius=14)
    head, entry, foot = box.inset(28, 14).rows(40, 56, 64)
    prompt = f"{field.spec.label}: {field.spec.help}"
    canvas.text(prompt, head.at(0, 0.5), BODY, anchor="left", bold=True, fit=head.width)
    advice = f"Type {field.spec.allowed}. Enter sets it, Esc leaves it."
    canvas.paragraph(
        field.error or advice, foot.trim(top=6), SMALL, "red" if field.error else "muted"
    )

    start = max(0, field.caret - 200)
    while canvas.measure(field.text[start : field.caret], LARGE) > entry.width * 0.9:
        start += 4
    shown, line = field.text[start:], canvas.clipped(entry)
    if field.selected:
        whole = entry.inset(0, 6).cut_left(canvas.measure(shown, LARGE))[0]
        line.rect(whole, Tint("blue", 0.25, "card"))
    line.text(shown, entry.at(0, 0.5), LARGE, anchor="left")
    caret = entry.left + canvas.measure(field.text[start : field.caret], LARGE) + 1
    line.line([(caret, entry.bottom + 8), (caret, entry.top - 8)], "blue", 2)
