"""The turtle scene."""

from scenes.turtle.scene import SCENE

__all__ = ["SCENE"]
