"""What each caption claims, worked out from its cue's run.

A claim gives phrases that the caption must contain, and facts that must be true.
"""

import numpy as np

from sandbox.core.timeline import Timeline
from sandbox.core.view import View
from sandbox.kernels import bees, langton, nim
from sandbox.kernels.dilemma.rules import CLASSICS
from sandbox.kernels.robot.programs import MOVES, SENSORS


class Told:
    """A cue's run: its start, and where it stops, with the last metrics as attributes."""

    def __init__(self, cue, twin=0):
        self.cue, self.timeline = cue, Timeline(cue.recipe.runs[twin])
        self.first = self.timeline.seek(0).metrics
        self.end = self.timeline.seek(cue.until or cue.recipe.step)
        self.step, self.state, self.params = self.end.step, self.end.state, self.end.params
        self.result = cue.recipe.scene.kernel.result(self.state, self.params)
        vars(self).update(self.end.metrics)

    @property
    def twin(self):
        return Told(self.cue, 1)

    @property
    def nodes(self):
        return len(self.result["program"].split())

    @property
    def explained(self):
        """The narration of the cue's first stage."""
        return self.cue.recipe.scene.explanation.narrate(self.end, View(stage=self.cue.stage))

    def mean_at(self, step):
        return self.end.series("mean")[1][step]


def beats(genome, pile):
    """Whether some way of playing wins against it, moving first from this pile."""
    left = [pile - take for take in (1, 2, 3) if take <= pile]
    return any(size == 0 or beats(genome, size - genome[size - 1]) for size in left)


def worked(run):
    record, (a, b) = run.state.breeding, run.state.breeding.parents[0]
    yield record.fitness[a] == record.fitness[b]
    yield f"fitness {record.fitness[a]} are cut after gene {np.ravel(record.cuts[0])[0]}"
    yield "score {} and {}".format(*run.state.fitness[:2])


def mutation_off(run):
    off, right = run.twin, nim.right_moves(run.params)
    yield f"same {off.params.population} players. A is perfect at generation {run.step}"
    yield run.right == 1 and run.first == off.first
    yield ((off.state.genomes != right).all(axis=0) & (right > 0)).any()
    yield f"sticks at {off.best}"


def middle_column(run):
    middle = run.params.width // 2
    column = [run.timeline.seek(step).state.rows[-1][middle] for step in range(run.step + 1)]
    return [run.first["alive"] == 1, f"rule {run.params.rule}", f"on {np.mean(column):.0%} of"]


GENETIC_ALGORITHMS = {
    "Out of a paper bag": lambda r: [f"{r.params.population} shots", f"Only {r.escaped * 12:.0f} "],
    "Breed the better shots": lambda r: [f"generation {r.step} all {r.escaped * 12:.0f} "],
    "What they were climbing": lambda r: [f"{len(r.state.genomes)} points"],
    "A strategy is a genome": lambda r: [f"or {r.params.max_take} m", f"{r.params.pile} genes"],
    "Fitness is one number": lambda r: [
        f"Only {np.count_nonzero(nim.right_moves(r.params))} piles",
        f"gets {r.best * 8:.0f} right: {r.best}",
    ],
    "The first generation is random": lambda r: [
        f"{r.params.population} random players, for piles of up to {r.params.pile}",
        f"mean is {r.mean:.2f} and the best {r.best:.2f}",
    ],
    "One generation, by hand": worked,
    "Mutation makes new genes": lambda r: [" turns from " in r.explained],
    "Now repeat": lambda r: [f"Generation {r.step} has", r.right == 1],
    "Mutation on, mutation off": mutation_off,
    "With no answer sheet": lambda r: [
        f"generation {r.step}.",
        r.right == 1 and r.params.fitness == "pool",
    ],
    "Beat generation 0": lambda r: [
        f"has {15 * (1 - r.right):.0f} wrong",
        beats(r.result["champion"], 20),
    ],
    "Beat the champion": lambda r: [
        not beats(r.result["champion"], 20),
        beats(r.result["champion"], 19),
    ],
    "Follow the wall": lambda r: [
        f"{len(SENSORS)} sensors, {len(MOVES)} moves",
        f"{r.nodes} nodes scores a full {r.best:.0f}",
    ],
    "Random programs": lambda r: [f"{r.params.population:,} random programs scores {r.best:.0f} "],
    "Programs breed too": lambda r: [" is swapped for " in r.explained],
    "Midway": lambda r: [f"generation {r.step} the champion scores {r.best:.0f}."],
    "Perfect": lambda r: [f"Generation {r.step} scores all {r.best:.0f}", f"of {r.nodes} nodes"],
    "You get what you score": lambda r: [
        f"{r.params.room}, this one scores {r.best:.0f} there. In the {r.params.test_room}",
        f"it scores {r.tested:.0f}.",
    ],
    "The prisoner's dilemma": lambda r: [
        r.params.temptation > r.params.reward and r.params.punishment > r.params.sucker,
        f"cooperate get {r.params.reward:g}, and two who defect get {r.params.punishment:g}",
    ],
    "Against the classics": lambda r: [
        f"Against {len(CLASSICS)} fixed strategies, tit for tat averages {r.tit_for_tat:.2f}",
        f"reaches {r.best:.2f}",
    ],
    "Against each other": lambda r: [f"falls to {r.mean:.1f}", r.mean < r.first["mean"]],
    "Cooperation evolves": lambda r: [
        f"generation {r.step} all cooperate, for a mean of {r.mean:.1f}",
        round(r.cooperation, 2) == 1,
    ],
    "Only if they meet again": lambda r: [
        f"{r.params.rounds} games",
        f"ends at {r.twin.mean:.1f}",
        r.twin.params.rounds == 1 and r.cooperation > 0.5,
    ],
}

