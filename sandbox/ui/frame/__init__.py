"""The parts of a frame, and `compose`, which paints them for window, still and video alike."""
