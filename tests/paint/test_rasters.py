import numpy as np

from sandbox.devices import rasters
from sandbox.devices.cache import SurfaceCache


def test_pictures_that_come_and_go_are_never_taken_for_each_other(monkeypatch):
    monkeypatch.setattr(rasters, "_pictures", SurfaceCache(5000))
    for shade in range(200):
        picture = np.full((8, 8, 3), shade, np.uint8)
        surface = rasters.scaled(picture, (8, 8))
        assert surface.get_at((0, 0)).r == shade and rasters.scaled(picture, (8, 8)) is surface
