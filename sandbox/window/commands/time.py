"""Pausing, stepping, speed, and a lecture's cues."""

from functools import partial

from sandbox.core.errors import InputError
from sandbox.player.session import Session
from sandbox.window.commands.declare import anywhere, on_scene, row
from sandbox.window.state import WindowState


def pause(ui: WindowState, session: Session) -> None:
    ended = session.playback.done and session.playback.at_rest
    if ended and not session.covered and session.scene.motion == "never":
        ui.player.messages.say(
            "The run has ended. Press R to play it again, N for a new seed, or ← to step back."
        )
    else:
        session.toggle_pause()


def animate(ui: WindowState, session: Session) -> None:
    if session.in_viewport()[0].motion == "never":
        raise InputError("This picture moves only when the run takes a step.")
    session.toggle_animation()


def move(by: int, ui: WindowState, session: Session) -> None:
    session.move(by)


def page(by: int, ui: WindowState) -> None:
    player = ui.player
    if not player.presenter:
        ui.perform("right" if by > 0 else "left")
    elif player.overlay:
        player.uncover()
    elif by < 0:
        player.presenter.retreat()
    elif reason := player.presenter.advance():
        player.messages.say(reason, hint=True)


def shift_speed(by: int, ui: WindowState, session: Session) -> None:
    session.playback.clock.shift(by)


ROWS = (
    row("Pause, resume", on_scene("space", "Play or Pause", pause)),
    row("Animate without stepping", on_scene("shift+space", "Animate", animate)),
    row(
        "One step forward, back",
        on_scene("right", "Step", partial(move, 1), repeats=True),
        on_scene("left", "Step back", partial(move, -1), repeats=True),
    ),
    row(
        "Next, previous cue or step",
        anywhere("pagedown", "Next", partial(page, 1)),
        anywhere("pageup", "Back", partial(page, -1)),
    ),
    row(
        "Faster, slower",
        on_scene("+", "Faster", partial(shift_speed, 1)),
        on_scene("-", "Slower", partial(shift_speed, -1)),
    ),
)
