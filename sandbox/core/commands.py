"""A command is declared once, and serves the keyboard, buttons, the help and the docs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

Action = TypeVar("Action", bound=Callable[..., Any])
DECLARED = "declared_keys"


@dataclass(frozen=True)
class Command(Generic[Action]):
    keys: tuple[str, ...]  # such as "x", "]", "shift+left" or "ctrl+c"
    label: str
    action: Action
    repeats: bool = False  # while its key is held


def key(name: str, label: str, **arguments: object) -> Callable[[Action], Action]:
    """Bind a key to a picture's method, which is called with `moment`, `view` and `arguments`."""

    def declare(method: Action) -> Action:
        setattr(method, DECLARED, [(name, label, arguments), *getattr(method, DECLARED, [])])
        return method

    return declare


def declared_commands(owner: object) -> list[Command[Any]]:
    """Those that `key` declared on its methods, in the order written."""
    members = {name: m for cls in reversed(type(owner).__mro__) for name, m in vars(cls).items()}
    return [
        Command((key_name,), label, partial(getattr(owner, name), **arguments))
        for name, member in members.items()
        for key_name, label, arguments in getattr(member, DECLARED, [])
    ]
