"""The boids scene."""

from scenes.boids.scene import SCENE

__all__ = ["SCENE"]
