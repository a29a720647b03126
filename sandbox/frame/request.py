"""Asks whether a user's Python file may be run."""

from sandbox.core.canvas import BODY
from sandbox.core.geometry import Box
from sandbox.frame.buttons import Button, draw_buttons
from sandbox.frame.prose import height_of
from sandbox.paint.page import Page
from sandbox.player.scene_files import Request

YES = "ctrl+y"  # which no clicker sends


def draw_request(page: Page, request: Request) -> None:
    words = _words(request)
    width = min(900, page.box.width - 160)
    height = height_of(page, words, width, BODY)
    inside = Box.centred(page.box.centre, width, height + 172)
    page.control("request", page.box, lambda desk, pointer: None)
    page.rect(
        inside.inset(-32, -24), "card", outline="red" if request.differs else "ink", radius=14
    )
    head, rest = inside.cut_top(52, gap=14)
    foot, body = rest.cut_bottom(76, gap=20)
    page.text(
        f"Run {request.source.name}?", head.at(0, 0.5), 34, anchor="left", bold=True, fit=width
    )
    page.paragraph(words, body, BODY)
    row = Button("Do not run it", "escape", lit=True), Button("Run it", YES)
    draw_buttons(page, foot.cut_right(520)[0], row, BODY)


def _words(request: Request) -> str:
    lines = ["It is a Python program, and can do whatever you can. Run it only if you trust it."]
    if request.needed_by:
        lines.insert(0, f"{request.needed_by.name} needs this scene file.")
    if request.differs:
        lines.append("It has changed since that was made: its SHA-256 differs.")
    return "\n".join(lines)
