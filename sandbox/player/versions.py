"""A later version of a user's scene, and the runs that it takes over."""

from collections.abc import Sequence
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

from sandbox.core.recipe import Recipe
from sandbox.core.scene import AnyScene
from sandbox.core.timeline import AnyTimeline, Timeline
from sandbox.user_scenes import open_scene, reloaded, time_limit
from sandbox.user_scenes.pictures import try_drawing

HEAD_START = 0.3  # seconds of replay, before a new version takes the old one's place


class ReloadedScene(NamedTuple):
    """A scene whose file has been saved, and its runs as far as they have been replayed."""

    old: AnyScene
    new: AnyScene
    timelines: tuple[AnyTimeline, ...] = ()


def in_version(recipe: Recipe, scene: AnyScene) -> Recipe:
    """The same seeds, parameters and step. The old version's own part of the view is dropped."""
    runs = tuple(reloaded(run, scene) for run in recipe.runs)
    view = replace(recipe.view, choices=frozenset(), selected=None)
    return Recipe(runs, recipe.step, view, recipe.selected)


def read_again(old: AnyScene, recipe: Recipe | None) -> ReloadedScene:
    assert old.source and old.source.path
    with time_limit(per_fitness=True):
        new = open_scene(old.source.path)
        if recipe is None:
            return ReloadedScene(old, new)
        timelines = tuple(Timeline(run) for run in in_version(recipe, new).runs)
        _replay(timelines, recipe.step)
        try_drawing(new, timelines[0].moment())
    return ReloadedScene(old, new, timelines)


def _replay(timelines: Sequence[AnyTimeline], goal: int) -> None:
    """One step is always tried, so that an error in `step` is found even at the start."""
    deadline = perf_counter() + HEAD_START
    for step in range(max(1, goal) + 1):
        for timeline in timelines:
            timeline.seek(step)
        if step and perf_counter() > deadline:
            break
    if goal == 0:
        for timeline in timelines:
            timeline.seek(0)
