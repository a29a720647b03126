"""The one table of keys. It drives the keyboard, the help sheet and the docs."""

from collections.abc import Mapping
from typing import NamedTuple


class Binding(NamedTuple):
    label: str
    help: str
    commands: Mapping[str, str]  # key name -> the name of a function in `ui.commands`
    repeats: bool = False  # when held


def _all(command: str, *keys: str) -> dict[str, str]:
    return dict.fromkeys(keys, command)


BINDINGS = (
    Binding("Space", "Pause, resume", {"space": "pause"}),
    Binding("→  ←", "One step forward, back", {"right": "forward", "left": "back"}, True),
    Binding(
        "PgDn  PgUp",
        "Next, previous stage, step or cue",
        {"pagedown": "advance", "pageup": "retreat"},
    ),
    Binding("+  −", "Faster, slower", {"+": "faster", "-": "slower"}),
    Binding("R  N", "Reset with the same seed, a new seed", {"r": "reset", "n": "new_seed"}),
    Binding("P", "Next preset", {"p": "next_preset", "shift+p": "previous_preset"}),
    Binding("↑  ↓", "Choose a parameter", {"up": "up", "down": "down"}, True),
    Binding("Shift+←  →", "Change it", {"shift+left": "decrease", "shift+right": "increase"}, True),
    Binding("Enter", "Type its value", {"enter": "enter"}),
    Binding("Ctrl+Z", "Undo a reset, change or edit", {"ctrl+z": "undo"}),
    Binding("E", "Explain this step, stage by stage", {"e": "explain"}),
    Binding("G", "Play against the champion", {"g": "game"}),
    Binding("A  W", "Compare with a twin, choose which", {"a": "compare", "w": "other_twin"}),
    Binding("Shift+A", "The band over many seeds", {"shift+a": "band"}),
    Binding("I", "Notes: idea, equation, things to try", {"i": "notes"}),
    Binding("1 … 9, 0", "Jump to a scene", _all("jump", *"1234567890")),
    Binding(
        "Tab",
        "Next scene (with Shift, previous)",
        {"tab": "next_scene", "shift+tab": "previous_scene"},
    ),
    Binding("M", "Gallery", {"m": "gallery"}),
    Binding("V", "Start, stop a video", {"v": "video"}),
    Binding("S  Ctrl+S", "Save a still, save the run", {"s": "still", "ctrl+s": "save"}),
    Binding("Ctrl+B", "Add this moment to a lecture", {"ctrl+b": "bookmark"}),
    Binding("Ctrl+V", "Paste into the scene", {"ctrl+v": "paste"}),
    Binding("C  T", "Clean view; light or dark", {"c": "clean", "t": "theme"}),
    Binding("F  F11", "Full screen", _all("fullscreen", "f", "f11")),
    Binding("Ctrl +  −", "Text size", {"ctrl++": "larger", "ctrl+-": "smaller"}),
    Binding("B  .", "Blank the screen", _all("blank", "b", ".")),
    Binding("H  ?  F1", "Help", _all("help", "h", "?", "f1")),
    Binding("Esc  F5", "Close what lies over the scene", {"escape": "close", "f5": "uncover"}),
    Binding("Ctrl+Q", "Quit", {"ctrl+q": "quit"}),
)

COMMANDS = {key: name for binding in BINDINGS for key, name in binding.commands.items()}
REPEATING = {key for binding in BINDINGS if binding.repeats for key in binding.commands}
NEVER_A_GAMES = {"escape", "g", "pagedown", "pageup", ".", "f5", "ctrl+q"}


def key_label(key: str) -> str:
    return "+".join(part.capitalize() for part in key.split("+"))
