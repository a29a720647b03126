"""The scene of a file that has `genome`, `fitness` and two `objectives`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial, update_wrapper
from typing import Any

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats
from sandbox.core.canvas import Canvas
from sandbox.core.errors import InputError
from sandbox.core.geometry import Box, Point
from sandbox.core.kernel import Metrics, Result
from sandbox.core.moment import AnyMoment
from sandbox.core.params import Parameters, param
from sandbox.core.seeds import generator
from sandbox.kernels import nsga
from sandbox.kernels.evolution.genomes import Reals
from sandbox.user_scenes.canvas import paint
from sandbox.user_scenes.copies import Pickled
from sandbox.user_scenes.limits import TIMER
from sandbox.user_scenes.params import Declared, build_params
from sandbox.user_scenes.problem import OBJECTIVES, Problem, one_number, read_fitness, read_genome
from sandbox.user_scenes.script import Script
from sandbox.user_scenes.settings import own_params, stated_settings, unread_variables
from scenes.pareto.front import ParetoFront
from scenes.pareto.plot import Axis, Plane

SIGNS = {"min": 1, "minimise": 1, "minimize": 1, "max": -1, "maximise": -1, "maximize": -1}
UNUSED = ("goal", "minimise", "minimize", "method", "selection", "tournament", "elite", "sharing")
UNCALLED = ("select", "init", "metrics")
REFERENCE_SAMPLE = 100


@dataclass(frozen=True)
class Population(nsga.Population):
    variables: Pickled | None = None


class Objectives:
    """NSGA-II. Real genes are bred as in the pareto scene, unless the file has operators."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.axes = _read_axes(script)
        self._genome = read_genome(script)
        self._fitness = read_fitness(script)
        self._operators = Problem(script)
        own = script.get("cross") or script.get("mutate")
        self._uses_operators = bool(own) or not isinstance(self._genome, Reals)
        script.refuse_unused(dict.fromkeys(UNCALLED, "A file with objectives does not use it."))
        stated = {*unread_variables(script), *(own_params(script).keys() - script.attributes_read)}
        for name in stated.intersection(UNUSED):
            place = name if script.node(name) else f"Params.{name}"
            raise script.user_error(f"A file with objectives does not use {name}.", place)
        self.reference = lru_cache(8)(self._reference)
        self.step = update_wrapper(partial(self._stepped), nsga.step)  # for its source

    def usual(self) -> Declared:
        help = "The number of individuals in a generation"
        names = ["generations", "budget"]
        if self._uses_operators:
            names += ["crossover", "mutation", "mutator"]
        return {
            "population": param(100, "Population", help, low=4, high=1000),
            "crowding": param(True, "Crowding", "Whether the front is kept spread out", live=True),
            **{name: field for name, field in self._operators.usual().items() if name in names},
        }

    def budget(self, params: Any) -> int:
        return self._operators.budget(params)

    def _costs(self, genomes: Array, params: Parameters, rng: Generator) -> Floats:
        fitness = self._fitness(params, rng)
        with self.script.running("fitness", rng):
            rows = [self._pair(fitness(genes)) for genes in TIMER.each_evaluation(genomes.copy())]
        return np.asarray(np.array(rows) * [axis.sign for axis in self.axes])

    def _pair(self, returned: Any) -> list[float]:
        labels = [axis.label for axis in self.axes]
        if isinstance(returned, Mapping) and returned.keys() == set(labels):
            returned = [returned[label] for label in labels]
        if not (isinstance(returned, list | tuple | np.ndarray) and np.size(returned) == 2):
            raise InputError(f"fitness must return {' and '.join(labels)}, not {returned!s:.40}.")
        return [one_number(value) for value in returned]

    def _problem(self, params: Parameters, rng: Generator) -> nsga.Problem:
        costs = partial(self._costs, params=params, rng=rng)
        return nsga.Problem(costs, *self._genome.limits(), self.budget(params))

    def _reference(self, params: Parameters) -> Point:
        """The worst of some random answers, which are the same for every seed."""
        rng = generator(0)
        self.script.variables.restore()
        costs = self._costs(self._genome.random(REFERENCE_SAMPLE, rng), params, rng)
        known = costs[np.isfinite(costs).all(axis=1)]
        x, y = known.max(axis=0).tolist() if len(known) else (0, 0)
        return x, y

    def init(self, params: Any, rng: Generator) -> Population:
        self.script.variables.restore()
        genes = self._genome.random(params.population, rng)
        return self._kept(nsga.start_from(genes, self._problem(params, rng)))

    def _stepped(self, state: Population, params: Any, rng: Generator) -> Population:
        def vary(firsts: Array, seconds: Array, rng: Generator) -> Array:
            children = self._operators.crossover(params)(firsts, seconds, rng)[0]
            return self._operators.mutation(params)(children, rng)[0]

        self.script.variables.restore(state.variables)
        problem = self._problem(params, rng)
        own = vary if self._uses_operators else None
        return self._kept(nsga.step(state, problem, rng, params.crowding, own))

    def _kept(self, population: nsga.Population) -> Population:
        return replace(Population(**vars(population)), variables=self.script.variables.saved())

    def metrics(self, state: Population, params: Parameters) -> Metrics:
        reference = np.array(self.reference(params))
        return {
            "hypervolume": nsga.hypervolume(state.objectives[state.front], reference),
            "front": len(state.front),
            "evaluations": state.evaluations,
        }

    def done(self, state: Population, params: Parameters) -> bool:
        return state.evaluations >= self.budget(params)

    def result(self, state: Population, params: Parameters) -> Result:
        values = state.objectives * [axis.sign for axis in self.axes] + 0.0
        members = (
            {"genes": state.genes[one].tolist(), "objectives": values[one].tolist()}
            for one in state.front
        )
        return {"front": list(members)}


class ObjectivesScene(ParetoFront[Any]):
    """Each file has a subclass of its own, which holds its name and its words."""

    poster = "default", 0, 10
    kernel: Objectives  # type: ignore[assignment]

    def __init__(self, script: Script) -> None:
        self.script = script
        self.kernel = Objectives(script)
        usual = self.kernel.usual()
        self.params = build_params(script, Parameters, usual, stated_settings(script, usual))
        self._draw = script.function("draw", "canvas", "genes", "params")
        super().__init__()

    def pace(self, params: Any) -> float:
        return 4

    def length(self, params: Any) -> int:
        return int(-(-self.kernel.budget(params) // params.population) - 1)

    def plane(self, params: Any) -> Plane:
        return Plane(*self.kernel.axes)

    def draw_design(self, canvas: Canvas, box: Box, moment: AnyMoment, member: int) -> None:
        if not (draw := self._draw):
            super().draw_design(canvas, box, moment, member)
            return
        genes = moment.state.genes[member]
        self.script.variables.restore(moment.state.variables)
        with self.script.showing("draw"):
            paint(canvas.region(box), lambda on: draw(on, genes.copy(), moment.params))


def _read_axes(script: Script) -> tuple[Axis, Axis]:
    given = script.get("objectives")
    ways = list(given.values()) if isinstance(given, Mapping) else []
    if len(ways) != 2 or not all(isinstance(way, str) and way in SIGNS for way in ways):
        raise script.user_error(f"Name two objectives, as in {OBJECTIVES}.", "objectives")
    first, second = (Axis(str(name), SIGNS[way]) for name, way in given.items())
    return first, second
