import numpy as np
from pygame import Surface

from sandbox.devices import cache, rasters
from sandbox.devices.cache import SurfaceCache


def test_pictures_that_come_and_go_are_never_taken_for_each_other(monkeypatch):
    monkeypatch.setattr(rasters, "_pictures", SurfaceCache(5000))
    for shade in range(200):
        picture = np.full((8, 8, 3), shade, np.uint8)
        surface = rasters.scaled(picture, (8, 8))
        assert surface.get_at((0, 0)).r == shade and rasters.scaled(picture, (8, 8)) is surface


def test_a_surface_is_dropped_after_a_long_time_without_use(monkeypatch):
    surfaces, dot = SurfaceCache(1 << 20), Surface((1, 1))
    monkeypatch.setattr(cache, "monotonic", lambda: 0)
    surfaces.put("left", dot)
    surfaces.put("on screen", dot)
    monkeypatch.setattr(cache, "monotonic", lambda: cache.LONGEST_UNUSED + 1)
    surfaces.get("on screen")
    surfaces.put("new", dot)
    assert [surfaces.get(key) for key in ("left", "on screen", "new")] == [None, dot, dot]
