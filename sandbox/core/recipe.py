"""Everything needed to put a moment back on screen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sandbox.core.moment import AnySnapshot
from sandbox.core.run import AnyRun
from sandbox.core.scene import AnyScene
from sandbox.core.states import digest
from sandbox.core.view import View


@dataclass(frozen=True)
class Recipe:
    runs: tuple[AnyRun, ...]  # one, or two twins
    step: int = 0
    view: View = field(default_factory=View)
    selected: int = 0  # the twin that the panel changes
    digests: tuple[str, ...] = ()  # what a stored run came to, to hold its replay against

    @property
    def scene(self) -> AnyScene:
        return self.runs[0].scene

    def discrepancy(self, ends: Sequence[AnySnapshot]) -> str:
        """What to tell the user, if the replay of this stored run came to something else."""
        if self.ending_in(ends).digests == self.digests:
            return ""
        why = self.scene.reread(self.runs[0].params)
        return f"This replay differs from the run that was stored. {why}".strip()

    def ending_in(self, ends: Sequence[AnySnapshot]) -> "Recipe":
        """At the moment that its runs have come to, and ready to be stored."""
        digests = tuple(digest(end.state) for end in ends)
        return replace(self, step=max(end.step for end in ends), digests=digests)
