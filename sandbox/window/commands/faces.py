"""A scene's other faces: its explanation, game, twin, band, source and notes."""

from sandbox.core.errors import InputError
from sandbox.core.presentation import check_view
from sandbox.player.session import Session
from sandbox.window.commands.declare import anywhere, on_scene, row
from sandbox.window.desk import Desk


def explain(desk: Desk, session: Session) -> None:
    check_view(session.scene, "explain")
    if session.view.stage is not None:
        session.uncover()
    elif session.step and not session.stages():
        raise InputError("There is nothing to explain at this step.")
    else:
        session.explain(0)


def source(desk: Desk, session: Session) -> None:
    look = desk.player.look
    desk.player.set_look(face="stage" if look.face == "source" else "source")


def game(desk: Desk, session: Session) -> None:
    if not session.scene.game:
        playable = ", ".join(scene.title for scene in desk.player.scenes.values() if scene.game)
        raise InputError(f"{session.scene.title} has no game. These do: {playable}.")
    session.toggle_game()


def compare(desk: Desk, session: Session) -> None:
    session.toggle_twin()


def other_twin(desk: Desk, session: Session) -> None:
    session.select(session.selected + 1)


def control(desk: Desk, session: Session) -> None:
    session.toggle_control()


def band(desk: Desk, session: Session) -> None:
    desk.player.toggle_band(session)


def chart(desk: Desk, session: Session) -> None:
    look = desk.player.look
    shown = look.face == "chart" and not session.covered
    session.uncover()
    desk.player.set_look(face="stage" if shown else "chart")


def late(desk: Desk, session: Session) -> None:
    look = desk.player.look
    session.uncover()
    desk.player.set_look(face="chart", late=not (look.late and look.face == "chart"))


def notes(desk: Desk) -> None:
    player = desk.player
    if player.look.face == "notes" and not player.overlay:
        player.set_look(face="stage")
    elif player.session and player.overlay != "gallery":
        player.toggle_overlay("notes")


ROWS = (
    row("Explain this step, stage by stage", on_scene("e", "Explain", explain)),
    row("The source, beside the stage", on_scene("shift+e", "Source", source)),
    row("Play against the champion", on_scene("g", "Game", game)),
    row(
        "Add a twin, choose which",
        on_scene("a", "Twin", compare),
        on_scene("w", "Other twin", other_twin),
    ),
    row("Compare with the control", on_scene("ctrl+a", "Control", control)),
    row("The band over many seeds", on_scene("shift+a", "Band", band)),
    row("The chart, large", on_scene("shift+c", "Large chart", chart)),
    row("The chart, less its start", on_scene("shift+x", "Chart, less its start", late)),
    row("Notes: idea, equation, things to try", anywhere("i", "Notes", notes)),
)
