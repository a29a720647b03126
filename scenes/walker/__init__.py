"""The walker scene."""

from scenes.walker.scene import SCENE

__all__ = ["SCENE"]
