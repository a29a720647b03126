"""The ants scene."""

from scenes.ants.scene import SCENE

__all__ = ["SCENE"]