PAPER_BAG = {
    "Follow a program": lambda r: [f"all {r.outside} turtles", f"move {r.step}."],
    "Find the bag": lambda r: [
        f"{r.leaves} leaves",
        np.allclose(np.abs(r.result["edges"]), 35, atol=1.5),
    ],
    "Breed a shot": lambda r: [f"{r.first['escaped'] * 12:.0f} of 12", f"all {r.escaped * 12:.0f}"],
    "Breed a strategy": lambda r: [f"Generation {r.step} ", r.right == 1],
    "Breed a program": lambda r: [f"generation {r.step},", r.best == 320],
    "Breed trust": lambda r: [
        f"generation {r.step} ",
        r.mean_at(5) < r.mean_at(0) and round(r.cooperation, 2) == 1,
    ],
    "Heed your neighbours": lambda r: [f"{r.step} steps for all {r.escaped * 10:.0f} "],
    "Share what you find": lambda r: [f"all {r.escaped * 20:.0f} are out in {r.step} steps"],
    "Leave a trail": lambda r: [f"from {r.first['mean']:.0f} to {r.mean:.0f}."],
    "Dance the news": lambda r: [
        r.state.phase == "swarming",
        r.state.foods[:, 1].min() > bees.OUTSIDE,
    ],
    "Measure by chance": lambda r: [
        f"{r.params.darts:,} random darts put the circle's area at {r.estimate:.3f}",
        r.low < np.pi < r.high,
    ],
    "Diffuse": lambda r: [f"{r.params.particles:,} random", abs(r.msd / r.theory - 1) < 0.01],
    "Drift upward": lambda r: [
        f"{r.params.paths} futures of one price. {r.above * r.params.paths:.0f} end above",
        f"is {r.above:.0%}; theory",
        "theory says 31%" in r.cue.recipe.scene.narrate(r.end, View()),
    ],
    "Live and die": lambda r: [
        r.first["outside"] == 0 < r.outside,
        r.timeline.seek(306).state.watch.cycle is not None,
    ],
    "Order out of chaos": lambda r: [
        f"every {langton.highway(r.state).period}.",
        langton.highway(r.timeline.seek(9900).state) is None,
    ],
    "Chaos out of order": middle_column,
    "When breeding helps": lambda r: [f"reaches {r.best:.0f}.", f"stalls at {r.twin.best:.0f}."],
    "Be willing to go uphill": lambda r: [r.anneal < r.climb - 5],
    "Mind your step": lambda r: [
        f"of {r.params.learning_rate} zig-zags",
        f"At {r.twin.params.learning_rate} it",
        r.gradient < 0.02 and r.twin.result["gradient"]["fate"] == "off the map",
    ],
    "Visit every city": lambda r: [f"of {r.first['best']:,.0f} down to {r.best:,.0f}."],
}
CLAIMS = {"genetic-algorithms": GENETIC_ALGORITHMS, "paper-bag": PAPER_BAG}
