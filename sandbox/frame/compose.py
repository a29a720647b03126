"""Lays a Frame out on a page. It changes nothing but the page."""

from collections.abc import Sequence

from sandbox.core.canvas import LARGE, SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.frame.chart import TWINS, draw_chart
from sandbox.frame.controls import Controls, pressing
from sandbox.frame.gallery import draw_gallery
from sandbox.frame.layout import MARGIN, Layout, lay_out, points_to_pixels
from sandbox.frame.panel import draw_panel, panel_height
from sandbox.frame.sheets import draw_help, draw_notes
from sandbox.frame.stage import draw_fault, draw_stage, guarded
from sandbox.frame.textfield import draw_field
from sandbox.frame.transport import draw_transport
from sandbox.paint.device import Device
from sandbox.paint.ledger import Ledger
from sandbox.paint.page import Page
from sandbox.paint.theme import THEMES
from sandbox.player.frame import Frame, Look, Showing

TAGLINE = "Evolution, swarms, diffusion and cellular automata, live"
BLACK = 0, 0, 0


def page_on(device: Device, look: Look) -> Page:
    return Page.on(device, THEMES[look.theme], points_to_pixels(device.size, look.text_size))


def compose(device: Device, frame: Frame, controls: Controls | None = None) -> Ledger:
    """With no `controls` it offers no keys, which mean nothing in a rendered clip."""
    page = page_on(device, frame.look)
    if frame.look.blank:
        page.wash(BLACK)
        return page.ledger
    page.wash(page.theme.rgb("paper"))
    showing = frame.showing
    inside = page.box.inset(MARGIN, 28)
    with guarded(page, inside):
        if frame.overlay == "help" and controls:
            draw_help(page, inside, controls.table, showing.picture if showing else None)
        elif frame.overlay == "notes" and showing:
            draw_notes(page, inside, showing.scene)
        elif frame.gallery:
            header, rest = page.box.inset(MARGIN, 20).cut_top(76)
            _draw_header(page, header, "Paper Bag", TAGLINE)
            draw_gallery(page, rest, frame.gallery)
        elif showing:
            _draw_scene(page, frame, showing, controls)
    return page.ledger


def _draw_scene(page: Page, frame: Frame, showing: Showing, controls: Controls | None) -> None:
    caption = page.measure(frame.slide.caption, 28) if frame.slide else 0
    needs = panel_height(showing.params.specs().values())
    layout = lay_out(page.box, caption, needs, twins=showing.twins)
    stage = page.box.inset(MARGIN, 28) if frame.look.clean else layout.stage
    with guarded(page, stage):
        draw_stage(page, stage, showing)
    if showing.fault:
        draw_fault(page, stage, showing.fault)
    if not frame.look.clean:
        _draw_surround(page, layout, frame, showing, controls)
    if controls and controls.typing:
        draw_field(page, layout.transport.union(layout.narration).trim(top=-60), controls.typing)


def _draw_surround(
    page: Page, layout: Layout, frame: Frame, showing: Showing, controls: Controls | None
) -> None:
    slide = frame.slide
    with guarded(page, layout.panel):
        draw_panel(page, layout.panel, showing, controls or Controls())
    draw_transport(page, layout.transport, showing, slide, interactive=bool(controls))
    if slide and slide.title:
        _draw_header(page, layout.header, slide.title, showing.scene.title)
    else:
        offers = _offers(showing) if controls else []
        _draw_header(page, layout.header, showing.scene.title, showing.picture.idea, offers)
    if slide and slide.strayed and slide.caption:
        page.paragraph(f"As scripted: {slide.caption}", layout.caption, LARGE, "muted")
    elif slide and slide.caption:
        page.paragraph(slide.caption, layout.caption, LARGE, "blue")
    if showing.moments:
        with guarded(page, layout.chart):
            draw_chart(page, layout.chart, showing, frame.bands)
        with guarded(page, layout.narration):
            _draw_narration(page, layout.narration, narration(showing))


def narration(showing: Showing) -> str:
    if showing.seeking is not None and abs(showing.seeking - showing.step) > 1:
        return f"On the way to {showing.scene.unit} {showing.seeking:,}. Space stops here."
    whose = f"{TWINS[showing.selected][0]}: " if showing.twins else ""
    return whose + showing.picture.narrate(showing.moments[showing.selected], showing.view)


def _offers(showing: Showing) -> list[tuple[str, str]]:
    """The keys that open this scene's other faces."""
    offers = []
    if showing.scene.explanation:
        offers.append(("e", "explain"))
    if showing.scene.game:
        offers.append(("g", "play"))
    return [*offers, ("i", "notes")]


def _draw_header(
    page: Page, box: Box, title: str, idea: str, offers: Sequence[tuple[str, str]] = ()
) -> None:
    name, rest = box.cut_left(min(page.measure(title, 44, bold=True), box.width * 0.8), gap=28)
    page.text(title, name.at(0, 0.52), 44, anchor="left", bold=True, fit=name.width + 1)
    for key, face in reversed(offers):
        words = f"{key.upper()} {face}"
        width = page.measure(words, SMALL)
        if rest.width - width - 34 > page.measure(idea, 26):
            place, rest = rest.cut_right(width, gap=34)
            page.text(words, place.at(1, 0.44), SMALL, "muted", anchor="right")
            page.control(face, place, pressing(key))
    page.text(idea, rest.at(0, 0.45), 26, "muted", anchor="left", fit=rest.width)


def _draw_narration(canvas: Canvas, box: Box, sentence: str) -> None:
    if canvas.measure(sentence, 28) <= box.width:
        canvas.text(sentence, box.at(0, 0.5), LARGE, anchor="left", fit=box.width)
    else:
        canvas.paragraph(sentence, box, 28)
