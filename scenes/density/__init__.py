"""The density scene."""

from scenes.density.scene import SCENE

__all__ = ["SCENE"]
