"""Frames, painted as the window would paint them."""

from itertools import combinations

from pygame import Surface

from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.view import View
from sandbox.devices.pixels import Pixels
from sandbox.frame.compose import compose
from sandbox.frame.controls import Controls
from sandbox.player.frame import Frame, Look
from sandbox.player.session import Session
from sandbox.window.commands.table import TABLE
from scenes import SCENES


def session_at(name, step=0, preset="default", seed=0, view=None, **values):
    run = begin(SCENES[name], seed, preset, values)
    session = Session(Recipe((run,), step, view or View()), paused=True)
    session.tick(0)
    return session


def paint(session, size=(1920, 1080), theme="light", text_size=1.0, clean=False, **frame):
    """The picture, and the ledger of its text, zones and faults."""
    surface = Surface(size, depth=32)
    shown = Frame(session and session.showing(), Look(theme, text_size, clean), **frame)
    ledger = compose(Pixels(surface), shown, Controls(TABLE))
    surface.set_clip(None)
    return surface, ledger


def flaws(session, size=(1920, 1080), theme="light", **frame):
    """Any text that is cut off or overlaps. Whatever threw is raised."""
    ledger = paint(session, size, theme, **frame)[1]
    for fault in filter(None, [session.playback.fault, *ledger.faults]):
        raise fault
    return blemishes(ledger)


def blemishes(ledger):
    """Text that is cut off or runs into other text."""
    cut = [f"cut off: {label.words!r}" for label in ledger.labels if label.cut]
    pairs = combinations(ledger.labels, 2)
    return cut + [f"{a.words!r} meets {b.words!r}" for a, b in pairs if a.rect.overlaps(b.rect)]
