"""The brownian scene."""

from scenes.brownian.scene import SCENE

__all__ = ["SCENE"]
