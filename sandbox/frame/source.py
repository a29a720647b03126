"""The source view: one function of the kernel, beside the viewport."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from sandbox.core.canvas import BODY, SMALL, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.view import Pointer
from sandbox.frame.layout import card
from sandbox.frame.widgets import WindowState, clicking
from sandbox.paint.page import Page
from sandbox.player.source.excerpt import Excerpt
from sandbox.player.source.listing import Kind, Line, Piece
from sandbox.player.source.outline import Trail

SIZES = (32, 30, 28, 26)  # the largest at which the whole function fits, or else it scrolls
PITCH = 1.32  # from row to row, in ems
INDENT = 0.3  # for each space
HANG = 2  # for the rest of a line that is too long
NOTCH = 3  # rows
LIT = Tint("orange", 0.2, "card")
CHOSEN = Tint("blue", 0.2, "card")
HINT = "↑ ↓ choose a call · Enter opens it · Backspace goes back"
COLOURS: dict[Kind, Colour] = {
    "plain": "ink", "name": "ink", "hint": "muted", "comment": "green", "string": "kraft",
    "keyword": "purple", "builtin": "purple", "number": "red",
}  # fmt: skip


class Row(NamedTuple):
    line: int
    pieces: list[tuple[float, Piece]]  # each with its distance from the left
    continues: bool = False  # the line of the row above


def draw_source(page: Page, box: Box, excerpt: Excerpt, interactive: bool) -> None:
    inside = card(page, box)
    if not excerpt.trail:
        page.paragraph(excerpt.remark, inside.inset(0, 12), BODY, "muted")
        return
    head, body = inside.cut_top(44, gap=12)
    _draw_trail(page, head, excerpt.trail)
    if interactive:
        foot, body = body.cut_bottom(30, gap=6)
        page.text(HINT, foot.at(0, 0.5), 20, "muted", anchor="left", fit=foot.width)
    for size in SIZES:
        lines = excerpt.trail[-1].listing.lines
        rows = [row for line in lines for row in _wrap(page, line, size, body.width - 8)]
        room = max(1, int(body.height / (size * PITCH)))
        if len(rows) <= room:
            break
    last = max(0, len(rows) - room)
    first = min(max(_first_row(rows, room, excerpt), 0), last)
    scroll = partial(_on_text, first, last)
    page.widget("source", body, partial(scroll, None))
    for index, row in enumerate(rows[first : first + room]):
        strip, _ = body.trim(top=index * size * PITCH).cut_top(size * PITCH)
        _draw_row(page, strip, row, size, excerpt, scroll)
    if last:
        track = Box(box.right - 12, body.bottom, box.right - 6, body.top)
        share = track.height / len(rows)
        page.rect(track, "rule", radius=3)
        page.rect(track.trim(top=first * share, bottom=(last - first) * share), "muted", radius=3)


def _draw_trail(page: Page, box: Box, trail: Trail) -> None:
    """The chain of calls from `step`. If it is too long, its middle is left out."""
    page.line([box.at(0, 0), box.at(1, 0)], "rule", 1.4)
    names = {depth: function.listing.name for depth, function in enumerate(trail)}
    file = trail[-1].file
    place, box = box.cut_right(min(page.measure(file, 20), box.width / 3) + 1, gap=16)
    page.text(file, place.at(1, 0.5), 20, "muted", anchor="right", fit=place.width)
    while len(names) > 2 and page.measure(" › ".join(names.values()), BODY, bold=True) > box.width:
        del names[list(names)[1]]
    for depth, name in names.items():
        if depth == len(trail) - 1:
            page.text(name, box.at(0, 0.5), BODY, anchor="left", bold=True, fit=box.width)
            return
        place, box = box.cut_left(page.measure(name, BODY))
        page.text(name, place.at(0, 0.5), BODY, "blue", anchor="left")
        page.widget("caller", place, clicking(partial(_leave, depth)), depth)
        place, box = box.cut_left(26)
        page.text("›" if depth + 1 in names else "»", place.centre, SMALL, "muted")


def _wrap(page: Page, line: Line, size: float, room: float) -> Iterator[Row]:
    """Broken at spaces, and elsewhere only if what lies between two is too long for a row."""
    start = x = min(line.indent * INDENT * size, room / 2)
    hang = start + HANG * size
    row = Row(line.number, [])
    for word in _words(line.pieces):
        widths = [page.measure(piece.words, size, bold=_is_bold(piece)) for piece in word]
        whole = sum(widths)
        for index, (piece, width) in enumerate(zip(word, widths, strict=True)):
            needs = whole if index == 0 and hang + whole <= room else width
            if row.pieces and x + needs > room:
                yield row
                row = Row(line.number, [], continues=True)
                x = hang
            row.pieces.append((x, piece))
            x += width
    yield row


def _words(pieces: Sequence[Piece]) -> list[list[Piece]]:
    words: list[list[Piece]] = []
    for piece in pieces:
        if piece.words[0].isspace() or not words:
            words.append([])
        words[-1].append(piece)
    return words


def _is_bold(piece: Piece) -> bool:
    return piece.kind == "name"


def _first_row(rows: Sequence[Row], room: int, excerpt: Excerpt) -> int:
    """The cursor or the highlighted lines are centred, unless the user has scrolled."""
    if excerpt.top is not None:
        return excerpt.top
    wanted = {excerpt.cursor.line} if excerpt.cursor else excerpt.lit
    places = [index for index, row in enumerate(rows) if row.line in wanted] or [0]
    return min(places[0], (places[0] + places[-1] + 1 - room) // 2)


def _draw_row(
    page: Page, box: Box, row: Row, size: float, excerpt: Excerpt, scroll: Callable[..., None]
) -> None:
    background: Colour = "card"
    cursor = excerpt.cursor
    if row.line in excerpt.lit:
        background = LIT
        page.rect(box.trim(left=-20, right=-10), LIT)
        page.rect(box.trim(left=-20).cut_left(6)[0], "orange")
    if cursor and cursor.line == row.line:
        page.rect(box.trim(left=-20).cut_left(10)[0], "blue")
    if row.continues:
        x, y = box.left + row.pieces[0][0] - 0.6 * size, box.centre[1]
        page.line([(x, y + 0.3 * size), (x, y), (x + 0.45 * size, y)], "ghost", 2)
    callees = excerpt.trail[-1].callees

    def manner(placed: tuple[float, Piece]) -> tuple[Kind, object]:
        return placed[1].kind, placed[1].call if placed[1].call in callees else None

    for _, run in groupby(row.pieces, manner):
        (x, piece), *others = run
        words = piece.words + "".join(other.words for _, other in others)
        bold = _is_bold(piece)
        colour = COLOURS[piece.kind]
        on = background
        if piece.call in callees:
            colour = "blue"
            right = box.left + x + page.measure(words, size)
            link = Box(right - page.measure(words.strip(), size), box.bottom, right, box.top)
            if cursor and cursor.call == piece.call:
                on = CHOSEN
                page.rect(link.inset(-3, 0), CHOSEN, radius=6)
            page.line([link.at(0, 0.1), link.at(1, 0.1)], "blue", 1.4)
            page.widget(f"call {words.strip()}", link, partial(scroll, piece))
        at = box.left + x, box.centre[1]
        page.text(words, at, size, colour, anchor="left", bold=bold, fit=box.width - x, on=on)


def _on_text(first: int, last: int, link: Piece | None, ui: WindowState, pointer: Pointer) -> None:
    """A click on a call goes into it, and a right click anywhere comes out."""
    browser = ui.player.source_browser
    if pointer.kind == "scroll":
        browser.scroll(-round(pointer.notches * NOTCH), first, last)
    elif pointer.kind == "press" and pointer.other:
        browser.leave()
    elif pointer.kind == "press" and link:
        browser.enter(link.call)


def _leave(depth: int, ui: WindowState) -> None:
    ui.player.source_browser.leave(depth)
