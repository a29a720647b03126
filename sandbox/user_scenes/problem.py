"""The scene of a file that has `genome` and `fitness`."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats
from sandbox.core.canvas import Canvas
from sandbox.core.errors import InputError
from sandbox.core.moment import Moment
from sandbox.core.view import View
from sandbox.kernels.evolution import Evolution, Genome, Params, State, mutation_param
from sandbox.kernels.genetic.breeding import (
    Cross,
    Mutate,
    crossover_param,
    selection_param,
    tournament_param,
)
from sandbox.kernels.genetic.own import OWN, own_crossover, own_mutation, own_selection
from sandbox.kernels.genetic.selection import METHODS, Select
from sandbox.user_scenes.canvas import paint
from sandbox.user_scenes.params import Declared, build_params
from sandbox.user_scenes.script import Script
from scenes.common.evolving import Evolving

GENOMES = "bits(n), integers(n, low, high), reals(n, low, high) or permutation(n)"
IDLE = {
    "selection": "Call it select.",
    "crossover": "Call it cross.",
    "mutation": "Call it mutate.",
    "done": "A genetic run ends at `goal = ...`.",
    **dict.fromkeys(("metrics", "narrate", "click"), "A genetic problem does not use it."),
}


class Problem(Evolution[Params]):
    def __init__(self, script: Script) -> None:
        self.script = script
        self._genome = script.get("genome")
        if not isinstance(self._genome, Genome):
            raise script.user_error(f"genome must be {GENOMES}.", "genome")
        if not (fitness := script.function("fitness", "genes", "params", "rng")):
            raise script.user_error("A genome needs `def fitness(genes):` to go with it.", "genome")
        self._fitness = fitness
        self._goal = script.get("goal")
        if self._goal is not None and not _is_finite(self._goal):
            raise script.user_error("goal must be a number: the fitness at which to stop.", "goal")
        self._select = script.function("select", "fitness", "count", "rng")
        self._cross = script.function("cross", "a", "b", "rng")
        self._mutate = script.function("mutate", "genes", "rng")
        script.refuse_idle(IDLE)

    def usual(self) -> Declared:
        """The parameters whose defaults and choices depend on the file."""
        genome: Genome = self._genome
        crossovers = [OWN, *genome.crossovers] if self._cross else [*genome.crossovers]
        usual = {
            "crossover": crossover_param(crossovers[0], crossovers),
            "mutation": mutation_param(genome.usual_mutation, genome.mutation_help),
            "tournament": tournament_param(genome.usual_tournament),
        }
        if self._select:
            usual["selection"] = selection_param(OWN, [OWN, *METHODS])
        if self._mutate:
            usual["mutation"] = mutation_param(1.0, "The chance that mutate is called on a child")
        return usual

    def genome(self, params: Params) -> Genome:
        genome: Genome = self._genome
        return genome

    def goal(self, params: Params) -> float | None:
        return None if self._goal is None else float(self._goal)

    def fitness(self, genomes: Array, params: Params, rng: Generator) -> Floats:
        with self.script.running("fitness", rng):
            scores = [self._fitness(genes, params, rng) for genes in genomes.copy()]
            for score in scores:
                if not _is_finite(score):
                    raise InputError(f"fitness must return one finite number, not {score!s:.40}.")
        return np.array(scores, float)

    def selection(self, params: Params) -> Select:
        if self._select and params.selection == OWN:
            return self._guarded("select", own_selection(self._select))
        return super().selection(params)

    def crossover(self, params: Params) -> Cross:
        if self._cross and params.crossover == OWN:
            return self._guarded("cross", self._admitting(own_crossover(self._cross)))
        return super().crossover(params)

    def mutation(self, params: Params) -> Mutate:
        if self._mutate:
            mutate = own_mutation(self._mutate, params.mutation)
            return self._guarded("mutate", self._admitting(mutate))
        return super().mutation(params)

    def _admitting(self, operator: Callable[..., tuple[Array, Array]]) -> Callable[..., Any]:
        def call(*args: Any) -> tuple[Array, Array]:
            genomes, record = operator(*args)
            return self._genome.validate(genomes), record

        return call

    def _guarded(self, name: str, operator: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any) -> Any:
            with self.script.running(name, rng=args[-1]):
                return operator(*args)

        return call


class ProblemScene(Evolving[Params]):
    """Each file has a subclass of its own, which holds its name and its words."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.kernel = problem = Problem(script)
        self.params = build_params(script, Params, problem.usual())  # type: ignore[assignment]
        self._draw = script.function("draw", "canvas", "genes", "params")
        super().__init__()

    def draw_champion(self, canvas: Canvas, moment: Moment[Params, State], view: View) -> None:
        if not (draw := self._draw):
            super().draw_champion(canvas, moment, view)
            return
        with self.script.showing("draw"):
            paint(canvas, lambda on: draw(on, moment.state.champion.copy(), moment.params))


def _is_finite(value: Any) -> bool:
    return isinstance(value, Real | np.bool_) and math.isfinite(value)
