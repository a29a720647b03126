"""The tree scene."""

from scenes.tree.scene import SCENE

__all__ = ["SCENE"]
