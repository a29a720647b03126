"""Reset, seeds, presets, paste and undo."""

from functools import partial

from sandbox.core.seeds import fresh_seed, typed_seed
from sandbox.core.source import PASTED, Source
from sandbox.frame.menu import Item, Menu
from sandbox.frame.textfield import TextField
from sandbox.player.session import Session
from sandbox.window.clipboard import read_clipboard
from sandbox.window.commands.declare import anywhere, on_scene, row
from sandbox.window.state import WindowState


def reset(ui: WindowState, session: Session) -> None:
    session.reset()


def new_seed(ui: WindowState, session: Session) -> None:
    while (seed := fresh_seed()) == session.timeline.run.seed:
        pass
    session.reset(seed)


def type_seed(ui: WindowState, session: Session) -> None:
    def accept(text: str) -> None:
        session.reset(typed_seed(text))

    advice = "Type a whole number. Press Enter to restart with it, or Esc to cancel."
    field = TextField("Seed: the same one always gives the same run", advice, accept, numeric=True)
    ui.set_widgets(typing=field.holding(str(session.timeline.run.seed)))


def shift_preset(by: int, ui: WindowState, session: Session) -> None:
    names = list(session.scene.all_presets())
    name = names[(names.index(session.timeline.run.preset) + by) % len(names)]
    session.use_preset(name)
    ui.player.messages.say(f"{name}: {session.scene.preset(name).help}")


def list_presets(ui: WindowState, session: Session) -> None:
    def use(name: str, ui: WindowState) -> None:
        session.use_preset(name)

    items = tuple(
        Item(name, partial(use, name), preset.help, current=name == session.timeline.run.preset)
        for name, preset in session.scene.all_presets().items()
    )
    ui.offer(Menu("Presets", items, "shift+l"))


def undo(ui: WindowState) -> None:
    """If the pen is on, or ink was just erased, it undoes that.

    On a cue whose run is as scripted, it takes back a change to the lecture.
    """
    player = ui.player
    presenter = player.presenter
    if player.pen.tool == "pen" or player.pen.was_wiped(player.ink_area):
        player.pen.undo(player.ink_area)
    elif player.lecture_editor.can_undo and presenter and presenter.here and not presenter.modified:
        player.lecture_editor.undo()
    elif player.session and player.overlay != "gallery":
        player.uncover()
        player.editor.undo(player.session)


def paste(ui: WindowState, session: Session) -> None:
    text = read_clipboard()
    if session.playback.begun:
        source = Source(PASTED, text.encode("utf-8", "replace"))
        response = session.scene.paste(source, session.timeline.moment(), session.view)
        ui.player.editor.respond(session, response)


ROWS = (
    row(
        "Reset: same seed, new seed",
        on_scene("r", "Reset", reset),
        on_scene("n", "New seed", new_seed),
    ),
    row("Type a seed", on_scene("shift+n", "Type a seed", type_seed)),
    row(
        "Next, previous preset",
        on_scene("p", "Next preset", partial(shift_preset, 1)),
        on_scene("shift+p", "Previous preset", partial(shift_preset, -1)),
    ),
    row("The list of presets", on_scene("shift+l", "Presets", list_presets)),
    row("Undo a reset, change or edit", anywhere("ctrl+z", "Undo", undo)),
    row("Paste into the scene", on_scene("ctrl+v", "Paste", paste)),
)
