"""What the page's controls ask of the scene on screen, by the names that its script uses."""

from collections.abc import Callable
from functools import partial

from sandbox.core.actions import Change
from sandbox.core.seeds import fresh_seed, typed_seed
from sandbox.frame import sliders
from sandbox.player.player import Player
from sandbox.player.session import Session


def _play(player: Player, session: Session) -> None:
    if session.playback.done and session.step and not session.animating:
        session.seek(0)
    session.toggle_pause()


def _control(player: Player, session: Session) -> None:
    if len(session.runs) == 2:
        session.toggle_twin()
    else:
        session.toggle_control()


def _toggle_view(name: str, player: Player, session: Session) -> None:
    player.set_appearance(main_view="scene" if player.look.main_view == name else name)


def _type(player: Player, session: Session, name: str, text: str) -> None:
    value = session.scene.params.spec(name).parse(text)
    player.editor.change(session, Change(name, value))


def _slide(player: Player, session: Session, name: str, share: float) -> None:
    value = sliders.value_at(session.scene.params.spec(name), share)
    player.editor.change(session, Change(name, value))


def _nudge(player: Player, session: Session, name: str, by: int) -> None:
    params = session.timeline.params
    value = sliders.adjacent_value(params.spec(name), getattr(params, name), by)
    player.editor.change(session, Change(name, value))


COMMANDS: dict[str, Callable[..., object]] = {
    "play": _play,
    "move": lambda _, session, by: session.move(by),
    "seek": lambda _, session, step: session.seek(step),
    "speed": lambda _, session, notches: session.playback.clock.shift(notches),
    "restart": lambda _, session: session.reset(),
    "undo": lambda player, session: player.editor.undo(session),
    "seed": lambda _, session, text: session.reset(typed_seed(text)),
    "newSeed": lambda _, session: session.reset(fresh_seed()),
    "preset": lambda _, session, name: session.use_preset(name),
    "type": _type,
    "slide": _slide,
    "nudge": _nudge,
    "key": lambda player, session, key: player.editor.press(session, key),
    "explain": lambda _, session: session.toggle_explanation(),
    "stage": lambda _, session, stage: session.explain(stage),
    "control": _control,
    "twin": lambda _, session, twin: session.select(twin),
    "game": lambda _, session: session.toggle_game(),
    "chart": partial(_toggle_view, "chart"),
    "source": partial(_toggle_view, "source"),
    "enterCall": lambda player, _, line, column: player.source_browser.enter((line, column)),
    "leaveCall": lambda player, _, depth: player.source_browser.leave(depth),
}
