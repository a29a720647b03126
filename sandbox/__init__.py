"""Paper Bag: evolution, swarms, diffusion and cellular automata, live in the lecture hall."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sandbox.api import run, sweep
    from sandbox.contract import check
    from sandbox.core.params import param
    from sandbox.kernels.evolution import bits, integers, permutation, reals

__version__ = "0.2.0"
__all__ = ["bits", "check", "integers", "param", "permutation", "reals", "run", "sweep"]
_HOMES = {"run": "api", "sweep": "api", "check": "contract", "param": "core.params"}


def __getattr__(name: str) -> object:
    """Each is loaded when it is first used, so that importing a kernel loads only numpy."""
    if name not in __all__:
        raise AttributeError(f"sandbox has no {name}. It has {', '.join(__all__)}.")
    return getattr(import_module(f"sandbox.{_HOMES.get(name, 'kernels.evolution')}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
