"""The cannon scene."""

from scenes.cannon.scene import SCENE

__all__ = ["SCENE"]
