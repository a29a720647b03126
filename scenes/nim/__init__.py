"""The nim scene."""

from scenes.nim.scene import SCENE

__all__ = ["SCENE"]
