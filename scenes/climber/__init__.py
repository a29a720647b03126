"""The climber scene."""

from scenes.climber.scene import SCENE

__all__ = ["SCENE"]
