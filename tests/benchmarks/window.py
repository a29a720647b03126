"""Every scene at its defaults in the real window, with the flip counted, and the window at rest."""

from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from scenes import SCENES
from tests.benchmarks.harness import afresh, scenes
from tests.benchmarks.screen import (
    FULL_HD,
    ULTRA_HD,
    frames,
    loop,
    megabytes,
    play,
    real_screen,
    share_of_a_core,
)


def tour(size, options):
    seconds = 1.3 if options.quick else 5
    print("{}×{}".format(*size), f"for {seconds} s: median ms, 95% ms, new pictures a second")
    with real_screen(size) as screen:
        for name in scenes(options):
            play(screen, name)
            print(f"{name:12}", "{:6.1f}{:6.1f}{:5.0f}".format(*frames(screen, seconds)))
    print(f"At most {megabytes()[1]} MB")


def report(options):
    for size in FULL_HD, ULTRA_HD:
        afresh(tour, size, options)
    seconds = 2 if options.quick else 10
    with real_screen() as screen:
        loop(screen, 7)  # it draws its tiles first
        print(f"In the gallery: {share_of_a_core(screen, seconds):.1%} of a core")
        screen.ui.player.show(Recipe((begin(SCENES["nim"], 0),), 3))
        print(f"Paused: {share_of_a_core(screen, seconds):.1%} of a core")
