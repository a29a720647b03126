"""What `paper-bag` claims, cue by cue."""

import numpy as np

from sandbox.kernels import bees, langton


def middle_column(r):
    middle = r.params.width // 2
    column = [moment.state.rows[-1][middle] for moment in r.run.play(r.step)]
    return [r.first["alive"] == 1, f"rule {r.params.rule}", f"on {np.mean(column):.0%} of"]


CLAIMS = {
    "Follow a program": lambda r: [f"All {r.outside} turtles", f"move {r.step}."],
    "Breed a shot": lambda r: [f"{r.first['escaped'] * 12:.0f} of 12", f"all {r.escaped * 12:.0f}"],
    "Breed a strategy": lambda r: [f"Generation {r.step} ", r.right == 1],
    "Join good parts": lambda r: [
        f"has {r.params.blocks} blocks",
        r.blocks == r.params.blocks and r.twin.params.crossover == "none",
        f"all {r.blocks} blocks right at generation {r.step}. B ends with {r.twin.blocks}.",
    ],
    "Breed a balancer": lambda r: [f"Generation {r.step} stays up for all {r.best:.0f} steps"],
    "Breed a gait": lambda r: [f"Generation {r.step} finds the {r.result['gait']}"],
    "Breed a program": lambda r: [f"generation {r.step},", r.best == 320],
    "Breed trust": lambda r: [f"{r.cooperation:.0%} of their moves"],
    "Breed for two objectives": lambda r: [
        f"At first {r.first['front']} of the {r.params.population} shots",
        f"Now all {r.front} are",
    ],
    "Follow your neighbours": lambda r: [f"{r.step:,} steps for all {r.escaped * 10:.0f} "],
    "Fly as a flock": lambda r: ["order is 1 if", f"from {r.first['order']:.2f} to {r.order:.2f}."],
    "Share what you find": lambda r: [f"All {r.escaped * 20:.0f} are out in {r.step} steps"],
    "Leave a trail": lambda r: [f"from {r.first['mean']:.0f} to {r.mean:.0f}."],
    "Share the news by dancing": lambda r: [
        r.state.phase == "swarming",
        r.state.foods[:, 1].min() > bees.OUTSIDE,
    ],
    "Measure by chance": lambda r: [
        f"{r.params.darts:,} darts",
        f"area is {r.estimate:.3f}",
        r.low < np.pi < r.high,
    ],
    "Diffuse": lambda r: [
        f"{r.params.particles:,} particles",
        f"within {np.ceil(100 * abs(r.msd / r.theory - 1)):.0f}% of",
    ],
    "Drift upward": lambda r: [
        f"{r.params.paths} futures",
        f"{r.above * r.params.paths:.0f} do, which is {r.above:.0%}.",
        "Theory says 31%",
        "theory says 31%" in r.narration,
    ],
    "Live and die": lambda r: [
        r.first["outside"] == 0 < r.outside,
        r.state.watch.cycle is not None,
    ],
    "Walk by two rules": lambda r: [
        f"every {langton.highway(r.state).period}.",
        "some 10,000 moves",
        langton.highway(r.at(9900).state) is None,
    ],
    "Grow a row at a time": middle_column,
    "Eat your neighbour": lambda r: [
        f"{r.params.colours} colours",
        r.at(15).changing < 0.1,
        f"{r.changing:.0%} of cells",
    ],
    "When breeding helps": lambda r: [
        f"reaches all {r.best:.0f}.",
        r.best == r.params.cells,
        f"it stops at {r.twin.best:.0f}.",
    ],
    "Breed a rule that counts": lambda r: [
        f"on {r.first['best']:.0%} of its rows, and the last on {r.best:.0%}."
    ],
    "Be willing to go uphill": lambda r: [r.anneal < r.climb - 5],
    "Choose the learning rate": lambda r: [
        f"is {r.params.learning_rate}, and B's is {r.twin.params.learning_rate}.",
        r.gradient < 0.02 and r.twin.result["gradient"]["fate"] == "off the map",
    ],
    "Learn which way to step": lambda r: [
        r.best <= r.params.stop_height < r.twin.best,
        f"after {r.evaluations} evaluations",
        f"not reached it after {r.twin.evaluations}.",
    ],
    "Visit every city": lambda r: [f"from {r.first['best']:,.0f} to {r.best:,.0f}."],
    "Find the bag": lambda r: [
        f"{r.leaves} leaves",
        np.allclose(np.abs(r.result["walls"]), 35, atol=1.5),
    ],
    "Learn a line": lambda r: [
        f"began with {r.first['accuracy']:.0%} of",
        f"ends with {r.accuracy:.0%}.",
    ],
}
