"""The strategies scene."""

from scenes.strategies.scene import SCENE

__all__ = ["SCENE"]
