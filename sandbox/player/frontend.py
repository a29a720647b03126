"""What a player needs from whatever shows it. The defaults do nothing."""

from collections.abc import Sequence

from sandbox.core.scene import Export
from sandbox.formats.cues import Lecture
from sandbox.player.frame import Frame


class Frontend:
    def export(self, export: Export) -> None:
        """Put a scene's text on the clipboard, or in a file."""

    def check_lecture(self, lecture: Lecture) -> Sequence[str]:
        """Raise InputError if it cannot be shown. Return any warnings."""
        return ()

    def check_frame(self, frame: Frame) -> None:
        """Raise InputError if a user's scene cannot draw it."""
