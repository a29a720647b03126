"""The life scene."""

from scenes.life.scene import SCENE

__all__ = ["SCENE"]
