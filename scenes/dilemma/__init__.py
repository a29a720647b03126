"""The dilemma scene."""

from scenes.dilemma.scene import SCENE

__all__ = ["SCENE"]
