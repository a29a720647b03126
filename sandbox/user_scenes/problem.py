"""The kernel of a file that has `genome` and `fitness`."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial, update_wrapper
from inspect import Parameter, signature
from numbers import Real
from typing import Any

import numpy as np
from numpy.random import Generator

from sandbox.core.arrays import Array, Floats
from sandbox.core.errors import InputError
from sandbox.core.kernel import Metrics
from sandbox.core.params import param
from sandbox.core.seeds import generator
from sandbox.kernels.evolution import Genome, Params, State, mutation_param
from sandbox.kernels.evolution.genomes import Reals, join_genomes
from sandbox.kernels.evolution.params import shown_only_when
from sandbox.kernels.evolution.search import (
    FOR_ANY_GENOME,
    FOR_REALS,
    GA,
    Options,
    Search,
    SearchState,
    as_search_state,
)
from sandbox.kernels.genetic.breeding import (
    Cross,
    Mutate,
    crossover_param,
    generations_param,
    selection_param,
    tournament_param,
)
from sandbox.kernels.genetic.own import (
    OWN,
    own_crossover,
    own_mutation,
    own_population,
    own_selection,
)
from sandbox.kernels.genetic.selection import METHODS, Select
from sandbox.user_scenes.kernel import checked_metrics
from sandbox.user_scenes.limits import TIMER
from sandbox.user_scenes.params import Declared
from sandbox.user_scenes.script import POSITIONAL, Function, Script
from sandbox.user_scenes.settings import own_params

GENOMES = "bits(n), integers(n, low, high), reals(n, low, high), permutation(n) or a list of those"
OBJECTIVES = 'objectives = {"cost": "min", "strength": "max"}'
USUAL = "usual"  # the choice that stands for the genome's own mutation
RANDOM = "random"
NUMBERS = {float, int, np.float64, np.int64, np.uint64}
MOST_EVALUATIONS = 10_000_000
BREEDING = (
    *("mutation", "mutator", "crossover", "crossover_rate"),
    *("selection", "tournament", "breeders", "elite", "sharing"),
)
OPERATORS = ("select", "cross", "mutate")
CALLED = ("init", *OPERATORS, "metrics", "draw")
UNUSED_FUNCTIONS = {
    "selection": "Call it select.",
    "crossover": "Call it cross.",
    "mate": "Call it cross.",
    "mutation": "Call it mutate.",
    "metric": "Call it metrics.",
    **dict.fromkeys(
        ("constraint", "constraints"), "In fitness, give a worse score for breaking one."
    ),
    **dict.fromkeys(("on_generation", "callback"), "To follow each generation, define metrics."),
    "done": "A genetic run ends at `goal = ...`.",
    **dict.fromkeys(("step", "result", "narrate", "click"), "A genetic problem does not use it."),
}


class Problem(Search):
    def __init__(self, script: Script) -> None:
        self.script = script
        self._genome = read_genome(script)
        self._fitness = read_fitness(script)
        self._goal = script.get("goal")
        if not (self._goal is None or (isinstance(self._goal, Real) and math.isfinite(self._goal))):
            raise script.user_error("goal must be a number: the fitness at which to stop.", "goal")
        self._select = script.function("select", "fitness", "count", "rng", extra="params")
        self._cross = script.function("cross", "a", "b", "rng", extra="params")
        self._mutate = script.function("mutate", "genes", "rng", extra="params")
        self._init = script.unused_function("init", "params", "rng")
        self._metrics = script.unused_function("metrics", "genomes", "fitness", "params")
        self._metric_names: list[str] = []
        self._repairs = False  # whether fitness has been seen to change its genes
        script.refuse_unused(UNUSED_FUNCTIONS)
        script.refuse_misspelt(CALLED)
        optional = self._optional_params()
        # A knapsack may have a `budget` of its own.
        self.taken = optional.keys() & own_params(script) & script.attributes_read
        self.optional = {name: item for name, item in optional.items() if name not in self.taken}
        self._option_names = self.optional.keys() & Options._fields
        self.step = update_wrapper(partial(self._stepped), Search.step)  # type: ignore[method-assign]

    def remarks(self) -> list[str]:
        """An operator with the wrong name would be left out, and nobody would notice."""
        script = self.script
        lacking = " or ".join(name for name in OPERATORS if not script.get(name))
        advice = f"is never called. If it is your own operator, name it {lacking}."
        unused = [name for name in script.uncalled_functions if name not in (*CALLED, "fitness")]
        return [str(script.user_error(f"{name} {advice}", name)) for name in unused if lacking]

    def usual(self) -> Declared:
        """The parameters whose defaults and choices depend on the file."""
        genome = self._genome
        crossovers = [OWN, *genome.crossovers] if self._cross else [*genome.crossovers]
        usual = {
            "crossover": crossover_param(crossovers[0], crossovers),
            "mutation": mutation_param(genome.usual_mutation, genome.mutation_help),
            "tournament": tournament_param(genome.usual_tournament),
            "generations": shown_only_when(
                lambda params: self.options(params).budget is None, generations_param(100)
            ),
        }
        if self._select:
            usual["selection"] = selection_param(OWN, [OWN, *METHODS])
        if self._mutate:
            usual["mutation"] = mutation_param(1.0, "The chance that mutate is called on a child")
        declared = {
            name: Params.__dataclass_fields__[name] for name in BREEDING if name in Params.specs()
        }
        declared |= usual | self.optional
        for name in declared.keys() & BREEDING:
            declared[name] = shown_only_when(partial(self._uses, name), declared[name])
        return declared

    def _uses(self, name: str, params: Params) -> bool:
        """Annealing mutates as the GA does, unless the genes are real."""
        if name == "mutator" and not self._mutate:
            return False
        method = self.options(params).method
        mutates = method == "annealing" and not isinstance(self._genome, Reals)
        return method == GA or (mutates and name in ("mutation", "mutator"))

    def check(self, params: Params) -> None:
        super().check(params)
        if not self._mutate and self._setting(params, "mutator", USUAL) == OWN:
            raise InputError("mutator is own, but the file has no def mutate(genes, rng).")
        if (
            self._init
            and self._setting(params, "start", OWN) == OWN
            and self.options(params).method != GA
        ):
            raise InputError("Only the method ga starts from init. Set start to random.")

    def _optional_params(self) -> Declared:
        fraction: dict[str, Any] = {"low": 0, "high": 1, "live": True}
        methods = FOR_REALS if isinstance(self._genome, Reals) else FOR_ANY_GENOME
        declared = {
            "method": param(GA, "Method", "The algorithm that searches", choices=methods),
            "crossover_rate": param(
                1.0, "Crossover rate", "The chance that a couple is crossed", **fraction
            ),
            "sharing": param(
                0.0, "Sharing radius", "Individuals closer than this share fitness", **fraction
            ),
            "budget": param(
                None,
                "Budget",
                "The most evaluations of fitness, in place of a number of generations",
                low=1,
                high=MOST_EVALUATIONS,
                blank="none",
            ),
            "minimise": param(False, "Minimise", "Whether a lower fitness is better"),
        }
        help = "Your mutate, or the usual mutation for the genome"
        mutator = OWN if self._mutate else USUAL
        declared["mutator"] = param(mutator, "Mutator", help, choices=(OWN, USUAL), live=True)
        if self._init:
            help = "Where the first generation comes from: your init, or chance"
            declared["start"] = param(OWN, "Start", help, choices=(OWN, RANDOM))
        return declared

    def _setting(self, params: Params, name: str, default: Any) -> Any:
        return getattr(params, name, default) if name in self.optional else default

    def options(self, params: Params) -> Options:
        values = vars(params)
        return Options(**{name: values[name] for name in self._option_names if name in values})

    def genome(self, params: Params) -> Genome:
        return self._genome

    def goal(self, params: Params) -> float | None:
        return None if self._goal is None else float(self._goal)

    def init(self, params: Params, rng: Generator) -> SearchState:
        self.script.variables.restore()
        return replace(super().init(params, rng), variables=self.script.variables.saved())

    def _stepped(self, state: State, params: Params, rng: Generator) -> SearchState:
        self.script.variables.restore(as_search_state(state).variables)
        after = Search.step(self, state, params, rng)
        variables = self.script.variables.saved()
        return replace(after, variables=variables) if variables else after

    def first_genomes(self, params: Params, rng: Generator) -> Array | None:
        if not (self._init and self._setting(params, "start", OWN) == OWN):
            return None
        genomes = self._genome.random(params.population, rng)
        with self.script.running("init", rng):
            return self._genome.validate(own_population(self._init(params, rng), genomes))

    def check_goal(self, values: Floats, params: Params) -> None:
        with self.script.attribute_errors("goal"):
            super().check_goal(values, params)

    def fitness(self, genomes: Array, params: Params, rng: Generator) -> Floats:
        copies = genomes.copy()
        fitness = self._fitness(params, rng)
        with self.script.running("fitness", rng):
            values = [one_number(fitness(genes)) for genes in TIMER.each_evaluation(copies)]
        self._repairs |= not np.array_equal(copies, genomes)
        return np.array(values)

    def score(self, genomes: Array, cases: Array, params: Params) -> Array:
        self.script.variables.restore()
        return super().score(genomes, cases, params)

    def repaired(self, genes: Array, params: Params) -> Array:
        """A change counts as a repair if a second call of fitness changes nothing more."""
        if not self._repairs:
            return genes
        rng = generator(0)
        saved = self.script.variables.saved()
        fitness = self._fitness(params, rng)
        with self.script.running("fitness", rng):
            fitness(once := genes.copy())
            fitness(twice := once.copy())
        self.script.variables.restore(saved)
        return once if np.array_equal(once, twice) else genes

    def metrics(self, state: State, params: Params) -> Metrics:
        state = as_search_state(state)
        usual = super().metrics(state, params)
        if not self._metrics:
            return usual
        script = self.script
        script.variables.restore(state.variables)
        with script.attribute_errors("metrics"):
            found = self._metrics(state.genomes.copy(), state.values.copy(), params)
            own = checked_metrics(found, self._metric_names)
            if taken := own.keys() & usual:
                raise InputError(f"There is already a metric {min(taken)}. Give it another name.")
        return {**usual, **own}

    def selection(self, params: Params) -> Select:
        if not ((select := self._select) and params.selection == OWN):
            return super().selection(params)
        sign = self.options(params).sign
        own = own_selection(lambda fitness, count, rng: select(sign * fitness, count, rng, params))
        return self._guarded("select", own)

    def crossover(self, params: Params) -> Cross:
        if not ((cross := self._cross) and params.crossover == OWN):
            return super().crossover(params)
        own = own_crossover(lambda a, b, rng: _one_child(cross(a, b, rng, params)))
        return self._guarded("cross", self._validated(own))

    def mutation(self, params: Params) -> Mutate:
        if not (mutate := self._mutate):
            return super().mutation(params)
        if self._setting(params, "mutator", OWN) == USUAL:
            rate = params.mutation * self._genome.rate_for_every_child
            return partial(self._genome.mutate, rate=rate)
        own = own_mutation(
            lambda genes, rng: _one_child(mutate(genes, rng, params)), params.mutation
        )
        return self._guarded("mutate", self._validated(own))

    def _validated(self, operator: Callable[..., tuple[Array, Array]]) -> Callable[..., Any]:
        def call(*args: Any) -> tuple[Array, Array]:
            genomes, record = operator(*args)
            return self._genome.validate(genomes), record

        return call

    def _guarded(self, name: str, operator: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any) -> Any:
            with self.script.running(name, rng=args[-1]):
                return operator(*args)

        return call


def read_genome(script: Script) -> Genome:
    given = script.get("genome")
    parts = given if isinstance(given, list | tuple) else [given]
    if not (parts and all(isinstance(part, Genome) for part in parts)):
        raise script.user_error(f"genome must be {GENOMES}.", "genome")
    with script.attribute_errors("genome"):
        return join_genomes(parts)


def read_fitness(script: Script) -> Callable[[Any, Generator], Function]:
    """Given the parameters and a generator, it returns a function of the genes alone."""
    if not (fitness := script.function("fitness", "genes", "params", "rng")):
        raise script.user_error("A genome needs `def fitness(genes):` to go with it.", "genome")
    arguments = signature(own := script.get("fitness")).parameters.values()
    if len(arguments) == 1 and _is_genes(*arguments):
        return lambda params, rng: own  # as most are; they are called very often
    return lambda params, rng: lambda genes: fitness(genes, params, rng)


def _is_genes(argument: Parameter) -> bool:
    is_needed = argument.kind in POSITIONAL and argument.default is argument.empty
    return is_needed and argument.name not in ("params", "rng")


def _one_child(returned: Any) -> Any:
    """DEAP's operators return their children in a tuple."""
    if not (isinstance(returned, tuple) and returned and np.ndim(returned[0]) == 1):
        return returned
    if len(returned) > 1:
        raise InputError(f"Return one child, not {len(returned)}.")
    return returned[0]


def one_number(returned: Any) -> float:
    if type(returned) in NUMBERS and not math.isnan(number := float(returned)):
        return number  # the usual case, which is checked for every individual
    value = returned
    if isinstance(value, np.ndarray):
        value = value.item() if value.size == 1 else None
    elif isinstance(value, list | tuple) and len(value) == 1:
        return one_number(value[0])
    if isinstance(returned, list | tuple | np.ndarray) and len(np.atleast_1d(returned)) == 2:
        raise InputError(f"fitness must return one number. For two, add a line like: {OBJECTIVES}")
    if not hasattr(value, "__float__") or isinstance(value, complex | str) or math.isnan(value):
        raise InputError(f"fitness must return one number, not {returned!s:.40}.")
    return float(value)
