"""The flock scene."""

from scenes.flock.scene import SCENE

__all__ = ["SCENE"]
