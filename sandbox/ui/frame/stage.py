"""The stage: the scene itself, or two twins side by side, under a legend."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sandbox.core.canvas import BODY, LARGE, SMALL, Canvas
from sandbox.core.chart import Symbol
from sandbox.core.errors import describe
from sandbox.core.geometry import Box
from sandbox.ui.frame.chart import TWINS
from sandbox.ui.paint.canvas import SurfaceCanvas
from sandbox.ui.session import AnyMoment, Session

ROW = 40


@contextmanager
def guarded(canvas: SurfaceCanvas, box: Box) -> Iterator[None]:
    """A scene that throws costs only the part of the frame that it was drawing."""
    try:
        yield
    except Exception as error:
        canvas.ledger.faults.append(error)
        canvas.rect(box, "paper")
        draw_fault(canvas, box, describe(error))


def draw_fault(canvas: Canvas, box: Box, message: str) -> None:
    notice = Box.centred(box.centre, min(box.width, 900), min(box.height, 190))
    canvas.rect(notice, "card", outline="red", width=3, radius=14)
    advice = "R restarts the scene, and Ctrl+Z takes back the last change."
    canvas.paragraph(f"{message}\n{advice}", notice.inset(24, min(20, notice.height / 8)))


def draw_stage(canvas: SurfaceCanvas, box: Box, session: Session) -> None:
    moments = session.moments()
    if not moments:
        if not session.fault:
            canvas.text("Starting…", box.centre, LARGE, "muted")
        return
    picture, view = session.showing()
    moment = moments[session.selected]
    if view.stage is not None:
        pills, box = box.cut_top(56, gap=14)
        _draw_stages(canvas, pills.trim(top=4), session.stages(), view.stage)
    box = _draw_legend(canvas, box, picture.legend(moment, view))
    if picture is not session.scene or len(moments) == 1:
        picture.draw(canvas.stage(box, session.selected), moment, view)
        return
    for twin, half in enumerate(box.columns(1, 1, gap=24)):
        tab, half = half.cut_top(48, gap=6)
        _draw_tab(canvas, tab, twin, session, moments)
        own = replace(view, fraction=1.0) if moments[twin].step < session.step else view
        # Twins are narrow: a stage as tall as the frame would leave them adrift in it.
        picture.draw(
            canvas.stage(half.cut_top(min(half.height, half.width * 1.1))[0], twin),
            moments[twin],
            own,
        )


def _draw_legend(canvas: Canvas, box: Box, symbols: Sequence[Symbol]) -> Box:
    """Returns the room left under it."""
    x, y = box.left, box.top - ROW / 2 - 4
    for symbol in symbols:
        lead = 34 if symbol.shape else 44
        width = lead + canvas.measure(symbol.label, SMALL)
        if x > box.left and x + width > box.right:
            x, y = box.left, y - ROW + 6
        if symbol.shape:
            size = 19 if isinstance(symbol.shape, str) else 30
            canvas.marks([(x + 14, y)], symbol.colour, size, symbol.shape)
        else:
            canvas.line([(x, y), (x + 32, y)], symbol.colour, 4)
        canvas.text(symbol.label, (x + lead, y), SMALL, anchor="left", fit=box.width - lead)
        x += width + 30
    return box._replace(top=y - ROW / 2 - 2) if symbols else box


def _draw_stages(canvas: Canvas, box: Box, names: Sequence[str], current: int) -> None:
    labels = [f"{number}  {name}" for number, name in enumerate(names, 1)]
    pills = box.columns(*(canvas.measure(label) + 60 for label in labels), gap=14)
    for index, (label, pill) in enumerate(zip(labels, pills, strict=True)):
        lit = index == current
        canvas.rect(
            pill, "ink" if lit else "card", outline=None if lit else "rule", width=1.4, radius=26
        )
        canvas.text(
            label,
            pill.centre,
            BODY,
            "ink" if lit else "muted",
            bold=lit,
            fit=pill.width - 16,
            on="ink" if lit else "card",
        )
        canvas.zone("stage", pill, index)


def _draw_tab(
    canvas: Canvas, box: Box, twin: int, session: Session, moments: Sequence[AnyMoment]
) -> None:
    """A twin's letter, and the parameters in which it differs from the other."""
    (letter, colour), mine, other = TWINS[twin], moments[twin].params, moments[1 - twin].params
    differences = [
        f"{spec.label}: {spec.show(getattr(mine, spec.name))}"
        for spec in mine.relevant()
        if getattr(mine, spec.name) != getattr(other, spec.name)
    ]
    same = "Change a parameter of this twin" if twin == session.selected else "Same seed"
    chosen = twin == session.selected
    canvas.rect(
        box, "card", outline=colour if chosen else "rule", width=3 if chosen else 1.4, radius=12
    )
    badge, rest = box.inset(6).cut_left(40, gap=12)
    canvas.rect(badge, colour, radius=8)
    canvas.text(letter, badge.centre, BODY, bold=True, on=colour)
    words = " · ".join(differences[:2]) + (" …" if differences[2:] else "") or same
    canvas.text(words, rest.at(0, 0.5), BODY, anchor="left", fit=rest.width)
    canvas.zone("twin", box, twin)
