"""A question's choices, each on a card, and the mark on its answer."""

from collections.abc import Sequence

from sandbox.core.canvas import Colour, Tint
from sandbox.core.geometry import Box
from sandbox.frame.prose import height_of, largest_size
from sandbox.paint import scripts
from sandbox.paint.page import Page
from sandbox.player.frame import Slide

ROW_HEIGHT = 84  # of choices that stand side by side
BADGE = 52
MARKED = Tint("green", 0.8, "ink")  # plain green is too pale for a white tick


def _parts(card: Box, choice: str) -> tuple[Box, Box]:
    """Boxes for its number and its words. Right-to-left text has the number on the right."""
    inside = card.inset(14, 4)
    cut = inside.cut_right if scripts.right_to_left(choice, True) else inside.cut_left
    return cut(BADGE, gap=14)


def choice_size(page: Page, cards: Sequence[Box], choices: Sequence[str], most: float) -> float:
    _, room = _parts(cards[0], "")
    return largest_size(
        most,
        lambda size: all(
            height_of(page, choice, room.width, size, maths=True) <= room.height
            for choice in choices
        ),
    )


def _draw_class_choice(page: Page, card: Box) -> None:
    words = "Your choice"
    width = page.measure(words, 22, bold=True) + 28
    tag = Box.centred((card.right - width / 2 - 16, card.top), width, 30)
    page.rect(card.inset(-3), None, outline="ink", width=4, radius=17)
    page.rect(tag, "ink", radius=15)
    page.text(words, tag.centre, 22, "card", bold=True, on="ink")


def draw_choices(page: Page, cards: Sequence[Box], slide: Slide, most: float) -> None:
    size = choice_size(page, cards, slide.choices, most)
    for index, (choice, card) in enumerate(zip(slide.choices, cards, strict=True)):
        right = index == slide.answer
        wrong = slide.answer is not None and not right
        accent: Colour = MARKED if right else "ghost" if wrong else "blue"
        background: Colour = Tint("green", 0.16, "card") if right else "paper" if wrong else "card"
        outline: Colour = "green" if right else "rule"
        page.rect(card, background, outline=outline, width=4 if right else 1.4, radius=14)
        number, room = _parts(card, choice)
        badge = Box.centred(number.centre, BADGE, BADGE)
        page.rect(badge, accent, radius=10)
        page.text(
            "✓" if right else str(index + 1),
            badge.centre,
            42 if right else 30,
            "ink" if wrong else "card",
            bold=True,
            on=accent,
        )
        if index == slide.class_choice:
            _draw_class_choice(page, card)
        spare = max(0, room.height - height_of(page, choice, room.width, size, maths=True))
        page.paragraph(
            choice, room.trim(top=spare / 2), size, "muted" if wrong else "ink", maths=True
        )
