"""Putting things in the captures folder, and bringing drafts back from it."""

from functools import partial

from sandbox.core.errors import InputError
from sandbox.player.session import Session
from sandbox.window.commands.declare import anywhere, on_scene, row
from sandbox.window.desk import Desk


def video(desk: Desk, voice: bool = False) -> None:
    app = desk.app
    if app.captures.recorder and voice and not app.captures.wants_voice:
        app.captures.add_voice(app.now)
    elif app.captures.recorder:
        app.captures.stop_video(desk.player.frame())
    else:
        app.captures.start_video(desk.size, desk.player.frame(), app.now, voice)


def still(desk: Desk, vectors: bool = False) -> None:
    session = desk.player.session
    if session and not session.playing and not session.playback.fault:
        session.playback.clock.show_whole_step()  # a step that is playing out is shown as it ends
    desk.app.captures.ask_for_still(vectors)


def save(desk: Desk, session: Session) -> None:
    recipe = session.recipe()
    path = desk.app.captures.save(recipe)
    if desk.player.drafts:
        desk.player.drafts.saved(recipe)
    desk.player.notices.report(f"Saved {path}")


def open_draft(desk: Desk) -> None:
    draft = desk.player.drafts.earlier() if desk.player.drafts else None
    if draft is None:
        raise InputError(f"There is no unsaved work in {desk.app.captures.folder}.")
    desk.player.open(draft)


ROWS = (
    row(
        "Start or stop a video; with voice",
        anywhere("v", "Record", video),
        anywhere("shift+v", "With voice", partial(video, voice=True)),
    ),
    row(
        "A still; as vectors; save the run",
        anywhere("s", "Still", still),
        anywhere("shift+s", "Vectors", partial(still, vectors=True)),
        on_scene("ctrl+s", "Save", save),
    ),
    row("Bring back unsaved work", anywhere("ctrl+o", "Unsaved work", open_draft)),
)
