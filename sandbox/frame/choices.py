"""A question's choices, each on a card, and the mark on its answer."""

from collections.abc import Sequence

from sandbox.core.canvas import Colour, Tint
from sandbox.core.geometry import Box
from sandbox.frame.prose import height_of, largest
from sandbox.paint.page import Page
from sandbox.player.frame import Slide

ROW_HEIGHT = 84  # of choices that stand side by side
BADGE = 52


def _room(card: Box) -> Box:
    return card.inset(14, 4).trim(left=BADGE + 14)


def choice_size(page: Page, cards: Sequence[Box], choices: Sequence[str], most: float) -> float:
    room = _room(cards[0])
    return largest(
        most,
        lambda size: all(
            height_of(page, choice, room.width, size, maths=True) <= room.height
            for choice in choices
        ),
    )


def draw_choices(page: Page, cards: Sequence[Box], slide: Slide, most: float) -> None:
    size = choice_size(page, cards, slide.choices, most)
    for index, (choice, card) in enumerate(zip(slide.choices, cards, strict=True)):
        right = index == slide.answer
        wrong = slide.answer is not None and not right
        accent: Colour = "green" if right else "ghost" if wrong else "blue"
        ground: Colour = Tint("green", 0.16, "card") if right else "paper" if wrong else "card"
        outline: Colour = "green" if right else "rule"
        page.rect(card, ground, outline=outline, width=4 if right else 1.4, radius=14)
        badge = Box.centred((card.left + 14 + BADGE / 2, card.centre[1]), BADGE, BADGE)
        page.rect(badge, accent, radius=10)
        page.text(
            "✓" if right else str(index + 1),
            badge.centre,
            30,
            "ink" if wrong else "card",
            bold=True,
            on=accent,
        )
        room = _room(card)
        spare = max(0, room.height - height_of(page, choice, room.width, size, maths=True))
        page.paragraph(
            choice, room.trim(top=spare / 2), size, "muted" if wrong else "ink", maths=True
        )
