"""A small scene that can be made to throw or to stall, for testing what stands around scenes."""

import sys
from dataclasses import dataclass, replace
from threading import Event

import numpy as np

from sandbox.core.actions import Edit
from sandbox.core.chart import Chart, Line
from sandbox.core.geometry import Box
from sandbox.core.params import Parameters, param
from sandbox.core.scene import Control, Notes, Preset, Scene
from sandbox.core.source import Source
from sandbox.core.tasks import check_cancelled
from sandbox.core.view import Choices
from scenes import SCENES

GATE = Event()  # a stalled step waits for this


@dataclass(frozen=True)
class Params(Parameters):
    stride: float = param(1, "Stride", "Of a move", low=0, high=10, live=True)
    walkers: int = param(4, "Walkers", "How many", low=1, high=100_000)
    end: int = param(10**6, "End", "The last step", low=1, high=10**6, live=True)
    trouble: str = param(
        "none", "Trouble", "At step 3", choices=("none", "step", "draw", "stall", "loop"), live=True
    )
    note: str = param("", "Note", "Any text", live=True)
    file: Source | None = param(None, "File", "Its length is where all start")


@dataclass(frozen=True)
class State:
    step: int
    places: np.ndarray


def init(params, rng):
    return State(0, np.full(params.walkers, len(params.file.data) if params.file else 0.0, float))


def step(state, params, rng):
    if state.step == 2 and params.trouble == "step":
        raise ZeroDivisionError("the step broke")
    if state.step == 2 and params.trouble == "stall":
        GATE.wait(60)
    while state.step == 2 and params.trouble == "loop":
        check_cancelled()  # as a long step of a built-in kernel does
    return State(state.step + 1, state.places + params.stride * rng.normal(size=params.walkers))


def metrics(state, params):
    return {"mean": float(state.places.mean()), "late": state.step if state.step > 2 else None}


def done(state, params):
    return state.step >= params.end


def result(state, params):
    return {}


def shift(state, params, rng, by: float):
    return replace(state, places=state.places + by)


def stamp(state, params, rng, text: Source):
    return shift(state, params, rng, len(text.data))


@dataclass(frozen=True)
class Marks(Choices):
    ticks: tuple[int, ...] = ()
    zoom: float = 1.0


class Walk(Scene):
    choices = (Marks,)
    name, title, topic, idea = "walk", "Walk", "Chance", "A random walk"
    params, kernel = Params, sys.modules[__name__]
    edits = {"shift": shift, "stamp": stamp}
    presets = {"shifted": Preset("Off to one side", {"stride": 2}, (Edit("shift", {"by": 5}),))}
    notes = Notes("It walks.", ("x ← x + N(0, 1)",), ("Watch it.",))
    thumbnail, suffixes = ("default", 0, 1), (".walk",)

    def pace(self, params):
        return 10

    def control(self, params):
        return Control("no stride", {"stride": 0}, "mean", "higher")

    def chart(self, moment):
        return Chart("Mean", (Line("mean", "blue"),))

    def draw(self, canvas, moment, view):
        if moment.step >= 3 and moment.params.trouble == "draw":
            raise IndexError("the picture broke")
        world = canvas.world(Box(-20, -10, 20, 10))
        world.zone("line")
        world.marks(np.outer(moment.state.places, (1, 0)), "blue")

    def narrate(self, moment, view):
        return f"Step {moment.step}."

    def pointer(self, pointer, moment, view):
        return Edit("shift", {"by": pointer.x}) if pointer.kind in ("press", "drag") else None


WALK = Walk()
WITH_WALK = SCENES.including(WALK)
