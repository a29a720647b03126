"""The colours scene."""

from scenes.colours.scene import SCENE

__all__ = ["SCENE"]
