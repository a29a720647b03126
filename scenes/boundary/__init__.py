"""The boundary scene."""

from scenes.boundary.scene import SCENE

__all__ = ["SCENE"]
