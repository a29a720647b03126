"""The robot scene."""

from scenes.robot.scene import SCENE

__all__ = ["SCENE"]
