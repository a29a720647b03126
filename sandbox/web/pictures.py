"""The two pictures of a scene's page: the viewport and the chart. The rest is HTML."""

from dataclasses import replace
from typing import Self

from sandbox.core.canvas import BODY, SMALLEST_VIEWPORT
from sandbox.core.geometry import Box
from sandbox.frame.chart import draw_chart
from sandbox.frame.traces import TWINS
from sandbox.frame.viewport import catch_draw_errors, describe_difference, draw_viewport
from sandbox.paint.page import Page
from sandbox.paint.result import Handler
from sandbox.player.frame import Bands, ShownScene

STAGE_BUTTONS = 70  # points that the viewport keeps at its top for an explanation's buttons
NARROWEST_VIEWPORT = 700  # points


class NarrowPage(Page):
    def viewport(self, box: Box, twin: int | None = None, handler: Handler | None = None) -> Self:
        """It may be narrower than any in the window, so that a phone's text is large enough."""
        fit = min(1, box.width / NARROWEST_VIEWPORT, box.height / SMALLEST_VIEWPORT[1])
        return replace(self.rescaled(box, max(0.01, self.scale * fit)), twin=twin, handler=handler)


def draw_scene(page: Page, showing: ShownScene) -> None:
    page.wash(page.theme.rgb("paper"))
    box = page.box.inset(4)
    with catch_draw_errors(page, box):
        if showing.stages and page.buttons:  # the HTML has its own buttons, so hide these
            draw_viewport(page, box.trim(top=-STAGE_BUTTONS), showing)
        elif shows_twins(showing) and box.height > box.width:
            for twin, half in enumerate(box.rows(1, 1, gap=12)):
                _draw_twin(page, half, showing, twin)
        else:
            draw_viewport(page, box, showing)


def shows_twins(showing: ShownScene) -> bool:
    return len(showing.moments) == 2 and showing.picture is showing.scene


def _draw_twin(page: Page, box: Box, showing: ShownScene, twin: int) -> None:
    """On a phone, one twin is above the other."""
    letter, colour = TWINS[twin]
    head, box = box.cut_top(36)
    label = f"{letter}: {describe_difference(twin, showing)}"
    page.text(label, head.at(0, 0.5), BODY, colour, anchor="left", bold=True, fit=head.width)
    moment = showing.moments[twin]
    view = showing.view_of(twin)
    if moment.step < showing.step:  # it has ended
        view = replace(view, fraction=1.0)
    alone = replace(showing, runs=(showing.runs[twin],), moments=(moment,), selected=0, view=view)
    draw_viewport(page, box, alone)


def draw_metrics(page: Page, showing: ShownScene, bands: Bands | None) -> None:
    page.wash(page.theme.rgb("paper"))
    if showing.moments:
        with catch_draw_errors(page, page.box):
            draw_chart(page, page.box.inset(2), showing, bands)
