"""A user's scene in one file: the Scene contract, with the defaults filled in."""

from sandbox.own.loading import (
    has_changed,
    is_scene_file,
    load_scene,
    open_scene,
    read_scene_file,
    reloaded,
    time_limit,
)
from sandbox.own.script import MistakeError

__all__ = [
    "MistakeError",
    "has_changed",
    "is_scene_file",
    "load_scene",
    "open_scene",
    "read_scene_file",
    "reloaded",
    "time_limit",
]
