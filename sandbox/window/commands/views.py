"""A scene's other faces: its explanation, game, twin, band, source and notes."""

from sandbox.core.errors import InputError
from sandbox.core.presentation import check_view
from sandbox.player.session import Session
from sandbox.window.commands.declare import anywhere, on_scene, row
from sandbox.window.state import WindowState


def explain(ui: WindowState, session: Session) -> None:
    check_view(session.scene, "explain")
    if session.view.stage is not None:
        session.uncover()
    elif session.step and not session.stages():
        raise InputError("There is nothing to explain at this step.")
    else:
        session.explain(0)


def source(ui: WindowState, session: Session) -> None:
    look = ui.player.look
    ui.player.set_appearance(main_view="scene" if look.main_view == "source" else "source")


def game(ui: WindowState, session: Session) -> None:
    if not session.scene.game:
        playable = ", ".join(scene.title for scene in ui.player.scenes.values() if scene.game)
        raise InputError(f"{session.scene.title} has no game. These scenes have one: {playable}.")
    session.toggle_game()


def compare(ui: WindowState, session: Session) -> None:
    session.toggle_twin()


def other_twin(ui: WindowState, session: Session) -> None:
    session.select(session.selected + 1)


def control(ui: WindowState, session: Session) -> None:
    session.toggle_control()


def band(ui: WindowState, session: Session) -> None:
    ui.player.toggle_band(session)


def chart(ui: WindowState, session: Session) -> None:
    look = ui.player.look
    shown = look.main_view == "chart" and not session.covered
    session.uncover()
    ui.player.set_appearance(main_view="scene" if shown else "chart")


def toggle_first_steps(ui: WindowState, session: Session) -> None:
    look = ui.player.look
    session.uncover()
    ui.player.set_appearance(main_view="chart", late=not (look.late and look.main_view == "chart"))


def notes(ui: WindowState) -> None:
    player = ui.player
    if player.look.main_view == "notes" and not player.overlay:
        player.set_appearance(main_view="scene")
    elif player.session and player.overlay != "gallery":
        player.toggle_overlay("notes")


ROWS = (
    row("Explain this step, stage by stage", on_scene("e", "Explain", explain)),
    row("Show the source code", on_scene("shift+e", "Source", source)),
    row("Play against the champion", on_scene("g", "Game", game)),
    row(
        "Add a second run; choose one",
        on_scene("a", "Twin", compare),
        on_scene("w", "Other twin", other_twin),
    ),
    row("Compare with the control", on_scene("ctrl+a", "Control", control)),
    row("Average of 20 seeds", on_scene("shift+a", "Average of 20 seeds", band)),
    row("Show a large chart", on_scene("shift+c", "Chart", chart)),
    row(
        "Hide the chart's first steps",
        on_scene("shift+x", "Hide the first steps", toggle_first_steps),
    ),
    row("Notes: idea, equation, things to try", anywhere("i", "Notes", notes)),
)
