import gc
import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts deaf to Ctrl+C
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # every core already has a worker
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every new process compiles the whole program
sys.dont_write_bytecode = False

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("PAPERBAG_EXAMPLES", "40")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

gc.set_threshold(20_000)  # the usual 700 spends a fiftieth of the time on finding no garbage


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """All the tests of a scene or a lecture go to one worker, where they share its runs."""
    from sandbox.formats.lectures import built_in
    from scenes import NAMES

    groups = [*NAMES, *built_in()]
    for item in items:
        values = item.callspec.params if hasattr(item, "callspec") else {}
        name = values.get("name") or values.get("lecture") or item.path.stem.removeprefix("test_")
        if name in groups:
            item.add_marker(pytest.mark.xdist_group(name))


def pytest_collection_finish():
    gc.freeze()  # or every full collection would visit all modules and tests


@pytest.fixture(autouse=True, scope="session")
def quick_fonts():
    """Half of a small PDF's time goes on cutting down tables of a font that no PDF viewer reads."""
    from fontTools.subset import Subsetter

    def subset(subsetter, font, original=Subsetter.subset):
        subsetter.options.drop_tables += ["GPOS", "GSUB", "GDEF", "kern", "MATH"]
        original(subsetter, font)

    Subsetter.subset = subset


@pytest.fixture
def lecturer(tmp_path, monkeypatch):
    """Fails the test if anything threw that the window would have survived."""
    from sandbox.devices import pixels
    from sandbox.devices.cache import SurfaceCache
    from tests.support.lecturer import Lecturer

    # A backdrop that an earlier test has painted would leave its words out of this test's frames.
    monkeypatch.setattr(pixels, "_backdrops", SurfaceCache(32 << 20))
    lecturer = Lecturer(tmp_path / "captures")
    yield lecturer
    lecturer.app.close()
    assert not lecturer.bugs
