"""The pareto scene."""

from scenes.pareto.scene import SCENE

__all__ = ["SCENE"]
