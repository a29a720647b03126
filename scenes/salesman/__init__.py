"""The salesman scene."""

from scenes.salesman.scene import SCENE

__all__ = ["SCENE"]
