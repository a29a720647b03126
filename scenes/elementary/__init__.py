"""The elementary scene."""

from scenes.elementary.scene import SCENE

__all__ = ["SCENE"]
