"""The bees scene."""

from scenes.bees.scene import SCENE

__all__ = ["SCENE"]
