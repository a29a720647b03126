"""One frame, from a `Screen`."""

from pygame import Surface

from sandbox.core.canvas import LARGE, SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.ui.frame.chart import TWINS, draw_chart
from sandbox.ui.frame.gallery import draw_gallery
from sandbox.ui.frame.layout import MARGIN, Layout, lay_out, points_to_pixels
from sandbox.ui.frame.panel import draw_field, draw_panel, panel_height
from sandbox.ui.frame.sheets import draw_help, draw_notes
from sandbox.ui.frame.stage import draw_fault, draw_stage, guarded
from sandbox.ui.frame.transport import draw_transport
from sandbox.ui.paint.canvas import SurfaceCanvas
from sandbox.ui.paint.ledger import Ledger
from sandbox.ui.screen import Screen
from sandbox.ui.session import Session
from sandbox.ui.theme import THEMES

TAGLINE = "Evolution, swarms, diffusion and cellular automata, live"


def page(surface: Surface, screen: Screen, ledger: Ledger) -> SurfaceCanvas:
    scale = points_to_pixels(surface.size, screen.text_size)
    return SurfaceCanvas.on(surface, THEMES[screen.theme], scale, ledger)


def compose(surface: Surface, screen: Screen) -> Ledger:
    canvas = page(surface, screen, Ledger())
    surface.set_clip(None)
    surface.fill("black" if screen.blank else canvas.theme.rgb("paper"))
    session, inside = screen.session, canvas.box.inset(MARGIN, 28)
    if screen.blank:
        pass
    elif screen.overlay == "help":
        with guarded(canvas, inside):
            draw_help(canvas, inside, session)
    elif screen.overlay == "notes" and session:
        draw_notes(canvas, inside, session.scene)
    elif screen.overlay == "gallery" or not session:
        header, rest = canvas.box.inset(MARGIN, 20).cut_top(76)
        _draw_header(canvas, header, "Paper Bag", TAGLINE)
        if screen.posters:
            draw_gallery(canvas, rest, screen.posters, screen.highlighted)
    else:
        _draw_session(canvas, screen, session)
    surface.set_clip(None)
    return canvas.ledger


def _draw_session(canvas: SurfaceCanvas, screen: Screen, session: Session) -> None:
    caption = canvas.measure(screen.slide.caption, 28) if screen.slide else 0
    needs = panel_height(session.scene.params.specs().values())
    layout = lay_out(canvas.box, caption, needs, twins=len(session.timelines) == 2)
    stage = canvas.box.inset(MARGIN, 28) if screen.clean else layout.stage
    with guarded(canvas, stage):
        draw_stage(canvas, stage, session)
    if session.fault:
        draw_fault(canvas, stage, session.fault)
    if not screen.clean:
        _draw_surround(canvas, layout, screen, session)
    if screen.typing:
        draw_field(canvas, layout.transport.union(layout.narration).trim(top=-60), screen.typing)


def _draw_surround(canvas: SurfaceCanvas, layout: Layout, screen: Screen, session: Session) -> None:
    scene, slide, moments = session.scene, screen.slide, session.moments()
    with guarded(canvas, layout.panel):
        draw_panel(canvas, layout.panel, screen, session)
    with guarded(canvas, layout.transport):
        draw_transport(canvas, layout.transport, screen, session)
    with guarded(canvas, layout.header):
        idea = session.showing()[0].idea
        if slide and slide.title:
            _draw_header(canvas, layout.header, slide.title, scene.title)
        else:
            _draw_header(canvas, layout.header, scene.title, idea, _offers(screen, session))
    if slide and slide.caption:
        caption = "As scripted: " * slide.strayed + slide.caption
        canvas.paragraph(caption, layout.caption, LARGE, "muted" if slide.strayed else "blue")
    if not moments:
        return
    moment = moments[session.selected]
    with guarded(canvas, layout.chart):
        draw_chart(canvas, layout.chart, session, screen.bands)
    with guarded(canvas, layout.narration):
        picture, view = session.showing()
        whose = f"{TWINS[session.selected][0]}: " if moments[1:] else ""
        _draw_narration(canvas, layout.narration, whose + picture.narrate(moment, view))


def _offers(screen: Screen, session: Session) -> list[tuple[str, str]]:
    """The keys that open this scene's other faces, each with the zone that does the same."""
    scene = session.scene
    offers = [("E explain", "explain")] * bool(scene.explanation) + [("G play", "game")] * bool(
        scene.game
    )
    return [*offers, ("I notes", "notes")] if screen.interactive else []


def _draw_header(
    canvas: Canvas, box: Box, title: str, idea: str, offers: list[tuple[str, str]] | None = None
) -> None:
    name, rest = box.cut_left(min(canvas.measure(title, 44, bold=True), box.width * 0.8), gap=28)
    canvas.text(title, name.at(0, 0.52), 44, anchor="left", bold=True, fit=name.width + 1)
    for words, zone in reversed(offers or []):
        width = canvas.measure(words, SMALL)
        if rest.width - width - 34 > canvas.measure(idea, 26):
            place, rest = rest.cut_right(width, gap=34)
            canvas.text(words, place.at(1, 0.44), SMALL, "muted", anchor="right")
            canvas.zone(zone, place)
    canvas.text(idea, rest.at(0, 0.45), 26, "muted", anchor="left", fit=rest.width)


def _draw_narration(canvas: Canvas, box: Box, sentence: str) -> None:
    if canvas.measure(sentence, 28) <= box.width:
        canvas.text(sentence, box.at(0, 0.5), LARGE, anchor="left", fit=box.width)
    else:
        canvas.paragraph(sentence, box, 28)
