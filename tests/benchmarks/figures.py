"""A figure of every scene in each format, and a line of text in each script."""

from pathlib import Path

import sandbox
from sandbox.devices import lettering
from sandbox.paint.device import Style
from scenes import SCENES
from tests.benchmarks.harness import cost, scenes, verdict

KINDS = ".png", ".svg", ".pdf"
LINES = {
    "Latin": "The fitter are picked more often",
    "Chinese": "适应度高的个体更常被选中",
    "Arabic": "يتم اختيار الأصلح في أغلب الأحيان",
    "Hindi": "अधिक योग्य अधिक बार चुने जाते हैं",
    "an equation": r"Chosen with chance $f_i / \sum_j f_j$",
}


def report(options):
    for script, line in LINES.items():
        first, later = (
            cost(lettering.render, words, Style(30, maths=True), (0, 0, 0)) * 1000
            for words in (line, f"{line} 2")
        )
        print(f"A line in {script}: {first:.0f} ms at first, then {later:.1f} ms")
    print("Seconds of processor to replay to a scene's poster and save it as", *KINDS)
    for name in scenes(options):
        preset, seed, step = SCENES[name].poster
        still = sandbox.run(name, seed=seed, preset=preset, steps=step)[-1]
        costs = [cost(still.save, Path(name).with_suffix(kind)) for kind in KINDS]
        print(f"{name:12}", *(f"{each:.2f}" for each in costs), verdict(1, max(costs) <= 1))
