"""The stocks scene."""

from scenes.stocks.scene import SCENE

__all__ = ["SCENE"]
