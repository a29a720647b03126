"""Frames, painted as the window would paint them."""

from itertools import combinations

from pygame import Surface

from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.view import View
from sandbox.ui.frame.compose import compose
from sandbox.ui.screen import Screen
from sandbox.ui.session import Session
from scenes import SCENES


def session_at(name, step=0, preset="default", seed=0, view=None, **values):
    run = begin(SCENES[name], seed, preset, values)
    session = Session(Recipe((run,), preset, step, view or View()), paused=True)
    session.tick(0)
    return session


def paint(session, size=(1920, 1080), theme="light", **screen):
    """The picture, and the ledger of its text, zones and faults."""
    surface = Surface(size, depth=32)
    return surface, compose(surface, Screen(session, theme, interactive=True, **screen))


def flaws(session, size=(1920, 1080), theme="light", **screen):
    """Whatever threw, and any text that is cut off or overlaps."""
    ledger = paint(session, size, theme, **screen)[1]
    for fault in ledger.faults:
        raise fault
    return [session.fault] * bool(session.fault) + blemishes(ledger)


def blemishes(ledger):
    """Text that is cut off or runs into other text."""
    cut = [f"cut off: {label.words!r}" for label in ledger.labels if label.cut]
    pairs = combinations(ledger.labels, 2)
    return cut + [f"{a.words!r} meets {b.words!r}" for a, b in pairs if a.rect.colliderect(b.rect)]
