"""The langton scene."""

from scenes.langton.scene import SCENE

__all__ = ["SCENE"]
