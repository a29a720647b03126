"""Going between scenes and sheets."""

from dataclasses import replace
from functools import partial

from sandbox.player.frame import Overlay
from sandbox.window.commands.declare import anywhere, row
from sandbox.window.desk import Desk


def jump(digit: str, desk: Desk) -> None:
    for scene in desk.player.scenes.values():
        if scene.digit == digit:
            desk.player.switch(scene)


def shift_scene(by: int, desk: Desk) -> None:
    player = desk.player
    names = list(player.scenes)
    place = names.index(player.session.scene.name) + by if player.session else min(by, 0)
    player.switch(player.scenes[names[place % len(names)]])


def toggle(overlay: Overlay, desk: Desk) -> None:
    desk.player.toggle_overlay(overlay)


def uncover(desk: Desk) -> None:
    desk.player.uncover()


def close(desk: Desk) -> None:
    """One layer at a time. Clickers send Esc, so a cue's own explanation or game stays."""
    player = desk.player
    session = player.session
    presenter = player.presenter
    scripted = (
        presenter and presenter.session is session and presenter.cue.view in ("explain", "play")
    )
    desk.controls = replace(desk.controls, cursor="")
    if player.errand.progress:
        player.errand.cancel()
    elif player.overlay or not session:
        player.uncover()
    elif session.playback.busy:
        session.playback.call_off()
    elif session.view.held:
        session.look(replace(session.view, held=None))
    elif not scripted:
        session.uncover()


def quit(desk: Desk) -> None:
    desk.app.running = False


ROWS = (
    row("Jump to a scene", *(anywhere(n, f"Scene {n}", partial(jump, n)) for n in "1234567890")),
    row(
        "Next, previous scene",
        anywhere("tab", "Next scene", partial(shift_scene, 1)),
        anywhere("shift+tab", "Previous scene", partial(shift_scene, -1)),
    ),
    row("Gallery", anywhere("m", "Scenes", partial(toggle, "gallery"))),
    row("Help", anywhere("h ? f1", "Help", partial(toggle, "help"))),
    row(
        "Close, or stop waiting",
        anywhere("escape", "Close", close),
        anywhere("f5", "Back to the scene", uncover),
    ),
    row("Quit", anywhere("ctrl+q", "Quit", quit)),
)
