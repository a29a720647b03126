"""Contact sheets, for looking over scenes: python -m tests.sheets FOLDER [SCENE ...]

A sheet has a row for the start, middle and end of a run and a column for each theme.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import pygame

from sandbox.capture.offline_renderer import OfflineRenderer
from sandbox.player.frame import Appearance
from sandbox.player.session import Session
from scenes import SCENES
from tests.support.frames import blemishes, paint, session_at

STORY = 40  # seconds at 1×, for a run that never ends


def frames(name, preset, seed, size):
    session = session_at(name, 0, preset, seed)
    end = OfflineRenderer(Session(session.recipe()), Appearance(), size).last_step(10, STORY)
    for step, fraction in (0, 1.0), (end // 2, 0.6), (end, 1.0):
        for theme in "light", "dark":
            session.seek(step)
            session.tick(0)
            session.playback.clock.phase, session.view = (
                fraction,
                replace(session.view, seconds=step),
            )
            surface, painted = paint(session, size, theme)
            for flaw in [*painted.bugs, *blemishes(painted)]:
                print(f"{name}, step {step}: {flaw!r}")
            yield surface


def sheet(surfaces, columns, width=2000):
    surfaces = list(surfaces)
    w = min(width // columns, surfaces[0].width)
    h = w * surfaces[0].height // surfaces[0].width
    whole = pygame.Surface((w * columns, h * -(-len(surfaces) // columns)))
    for index, surface in enumerate(surfaces):
        small = pygame.transform.smoothscale(surface, (w - 4, h - 4))
        whole.blit(small, (index % columns * w + 2, index // columns * h + 2))
    return whole


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("scenes", nargs="*", default=list(SCENES))
    parser.add_argument("--preset", default="default")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for name in args.scenes:
        for size in (1024, 768), (1920, 1080):
            picture = sheet(frames(name, args.preset, args.seed, size), 2)
            pygame.image.save(picture, args.folder / f"{name}-{args.preset}-{size[1]}.png")


if __name__ == "__main__":
    main()
