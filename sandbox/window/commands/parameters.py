"""The panel, by keyboard."""

from functools import partial

from sandbox.core.actions import Change
from sandbox.core.errors import InputError
from sandbox.core.spec import Spec
from sandbox.formats.files import typed_value
from sandbox.frame import sliders
from sandbox.frame.textfield import TextField
from sandbox.player.session import Session
from sandbox.window.commands.declare import on_scene, row
from sandbox.window.desk import Desk


def move_cursor(by: int, desk: Desk, session: Session) -> None:
    names = [spec.name for spec in session.timeline.params.relevant()]
    cursor = desk.controls.cursor
    if names:
        place = names.index(cursor) + by if cursor in names else min(by, 0)
        desk.set_controls(cursor=names[place % len(names)])
    if names and not desk.app.has_console:  # or the panel is on show already
        desk.player.set_look(clean=False, face="stage")


def nudge(by: int, desk: Desk, session: Session) -> None:
    spec = _chosen(desk, session)
    params = session.timeline.params
    options = session.scene.suggestions(spec.name, params)
    value = sliders.nudged(spec, getattr(params, spec.name), by, options)
    desk.player.editor.change(session, Change(spec.name, value))


def enter(desk: Desk, session: Session) -> None:
    spec = _chosen(desk, session)

    def accept(text: str) -> None:
        desk.player.editor.change(session, Change(spec.name, typed_value(spec, text)))

    advice = f"Type {spec.allowed}. Enter sets it, Esc leaves it."
    field = TextField(f"{spec.label}: {spec.help}", advice, accept, numeric=spec.numeric)
    text = spec.typed(getattr(session.timeline.params, spec.name))
    desk.set_controls(typing=field.holding(text))


def _chosen(desk: Desk, session: Session) -> Spec:
    specs = session.timeline.params.relevant()
    if not specs:
        raise InputError(f"{session.scene.title} has no parameters.")
    spec: Spec = next((spec for spec in specs if spec.name == desk.controls.cursor), specs[0])
    desk.set_controls(cursor=spec.name)
    return spec


ROWS = (
    row(
        "Choose a parameter",
        on_scene("up", "Previous parameter", partial(move_cursor, -1), repeats=True),
        on_scene("down", "Next parameter", partial(move_cursor, 1), repeats=True),
    ),
    row(
        "Change it",
        on_scene("shift+left", "Less", partial(nudge, -1), repeats=True),
        on_scene("shift+right", "More", partial(nudge, 1), repeats=True),
    ),
    row("Type its value", on_scene("enter", "Type", enter)),
)
