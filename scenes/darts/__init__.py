"""The darts scene."""

from scenes.darts.scene import SCENE

__all__ = ["SCENE"]
