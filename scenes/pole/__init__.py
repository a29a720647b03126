"""The pole scene."""

from scenes.pole.scene import SCENE

__all__ = ["SCENE"]
