"""The scenes, in the gallery's order. Each module names its scene `SCENE`."""

from importlib import import_module

from sandbox.core.scene import Registry

NAMES = (
    *("cannon", "nim", "robot", "dilemma", "pole", "walker"),
    *("flock", "swarm", "ants", "bees"),
    *("turtle", "darts", "brownian", "stocks"),
    *("life", "langton", "elementary", "colours", "dream", "density"),
    *("climber", "descent", "salesman", "tree", "boundary"),
)

SCENES: Registry = {name: import_module(f"scenes.{name}").SCENE for name in NAMES}
