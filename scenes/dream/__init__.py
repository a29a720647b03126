"""The dream scene."""

from scenes.dream.scene import SCENE

__all__ = ["SCENE"]
