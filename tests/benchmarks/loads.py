"""Scenes pushed well past their defaults, in the real window at 1080p."""

from sandbox.formats.files import read_source
from tests.benchmarks.harness import verdict
from tests.benchmarks.inputs import write_table
from tests.benchmarks.screen import frames, play, real_screen, wait_for

LOADS = [  # the scene, its preset, other values, and the frame rate that it should keep
    ("ants", "default", {"width": 40, "height": 30, "ants": 200}, 30),
    ("bees", "default", {"workers": 200, "inactive": 100, "scouts": 100}, 30),
    ("boundary", "default", {"points": 1000, "data": "overlap"}, 60),
    ("brownian", "default", {"particles": 100_000}, 30),
    ("colours", "default", {"side": 512}, 60),
    ("colours", "default", {"side": 512, "rule": "majority", "colours": 24}, 30),
    ("density", "gkl", {}, 60),
    ("density", "mitchell", {}, 30),
    ("dilemma", "default", {"population": 200}, 30),
    ("dream", "noise", {}, 60),
    ("dream", "default", {"cells": 1000, "population": 1000}, 30),
    ("elementary", "default", {"rule": 30, "width": 10_000}, 60),
    ("flock", "default", {"particles": 2000}, 30),
    ("langton", "quick-highway", {}, 60),
    ("life", "soup", {"width": 2048, "height": 2048}, 60),
    ("life", "trillion", {}, 60),
    ("robot", "nilsson", {"population": 10_000}, 60),
    ("salesman", "default", {"cities": 1000, "method": "ants"}, 30),
    ("salesman", "default", {"cities": 1000, "method": "annealing"}, 30),
    ("salesman", "default", {"cities": 1000, "method": "genetic"}, 30),
    ("stocks", "default", {"paths": 10_000}, 30),
    ("swarm", "default", {"goal": "rastrigin", "particles": 1000, "dimensions": 30}, 60),
    ("tree", "default", {"data": "scatter", "points": 20_000, "noise": 0.1}, 30),
    ("tree", "forest", {"trees": 200}, 30),
    ("turtle", "dragon", {"depth": 14}, 30),
    ("turtle", "default", {"turtles": 100}, 30),
    ("walker", "heavy", {"population": 2000}, 60),
]


def measure(screen, seconds, name, preset, values, hertz):
    opening = wait_for(
        screen,
        lambda: play(screen, name, preset, values),
        lambda: screen.ui.player.session.playback.arrived,
    )
    median, p95, rate = frames(screen, seconds)
    settings = [preset, *(f"{key} {getattr(v, 'name', v)}" for key, v in values.items())]
    print(
        f"{name} ({', '.join(settings)}): up in {opening:.0f} ms; median {median:.1f} ms, "
        f"95% {p95:.1f} ms {verdict(f'{hertz} Hz', median <= 1000 / hertz)}; {rate:.0f} a second"
    )


def report(options):
    table = "tree", "default", {"file": read_source(write_table("100000-rows.csv", 100_000))}, 30
    with real_screen() as screen:
        for load in [*LOADS, table]:
            if options.only in load[0]:
                measure(screen, 1.3 if options.quick else 5, *load)
