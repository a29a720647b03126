"""A scene's other views: Explain, its game, a twin, the average, source and notes."""

from sandbox.core.errors import InputError
from sandbox.core.presentation import check_view
from sandbox.player.session import Session
from sandbox.window.commands.declare import anywhere, on_scene, row
from sandbox.window.state import WindowState

SMALL_PLACE = 0.6  # of a deck page's width or height


def toggle_explain(ui: WindowState, session: Session) -> None:
    check_view(session.scene, "explain")
    session.toggle_explanation()
    if session.view.stage is not None:
        _suggest_whole_screen(ui)


def toggle_source(ui: WindowState, session: Session) -> None:
    look = ui.player.look
    ui.player.set_appearance(main_view="scene" if look.main_view == "source" else "source")
    if look.main_view != "source":
        _suggest_whole_screen(ui)


def _suggest_whole_screen(ui: WindowState) -> None:
    """Views with much text are hard to read in a small place on a deck's page."""
    frame = ui.player.frame()
    place = frame.slide.inset if frame.slide and frame.screen == "page" else None
    if place and min(place.width, place.height) < SMALL_PLACE:
        ui.player.messages.say("Press C to give this view the whole screen.", hint=True)


def toggle_game(ui: WindowState, session: Session) -> None:
    if not session.scene.game:
        playable = ", ".join(scene.title for scene in ui.player.scenes.values() if scene.game)
        raise InputError(f"{session.scene.title} has no game. These scenes have one: {playable}.")
    session.toggle_game()


def toggle_twin(ui: WindowState, session: Session) -> None:
    session.toggle_twin()


def other_twin(ui: WindowState, session: Session) -> None:
    session.select(session.selected + 1)


def toggle_control(ui: WindowState, session: Session) -> None:
    session.toggle_control()


def toggle_band(ui: WindowState, session: Session) -> None:
    ui.player.toggle_band(session)


def toggle_chart(ui: WindowState, session: Session) -> None:
    look = ui.player.look
    shown = look.main_view == "chart" and not session.covered
    session.uncover()
    ui.player.set_appearance(main_view="scene" if shown else "chart")


def toggle_chart_start(ui: WindowState, session: Session) -> None:
    look = ui.player.look
    session.uncover()
    is_hiding = look.hides_first_steps and look.main_view == "chart"
    ui.player.set_appearance(main_view="chart", hides_first_steps=not is_hiding)


def toggle_notes(ui: WindowState) -> None:
    player = ui.player
    if player.look.main_view == "notes" and not player.overlay:
        player.set_appearance(main_view="scene")
    elif player.session and player.overlay != "gallery":
        player.toggle_overlay("notes")


ROWS = (
    row("Explain this step, stage by stage", on_scene("e", "Explain", toggle_explain)),
    row("Show the source code", on_scene("shift+e", "Source", toggle_source)),
    row("Play against the champion", on_scene("g", "Game", toggle_game)),
    row(
        "Add a second run; choose one",
        on_scene("a", "Twin", toggle_twin),
        on_scene("w", "Other twin", other_twin),
    ),
    row("Compare with the control", on_scene("ctrl+a", "Control", toggle_control)),
    row("Average of 20 seeds", on_scene("shift+a", "Average of 20 seeds", toggle_band)),
    row("Show a large chart", on_scene("shift+c", "Chart", toggle_chart)),
    row(
        "Hide the chart's first steps",
        on_scene("shift+x", "Hide the first steps", toggle_chart_start),
    ),
    row("Notes: idea, equation, things to try", anywhere("i", "Notes", toggle_notes)),
)
