"""The schema scene."""

from scenes.schema.scene import SCENE

__all__ = ["SCENE"]
