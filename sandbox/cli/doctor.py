"""Check the display, font, encoder, microphones and captures folder, and time every scene."""

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

import numpy as np

from sandbox.cli.options import Parser
from sandbox.cli.output import progress
from sandbox.core.errors import InputError, describe
from sandbox.core.recipe import Recipe
from sandbox.core.registry import Registry
from sandbox.core.run import begin
from sandbox.devices import lettering, microphone
from sandbox.devices.pixels import Pixels
from sandbox.formats.embedded import mp4_recipe
from sandbox.frame.compose import compose
from sandbox.frame.widgets import WidgetState
from sandbox.player.frame import Frame
from sandbox.player.player import TIMEOUT
from sandbox.player.session import Session
from sandbox.window.display import display_sizes, open_display
from sandbox.window.loop import HERTZ

FULL_HD = (1920, 1080)
WARM_UP, SAMPLES = 3, 100
SPAN = 10  # seconds of each scene that the samples cover
SIGNS = "θσ→×✓"
OPTIONAL = "display", "chapters", "microphones"  # the program works without these


def run(words: list[str], scenes: Registry) -> int:
    parser = Parser("doctor", __doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--captures", type=Path, default=Path("captures"), metavar="DIR")
    args = parser.read(words)
    probes = {
        "display": _display,
        "font": _font,
        "encoder": _encoder,
        "chapters": _chapters,
        "microphones": _microphones,
        "captures": lambda: _folder(args.captures),
    }
    checks = {name: _probe(probe) for name, probe in probes.items()}
    frames = {}
    for scene in progress(scenes.values(), len(scenes), "scenes"):
        try:
            frames[scene.name] = time_frames(Recipe((begin(scene, 0),)))
        except Exception as error:
            checks[scene.name] = {"ok": False, "detail": describe(error)}
    if args.json:
        print(json.dumps({**checks, "frames": frames}, indent=1))
    else:
        for name, check in checks.items():
            print(f"{'ok' if check['ok'] else 'PROBLEM':8}{name:13}{check['detail']}")
        print(f"\nThe time of a frame at 1080p, in ms. {HERTZ} Hz allows {1000 / HERTZ:.1f} ms.")
        print(f"{'median':>26}{'95%':>7}")
        for name, times in frames.items():
            verdict = "ok" if times["median_ms"] <= 1000 / HERTZ else "SLOW"
            print(f"{verdict:8}{name:12}{times['median_ms']:6.1f}{times['p95_ms']:7.1f}")
    return int(not all(check["ok"] for name, check in checks.items() if name not in OPTIONAL))


def _probe(probe: Callable[[], str]) -> dict[str, object]:
    try:
        return {"ok": True, "detail": probe()}
    except Exception as error:
        return {"ok": False, "detail": " ".join(describe(error).split())}


def _display() -> str:
    driver = open_display()
    sizes = (f"{n}: {w}x{h}" for n, (w, h) in enumerate(display_sizes()))
    return f"{driver}; display {', '.join(sizes)}"


def _font() -> str:
    if lacking := lettering.missing_characters(SIGNS):
        raise InputError(f"No font has {' '.join(lacking)}, which the scenes use.")
    return lettering.font(24, False).name


def _encoder() -> str:
    from sandbox.capture.video import Video

    with tempfile.TemporaryDirectory() as scratch:
        video = Video(Path(scratch, "trial.mp4"), FULL_HD, 30, "", live=True)
        blank, began = np.zeros((*FULL_HD[::-1], 4), np.uint8), perf_counter()
        for index in range(15):
            video.write(blank, index)
        each = (perf_counter() - began) / 15
        video.finish("{}")
        if mp4_recipe(video.path) != "{}":
            raise InputError("A test video lost its recipe.")
    return f"H.264, {each * 1000:.0f} ms for a blank 1080p frame"


def _chapters() -> str:
    from sandbox.capture.remux import video_limitation

    if lack := video_limitation():
        raise InputError(lack)
    return "go inside a video, with its subtitles"


def _microphones() -> str:
    if not (found := microphone.microphone_names()):
        raise InputError("There is no microphone, so Shift+V will record no voice.")
    return "; ".join(found)


def _folder(folder: Path) -> str:
    existing = next(
        path for path in (folder.absolute(), *folder.absolute().parents) if path.exists()
    )
    with tempfile.TemporaryFile(dir=existing):
        return f"{folder} can be written, with {shutil.disk_usage(existing).free / 1e9:.0f} GB free"


def time_frames(recipe: Recipe) -> dict[str, float]:
    """The time to draw frames from all over the run, including the quick steps between them."""
    session = Session(recipe)
    device = Pixels.blank(FULL_HD)
    times = []
    for _ in range(WARM_UP + SAMPLES):
        session.tick(SPAN / SAMPLES - 1 / HERTZ)
        began = perf_counter()
        session.tick(1 / HERTZ, TIMEOUT)
        bugs = compose(device, Frame(session.showing()), WidgetState()).bugs
        times.append((perf_counter() - began) * 1000)
        if failure := session.playback.failure or next(iter(bugs), None):
            raise failure
    median, p95 = np.percentile(times[WARM_UP:], [50, 95])
    return {"median_ms": round(float(median), 2), "p95_ms": round(float(p95), 2)}
