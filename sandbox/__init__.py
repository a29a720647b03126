"""Paper Bag: evolution, swarms, diffusion and cellular automata, live in the lecture hall."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.core.version import VERSION

if TYPE_CHECKING:
    from sandbox.api import evolve, run, sweep
    from sandbox.contract import check
    from sandbox.core.params import param
    from sandbox.kernels.evolution import bits, integers, permutation, reals

__version__ = VERSION
__all__ = ["bits", "check", "evolve", "integers", "param", "permutation", "reals", "run", "sweep"]
_HOMES = {
    "run": "api",
    "evolve": "api",
    "sweep": "api",
    "check": "contract",
    "param": "core.params",
}
_NEED_SCENES = "run", "evolve", "sweep", "check"


def _check_scenes_package() -> None:
    """A user's own `scenes.py` would be imported in place of ours."""
    found = find_spec("scenes")
    ours = Path(__file__).resolve().parents[1] / "scenes" / "__init__.py"
    if found and found.origin and Path(found.origin).resolve() != ours:
        raise ImportError(f"{found.origin} hides Paper Bag's package `scenes`. Rename your file.")


def __getattr__(name: str) -> object:
    """Each is loaded when it is first used, so that importing a kernel loads only numpy."""
    if name not in __all__:
        raise AttributeError(f"sandbox has no {name}. It has {', '.join(__all__)}.")
    if name in _NEED_SCENES:
        _check_scenes_package()
    return getattr(import_module(f"sandbox.{_HOMES.get(name, 'kernels.evolution')}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
