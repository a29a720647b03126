"""Recording with a voice, figures, and a line of text in each script."""

import os
import tempfile
from pathlib import Path
from time import process_time

from sandbox.capture.render import Options, render
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.paint import lettering
from sandbox.paint.device import Style
from scenes import SCENES
from tests.benchmarks.frames import recording

LINES = {
    "Latin": "The fitter are picked more often",
    "Chinese": "适应度高的个体更常被选中",
    "Arabic": "يتم اختيار الأصلح في أغلب الأحيان",
    "Hindi": "अधिक योग्य अधिक बार चुने जाते हैं",
    "an equation": r"Chosen with chance $f_i / \sum_j f_j$",
}


def cost(work, *arguments):
    began = process_time()
    work(*arguments)
    return process_time() - began


def report_voice(folder):
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    for key in "v", "shift+v":
        began = process_time()
        fps, longest = recording("cannon", folder / key, key)
        spent = f"longest frame {longest:.0f} ms, {process_time() - began:.1f} s of processor"
        print(f"{key} at 1080p: {fps:.1f} frames a second (target 30), {spent}")


def report_figures(folder):
    print("Seconds of processor for a figure (target 1); the first loads matplotlib")
    for name, scene in SCENES.items():
        preset, seed, step = scene.poster
        recipe = Recipe((begin(scene, seed, preset),), step)
        paths = [folder / f"{name}.{kind}" for kind in ("png", "svg", "pdf")]
        costs = (f"{p.suffix} {cost(render, recipe, p, Options()):.2f}" for p in paths)
        print(f"{name:12}", *costs)


def report_text():
    for script, line in LINES.items():
        first, later = (
            cost(lettering.render, words, Style(30, maths=True), (0, 0, 0)) * 1000
            for words in (line, f"{line} 2")
        )
        print(f"A line in {script}: {first:.0f} ms at first, then {later:.1f} ms")


def report():
    with tempfile.TemporaryDirectory() as folder:
        report_voice(Path(folder))
        report_figures(Path(folder))
    report_text()
