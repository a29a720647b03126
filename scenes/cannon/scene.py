"""Cannon: generations of shots fly at the walls of the bag."""

from dataclasses import replace

import numpy as np

from sandbox.core.actions import Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.scene import Control, Notes, Preset, Response, Scene
from sandbox.core.spec import Value
from sandbox.core.view import Pointer, View
from sandbox.core.words import number
from sandbox.kernels import cannon
from sandbox.kernels.cannon import GRAVITY, Params, State
from sandbox.kernels.genetic.breeding import selects
from scenes.cannon.explain import Shots
from scenes.cannon.picture import Now, draw_map, draw_range
from scenes.common.breeding.controls import LOTTERY, no_selection

TALL_BAG: dict[str, Value] = {
    "height": 14,
    "selection": "tournament",
    "mutation": 0.4,
    "generations": 20,
}


def narrate(moment: Now) -> str:
    genomes, params = moment.state.genomes, moment.params
    out = int(cannon.escapes(genomes, params).sum())
    tally = f"{out} of {len(genomes)} shots {'clears' if out == 1 else 'clear'} the bag"
    if moment.state.aimed is not None:
        return f"Your shot takes the place of the least fit. Now {tally}."
    if moment.step == 0:
        return f"The first generation is pure chance: {tally}."
    if moment.done:
        at_first = int(cannon.escapes(moment.at(0).genomes, params).sum())
        return f"At the end {tally}, against {at_first} in generation 0."
    return f"{tally}. {_who_breeds(moment)}"


def _who_breeds(moment: Now) -> str:
    genomes, params = moment.state.genomes, moment.params
    right = int(cannon.goes_right(genomes).sum())
    sides = f"{len(genomes) - right} left, {right} right"
    if not selects(params):
        return LOTTERY
    if not cannon.fitness(genomes, params).any():
        return "Every fitness is 0, so parents are picked blindly."
    if params.sharing:
        return f"Shots at like angles share their fitness: {sides}."
    if params.bonus:
        return f"On the right, fitness is multiplied by {number(1 + params.bonus)}: {sides}."
    if params.fitness == "pass-fail":
        return "A near miss scores no more than a dud."
    return "The higher a shot is at the wall, the likelier it is to breed."


class Cannon(Scene[Params, State]):
    name, title, topic, digit = "cannon", "Cannon", "Evolution", "2"
    idea = "A genetic algorithm breeds angle and speed"
    unit = "generation"
    params, kernel = Params, cannon
    edits = {"aim": cannon.aim}
    explanation = Shots()
    mouse = "Click to add a shot that peaks there, or on the map, one with those genes."
    thumbnail = "default", 53, 1
    presets = {
        "crowd": Preset("Sixty shots a generation", {"population": 60, "generations": 20}),
        "tall-bag": Preset("Few first shots get out, but near misses lead the way", TALL_BAG),
        "pass-fail": Preset(
            "The tall bag, with no credit for a near miss: far fewer get out",
            TALL_BAG | {"fitness": "pass-fail"},
        ),
        "sharing": Preset(
            "Among forty shots, fitness sharing keeps both sides alive",
            {"sharing": True, "population": 40, "generations": 20},
        ),
        "bonus": Preset("The right scores double, and takes over", {"bonus": 1, "population": 40}),
    }
    notes = Notes(
        "Nobody tells the cannon how to aim. Each shot is two genes, an angle and a speed. Shots "
        "that are high at the wall are likelier to become parents; a child takes its angle from "
        "one parent and its speed from the other; now and then a gene is nudged. That is all a "
        "genetic algorithm is. In the textbook's terms it is real-coded, roulette is "
        "fitness-proportionate selection, and sharing is niching. The textbook's couple has two "
        "children, and ours has one.",
        ("t = (width / 2) / (v |cos θ|)", "fitness = max(0, v t sin θ − g t² / 2)"),
        (
            "Press X: the map's two hills are the two walls. Press N a few times: luck picks one.",
            "Set crossover to none, and little changes. With two genes, selection does the work.",
            "Compare the presets tall-bag and pass-fail: with no near misses there is no slope.",
            "In the preset sharing both sides stay alive. Without it, one usually dies out.",
            "Click to add one good shot, and see whether its genes take over.",
        ),
    )

    def pace(self, params: Params) -> float:
        return 0.55

    def length(self, params: Params) -> int:
        return params.generations

    def chart(self, moment: Now) -> Chart:
        escaped = Line("escaped", "green")
        if moment.params.sharing or moment.params.bonus:
            lines = escaped, Line("right", "purple", "going right", dashed=True)
            return Chart("Share of shots", lines, low=0, high=1)
        return Chart("Share of shots that escape", (escaped,), low=0, high=1)

    def control(self, params: Params) -> Control | None:
        if params.sharing:
            return Control("no sharing", {"sharing": False}, "diversity", "higher")
        if params.bonus:
            return Control("no bonus", {"bonus": 0}, "right", "higher")
        return no_selection(params, "escaped")

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        ghost = Symbol("generation 0", "ghost", "dot" if view.second else None)
        edge = [Symbol("just clears the wall", "kraft", None)] * view.second
        return [Symbol("escaped", "green"), Symbol("stopped", "red", "cross"), ghost, *edge]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        (draw_map if view.second else draw_range)(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        return narrate(moment)

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind != "press":
            return None
        if pointer.zone == "map":
            return Edit("aim", {"angle": float(np.radians(pointer.x)), "speed": pointer.y})
        up = np.sqrt(2 * GRAVITY * max(pointer.y, 0.1))
        across = pointer.x * GRAVITY / up
        return Edit(
            "aim", {"angle": float(np.arctan2(up, across)), "speed": float(np.hypot(up, across))}
        )

    @key("x", "The fitness map")
    def toggle_map(self, moment: Now, view: View) -> Response:
        return replace(view, second=not view.second)


SCENE = Cannon()
