"""The strip along the bottom: play or pause, the timeline, speed and seed."""

from sandbox.core.canvas import BODY, SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.ui.frame.panel import draw_slider
from sandbox.ui.screen import Screen
from sandbox.ui.session import Session


def draw_transport(canvas: Canvas, box: Box, screen: Screen, session: Session) -> None:
    button, box = box.cut_left(32, gap=20)
    _draw_button(canvas, button, session)
    unit, horizon = session.scene.unit, session.horizon
    widest = canvas.measure(f"{unit} {max(horizon, 10):,}", BODY, bold=True)
    counter, box = box.cut_left(widest, gap=32)
    canvas.text(f"{unit} {session.step:,}", counter.at(0, 0.5), BODY, anchor="left", bold=True)

    facts = [(session.clock.label, "speed"), (f"seed {session.timeline.run.seed}", "")]
    if screen.slide:
        facts.append((screen.slide.place, ""))
    elif screen.interactive and box.width > 900:
        facts.append(("M scenes", "gallery"))
    if screen.interactive:
        facts.append(("H help", "help"))
    for words, zone in reversed(facts):
        place, box = box.cut_right(max(canvas.measure(words, SMALL), 44), gap=34)
        canvas.text(words, place.at(1, 0.5), SMALL, "muted", anchor="right")
        if zone:
            canvas.zone(zone, place)

    track = box.trim(right=10)
    acted = [track.at(min(1, step / horizon), 0.82) for step in session.timeline.run.log]
    canvas.marks(acted, "blue", 7)
    draw_slider(canvas, track, min(1, session.step / horizon), "kraft", "timeline", 0, 24)


def _draw_button(canvas: Canvas, box: Box, session: Session) -> None:
    icon = Box.centred(box.centre, 26, 28)
    if session.playing and not session.at_rest:
        for bar in icon.columns(1, 1, gap=8):
            canvas.rect(bar, "ink", radius=3)
    elif session.done:
        canvas.rect(icon.inset(1, 2), "ink", radius=4)
    else:
        canvas.polygon([icon.at(0, 0), icon.at(0, 1), icon.at(1, 0.5)], "ink")
    canvas.zone("play", box.inset(-12, 0))
