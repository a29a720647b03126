"""How far a long piece of work has got, told to whoever is waiting for it."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

listener: ContextVar[Callable[[float], None]] = ContextVar("listener", default=lambda share: None)


def reporting(items: Sequence[T]) -> Iterator[T]:
    """The items, while the share that is done is passed on."""
    for done, item in enumerate(items):
        listener.get()(done / len(items))
        yield item
