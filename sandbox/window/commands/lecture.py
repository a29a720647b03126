"""Writing a lecture by example."""

from sandbox.capture.bookmarks import bookmark
from sandbox.player.session import Session
from sandbox.window.commands.declare import on_scene, row
from sandbox.window.desk import Desk


def add_cue(desk: Desk, session: Session) -> None:
    path = bookmark(desk.app.captures, session.recipe(), desk.player.look.clean)
    desk.player.notices.report(f"Added a cue to {path}")


ROWS = (row("Add this moment to a lecture", on_scene("ctrl+b", "Bookmark", add_cue)),)
