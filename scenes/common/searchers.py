"""The turtles that search for a lowest point keep their names and colours from scene to scene."""

from sandbox.core.canvas import Colour

NAMES = {"gradient": "gradient", "climb": "climber", "anneal": "annealer"}
COLOURS: dict[str, Colour] = {"gradient": "purple", "climb": "blue", "anneal": "red"}
