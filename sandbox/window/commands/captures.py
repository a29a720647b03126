"""Putting things in the captures folder."""

from functools import partial

from sandbox.player.session import Session
from sandbox.window.commands.declare import anywhere, on_scene, row
from sandbox.window.state import WindowState


def toggle_recording(ui: WindowState, voice: bool = False) -> None:
    app = ui.app
    if app.captures.recorder and voice and not app.captures.wants_voice:
        app.captures.add_voice()
    elif app.captures.recorder:
        app.captures.stop_video(ui.player.frame())
    else:
        app.captures.start_video(ui.size, ui.player.frame(), app.now, voice)


def save_picture(ui: WindowState, vectors: bool = False) -> None:
    session = ui.player.session
    if session and not session.playing and not session.playback.failure:
        session.playback.clock.show_whole_step()  # a step that is playing out is shown as it ends
    ui.app.captures.ask_for_still(vectors)


def save_run(ui: WindowState, session: Session) -> None:
    recipe = session.recipe()
    path = ui.app.captures.save(recipe)
    if ui.player.drafts:
        ui.player.drafts.saved(recipe)
    ui.player.messages.report(f"Saved {path}")


def pause_video(ui: WindowState) -> None:
    ui.app.captures.toggle_pause(ui.app.now)


ROWS = (
    row(
        "Record a video; with your voice",
        anywhere("v", "Record", toggle_recording),
        anywhere("shift+v", "With voice", partial(toggle_recording, voice=True)),
    ),
    row("Pause or resume the recording", anywhere("shift+r", "Pause recording", pause_video)),
    row(
        "Save a picture; SVG and PDF; the run",
        anywhere("s", "Save a picture", save_picture),
        anywhere("shift+s", "Save as SVG and PDF", partial(save_picture, vectors=True)),
        on_scene("ctrl+s", "Save the run", save_run),
    ),
)
