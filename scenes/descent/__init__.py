"""The descent scene."""

from scenes.descent.scene import SCENE

__all__ = ["SCENE"]
