"""Cannon: generations of shots fly at the walls of the bag."""

from dataclasses import replace

import numpy as np

from sandbox.core.actions import Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.scene import Notes, Preset, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.kernels import cannon
from sandbox.kernels.cannon import GRAVITY, Params, State
from scenes.cannon.explain import Shots
from scenes.cannon.picture import Now, draw_map, draw_range


class Cannon(Scene[Params, State]):
    name, title, topic, digit = "cannon", "Cannon", "Evolution", "2"
    idea = "A genetic algorithm breeds angle and speed"
    unit = "generation"
    params, kernel = Params, cannon
    edits = {"aim": cannon.aim}
    explanation = Shots()
    mouse = "Click to add a shot that peaks there, or on the map, one with those genes."
    poster = "default", 53, 1
    presets = {
        "crowd": Preset("Sixty shots a generation", {"population": 60, "generations": 20}),
        "pass-fail": Preset("No credit for a near miss", {"fitness": "pass-fail", "height": 9}),
        "sharing": Preset(
            "Fitness sharing keeps both sides alive",
            {"sharing": True, "population": 40, "generations": 20},
        ),
        "tall-bag": Preset(
            "Few first shots get out, so mutation must find the speed",
            {"height": 14, "mutation": 0.4, "generations": 20},
        ),
    }
    notes = Notes(
        "Nobody tells the cannon how to aim. Each shot is two genes, an angle and a speed. Shots "
        "that are high at the wall are likelier to become parents; a child takes its angle from "
        "one parent and its speed from the other; now and then a gene is nudged. That is all a "
        "genetic algorithm is.",
        ("t = (width / 2) / (v |cos θ|)", "fitness = max(0, v t sin θ − g t² / 2)"),
        (
            "Press X: the two hills of the fitness map are the two walls. Which one wins, and why?",
            "Set mutation to 0. Crossover can only shuffle the genes of generation 0.",
            "Try pass-fail fitness on a tall bag: with no near misses, there is no slope to climb.",
            "Turn on fitness sharing, and both sides stay alive.",
            "Click to add one good shot, and count the generations until its genes take over.",
        ),
    )

    def pace(self, params: Params) -> float:
        return 0.55

    def length(self, params: Params) -> int:
        return params.generations

    def chart(self, moment: Now) -> Chart:
        return Chart("Share of shots that escape", (Line("escaped", "green"),), low=0, high=1)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        ghost = Symbol("generation 0", "ghost", "dot" if view.second else None)
        edge = [Symbol("just clears the wall", "kraft", None)] * view.second
        return [Symbol("escaped", "green"), Symbol("stopped", "red", "cross"), ghost, *edge]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        (draw_map if view.second else draw_range)(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        genomes, params = moment.state.genomes, moment.params
        out = int(cannon.escapes(genomes, params).sum())
        tally = f"{out} of {len(genomes)} shots {'clears' if out == 1 else 'clear'} the bag"
        if moment.state.aimed is not None:
            return f"Your shot takes the place of the least fit. Now {tally}."
        if moment.step == 0:
            return f"The first generation is pure chance: {tally}."
        if moment.done:
            at_first = int(cannon.escapes(moment.at(0).genomes, params).sum())
            if 4 * out <= len(genomes):
                return (
                    f"At the end {tally}: it ran short of good genes. Try more mutation or shots."
                )
            return f"At the end {tally}, against {at_first} in generation 0."
        if not cannon.fitness(genomes, params).any():
            return f"{tally}. Every fitness is 0, so parents are picked blindly."
        if params.sharing:
            return f"{tally}. Shots at like angles share their fitness, so a rare side breeds more."
        if params.fitness == "pass-fail":
            return f"{tally}. A near miss scores no more than a dud."
        return f"{tally}. The higher a shot is at the wall, the likelier it is to breed."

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
