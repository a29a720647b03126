"""Going back in heavy runs, in the real window, each in a process of its own."""

from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from scenes import SCENES
from tests.benchmarks.harness import afresh
from tests.benchmarks.screen import loop, megabytes, real_screen, wait_for

HEAVY = [
    ("brownian", {"particles": 1_000_000}, 120),
    ("salesman", {"cities": 1000}, 40),
    ("life", {"pattern": "soup", "width": 2048, "height": 2048}, 1000),
    ("robot", {"population": 10_000, "distinct": False}, 12),
]


def rewind(name, values, step, presses):
    with real_screen() as screen:
        player = screen.ui.player

        def arrived():
            return player.session.playback.arrived

        def back(pause=0):
            loop(screen, pause)
            return wait_for(screen, lambda: screen.ui.perform("left"), arrived)

        recipe = Recipe((begin(SCENES[name], 0, values=values),), step)
        wait_for(screen, lambda: player.show(recipe), arrived)
        first = back()
        slowest = max(back(0.5) for _ in range(presses))
        player.switch(SCENES["nim"])
        player.switch(SCENES[name])
        print(
            f"← in {name} {values} at step {step}: {first:.0f} ms; "
            f"slowest of {presses}, two a second, {slowest:.0f}; on coming back {back():.0f}; "
            f"at most {megabytes()[1]} MB"
        )


def report(options):
    for name, values, step in HEAVY:
        if options.only in name:
            afresh(rewind, name, values, step, min(step - 2, 10 if options.quick else 20))
