"""Everything needed to put a moment back on screen."""

from dataclasses import dataclass, field
from typing import Any

from sandbox.core.run import Run
from sandbox.core.scene import AnyScene
from sandbox.core.view import View


@dataclass(frozen=True)
class Recipe:
    runs: tuple[Run[Any, Any], ...]  # one, or two twins
    preset: str = "default"
    step: int = 0
    view: View = field(default_factory=View)
    selected: int = 0  # the twin that the panel changes
    digests: tuple[str, ...] = ()  # what a stored run came to, to hold its replay against

    @property
    def scene(self) -> AnyScene:
        return self.runs[0].scene
