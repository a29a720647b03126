"""The swarm scene."""

from scenes.swarm.scene import SCENE

__all__ = ["SCENE"]
