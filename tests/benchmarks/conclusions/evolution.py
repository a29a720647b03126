"""What the scenes that breed conclude."""

import numpy as np

from sandbox.core.actions import Edit
from sandbox.kernels import nim, pole, schema, walker
from sandbox.kernels.pareto import PROBLEMS
from sandbox.kernels.robot.rooms import highest_score
from scenes.density.shown import expands_blocks
from scenes.pole.episode import generation_episodes
from scenes.walker.stride import stride
from tests.benchmarks.conclusions.trial import (
    ALWAYS,
    HALF,
    MOSTLY,
    NEVER,
    NO_MORE,
    SELDOM,
    SOMETIMES,
    less,
    more,
    near,
)

PERFECT_ROBOT = 320
HAND_WRITTEN_NODES = 25


def lost_moves(end):
    right = nim.right_moves(end.params)
    return ((end.state.genomes != right).all(axis=0) & (right > 0)).sum()


def small_piles_lead(end):
    right = nim.right_moves(end.params)
    small, large = np.array_split((end.state.genomes == right).mean(axis=0)[right > 0], 2)
    return more(small.mean(), large.mean())


def blocks_present(end):
    return schema.complete_blocks(end.state.genomes, end.params).any(axis=0).sum()


def climber_is_first(end):
    return less(end.result["climber_evaluations"], (end.step + 1) * end.params.population)


def survives(end, *shoves):
    return generation_episodes(end.state, 0, shoves).steps()[0] == pole.MOST_STEPS


def boxes_used(end):
    film = generation_episodes(end.state, 0)
    return len(set(pole.box_index(film.path(int(film.steps()[0]))).tolist()))


def is_fastest(end):
    return end.best >= walker.speed_limit(end.params.load)


def is_perfect(end):
    return end.best == highest_score(end.state.room, end.state.starts, end.params.moves)


def nodes(end):
    return len(end.result["program"].split())


def grows_after_its_last_gain(end):
    return more(end.size, end.series("size")[end.series("best").argmax()])


def least_early_cooperation(run):
    return min(now.metrics["cooperation"] for now in run(steps=0).run.play(14))


def widest_gap(end):
    """Along the powder axis of the cannon's front."""
    bounds = PROBLEMS["cannon"].low[1], PROBLEMS["cannon"].high[1]
    return np.diff(sorted([*bounds, *end.state.objectives[:, 0]])).max()


def between_the_ends(end):
    return np.count_nonzero(abs(end.state.objectives[:, 0] - 0.5) < 0.4)


def without_first_answer(end):
    """The champion's score when its answer for no cells on is flipped."""
    champion = int(end.state.fitness.argmax())
    return end.then(Edit("toggle", {"rule": champion, "case": 0}), 0).state.fitness[champion]


# fmt: off
CONCLUSIONS = {
    "cannon": [
        ("It improves the whole population", "the mean rises", MOSTLY,
         lambda run: more(run().mean, run().first("mean"))),
        ("All 12 get out", "over 9 of 12 escape", MOSTLY,
         lambda run: more(run().escaped, 0.75)),
        ("selection does the work", "more escape than with no selection", MOSTLY,
         lambda run: more(run().escaped, run().control.escaped)),
        ("No better than it began", "the control improves", NO_MORE,
         lambda run: more(run().control.escaped, run().first("escaped"))),
        ("no better than the best of as many random shots", "it beats random search", NO_MORE,
         lambda run: more(run(chart="fitness").highest("best"), run(chart="fitness").guessed)),
        ("chance decides which wins", "most go right", HALF,
         lambda run: run().right > 0.5),
        ("the whole population has climbed one of them", "all go one way", MOSTLY,
         lambda run: run().right in (0, 1)),
        ("Set crossover to none, and little changes", "more escape with crossover", NO_MORE,
         lambda run: more(run().escaped, run(crossover="none").escaped)),
        ("near misses guide the search", "more escape than with pass-fail", MOSTLY,
         lambda run: more(run("tall-bag").escaped, run("pass-fail").escaped)),
        ("both sides stay alive", "both sides live, with sharing", ALWAYS,
         lambda run: 0 < run("sharing").right < 1),
        ("one dies out in about half of the runs", "one side dies, without sharing", HALF,
         lambda run: run("sharing").control.right in (0, 1)),
        ("score double, and take over", "over 90% go right", MOSTLY,
         lambda run: more(run("bonus").right, 0.9)),
    ],
    "nim": [
        ("finds the winning move for every pile", "perfect within 30 generations", ALWAYS,
         lambda run: run().right == 1 and less(run().step, 31)),
        ("Guessing would take", "it beats random search", ALWAYS,
         lambda run: more(run().best, run().guessed)),
        ("chance alone often finds the answer", "generation 0 is perfect", SOMETIMES,
         lambda run: run("small").step == 0),
        ("the run seldom finishes", "perfect with no crossover", SELDOM,
         lambda run: run(crossover="none").right == 1),
        ("it finishes again", "the same, at mutation 0.5", MOSTLY,
         lambda run: run(crossover="none", mutation=0.5).right == 1),
        ("but later than with crossover", "it takes more generations", MOSTLY,
         lambda run: more(run(crossover="none", mutation=0.5).step, run(mutation=0.5).step)),
        ("A score need not know the answer", "perfect with pool fitness", MOSTLY,
         lambda run: run("pool").right == 1),
        ("small piles are usually learnt first", "they lead at generation 5", MOSTLY,
         lambda run: small_piles_lead(run("pool", 5))),
        ("loses right moves, and never gets them back", "a move is lost", MOSTLY,
         lambda run: more(lost_moves(run("no-mutation")), 0)),
        ("mutation to bring lost moves back", "perfect with mutation", MOSTLY,
         lambda run: run("mutation").right == 1),
    ],
    "schema": [
        ("Crossover joins building blocks", "solved", MOSTLY,
         lambda run: run().blocks == 8 and less(run().step, 61)),
        ("has each complete block somewhere", "all 8 are in generation 0", ALWAYS,
         lambda run: blocks_present(run(steps=0)) == 8),
        ("Its blocks stay in different strings", "solved with no crossover", NEVER,
         lambda run: run(crossover="none").blocks == 8),
        ("B has only mutation", "the same, at mutation 1/32", SELDOM,
         lambda run: run(crossover="none", mutation=1 / 32).blocks == 8),
        ("small steps lead the wrong way", "the hill climber solves it", NEVER,
         lambda run: run(crossover="none").climber == 8),
        ("A trap for small steps", "it beats random search", ALWAYS,
         lambda run: more(run().blocks, run().guessed)),
        ("so crossover breaks it", "solved when scattered", NEVER,
         lambda run: run("scattered").blocks == 8),
        ("Uniform crossover breaks blocks", "solved", NEVER,
         lambda run: run("uniform").blocks == 8),
        ("loses blocks before it can join them", "a block is lost", ALWAYS,
         lambda run: less(blocks_present(run("small")), 8)),
        ("finishes long before the genetic algorithm", "the climber needs fewer strings", ALWAYS,
         lambda run: climber_is_first(run("royal-road", 300))),
        ("so small steps work", "the climber solves onemax first", ALWAYS,
         lambda run: climber_is_first(run("onemax"))),
        ("Why does it spread too?", "0000 gains copies in 5 generations", MOSTLY,
         lambda run: more((end := run(steps=5, schema="0000")).copies, end.first("copies"))),
        ("a lower bound for its average count", "a run's copies exceed its bounds", ALWAYS,
         lambda run: more(run().series("copies")[1:].sum(), run().series("bound")[1:].sum())),
    ],
    "pole": [
        ("learns to balance", "a table lasts 500 steps", MOSTLY,
         lambda run: run().best == 500),
        ("The tables that keep the pole up longest", "it beats random search", MOSTLY,
         lambda run: more(run().best, run().guessed)),
        ("seldom find a table that", "solved with no selection", SELDOM,
         lambda run: run.play(run().run.controlled(), 60).best == 500),
        ("it mostly fails from other starts", "under half of new starts", MOSTLY,
         lambda run: less(run("overfit").unseen, 0.5)),
        ("B, more often than A", "5 starts beat 1 on new starts", MOSTLY,
         lambda run: more(run().unseen, run("overfit").unseen)),
        ("it seldom fails from other starts", "over 80% of new starts", MOSTLY,
         lambda run: more(run("thorough").unseen, 0.8)),
        ("does better there than most champions", "by-hand wins on new starts", MOSTLY,
         lambda run: more(run("by-hand").unseen, run().unseen)),
        ("soon become the same, and stop improving", "no gain after generation 15", MOSTLY,
         lambda run: (end := run("no-mutation", 25)).best == end.series("best")[:16].max()),
        ("It may recover from one shove", "it survives one", SOMETIMES,
         lambda run: survives(run(), 100)),
        ("but seldom three in a row", "it survives three", SELDOM,
         lambda run: survives(run(), 100, 110, 120)),
        ("Most boxes stay pale", "under half are used", ALWAYS,
         lambda run: less(boxes_used(run()), 81)),
    ],
    "walker": [
        ("Selecting for speed finds the tripod gait", "a tripod at full speed", MOSTLY,
         lambda run: is_fastest(run())),
        ("B picks parents at random", "it beats no selection", ALWAYS,
         lambda run: more(run().best, run().control.best)),
        ("The fastest walkers become parents", "it beats random search", ALWAYS,
         lambda run: more(run().best, run().guessed)),
        ("it lifts two at a time", "a tetrapod, with a load of 4", MOSTLY,
         lambda run: run("laden").result["gait"] == "tetrapod"),
        ("it lifts one at a time", "full speed, with a load of 5", MOSTLY,
         lambda run: is_fastest(run("heavy"))),
        ("so it seldom evolves", "a wave, with a load of 5", SELDOM,
         lambda run: stride(tuple(run("heavy").result["champion"]), 5).name == "wave"),
        ("lost timings never return", "full speed with no mutation", SELDOM,
         lambda run: is_fastest(run("no-mutation"))),
        ("seldom find the tripod in time", "full speed with 20 walkers", SELDOM,
         lambda run: is_fastest(run("small"))),
    ],
    "robot": [
        ("breeds a wall follower", "a perfect score", MOSTLY,
         lambda run: run().best == PERFECT_ROBOT),
        ("Without selection, B scores", "it beats no selection", ALWAYS,
         lambda run: more(run().best, run().control.best)),
        ("Programs that visit more of the cells", "it beats random search", ALWAYS,
         lambda run: more(run().best, run().guessed)),
        ("Much longer than ours", "over twice as many nodes", MOSTLY,
         lambda run: more(nodes(run()), 2 * HAND_WRITTEN_NODES)),
        ("most runs get stuck", "nilsson is not perfect", MOSTLY,
         lambda run: less(run("nilsson").best, PERFECT_ROBOT)),
        ("programs usually grow even when", "they grow after the last gain", MOSTLY,
         lambda run: grows_after_its_last_gain(run("nilsson"))),
        ("This is overfitting, as with the pole", "under half in the test room", MOSTLY,
         lambda run: less(run("overfit").tested, PERFECT_ROBOT / 2)),
        ("runs do not reach a perfect score", "perfect with a pillar", NEVER,
         lambda run: is_perfect(run("pillar"))),
        ("A perfect program that a person wrote", "it is perfect", ALWAYS,
         lambda run: is_perfect(run("hand-written"))),
        ("Too few programs to find the answer", "perfect with 100 programs", NEVER,
         lambda run: run("small").best == PERFECT_ROBOT),
    ],
    "dilemma": [
        ("Cooperators", "over 75% of moves cooperate", MOSTLY,
         lambda run: more(run().cooperation, 0.75)),
        ("bred for their own scores", "a higher payoff than with no selection", MOSTLY,
         lambda run: more(run().mean, run().control.mean)),
        ("Cooperation usually falls at first", "it falls under 45%", MOSTLY,
         lambda run: less(least_early_cooperation(run), 0.45)),
        ("Only in a few runs does defection take over", "cooperation falls under 25%", SELDOM,
         lambda run: less(least_early_cooperation(run), 0.25)),
        ("and beats tit for tat", "the champion scores more", MOSTLY,
         lambda run: more(run("classic").best, run("classic").tit_for_tat)),
        ("cooperation dies out", "under 25% of moves, in one game", ALWAYS,
         lambda run: less(run("one-shot").cooperation, 0.25)),
        ("plain roulette seldom finds cooperation", "over 75% of moves cooperate", SELDOM,
         lambda run: more(run("roulette").cooperation, 0.75)),
    ],
    "pareto": [
        ("The population has spread along the front", "all 20 are on the front", ALWAYS,
         lambda run: run().front == 20),
        ("the front gathers in clumps", "its widest gap doubles with no crowding", MOSTLY,
         lambda run: more(widest_gap(run("no-crowding")), 2 * widest_gap(run()))),
        ("Was it the crowding?", "a larger hypervolume than with no crowding", ALWAYS,
         lambda run: more(run().hypervolume, run("no-crowding").hypervolume)),
        ("random search does just as well on it", "within 1% of its hypervolume", MOSTLY,
         lambda run: near(run(method="random").hypervolume, run().hypervolume, 0.01)),
        ("Guessing gets nowhere near the front", "twice its hypervolume on zdt1", ALWAYS,
         lambda run: more(run("zdt1").hypervolume, 2 * run("zdt1", method="random").hypervolume)),
        ("miss the middle of a concave front", "under 5 of 100 are between the ends", ALWAYS,
         lambda run: less(between_the_ends(run("weighted")), 5)),
        ("so that the whole front is covered", "over half are between zdt2's ends", ALWAYS,
         lambda run: more(between_the_ends(run("zdt2")), 50)),
    ],
    "dream": [
        ("evolution solves it easily", "OneMax is solved", MOSTLY,
         lambda run: run().best == 32),
        ("good parts can be combined", "it beats no selection", ALWAYS,
         lambda run: more(run().best, run().control.best)),
        ("evolution is far better than guessing", "it beats random search", ALWAYS,
         lambda run: more(run("long").best, run("long").guessed)),
        ("seldom beats random guessing", "it beats random search", SELDOM,
         lambda run: more(run("elementary").best, run("elementary").guessed)),
        ("evolution easily finds a fit row", "it beats random search", MOSTLY,
         lambda run: more(run("majority").best, run("majority").guessed)),
        ("no better than guessing", "it beats random search", NO_MORE,
         lambda run: more(run("noise").best, run("noise").guessed)),
        ("look for a column that is off in every row", "a cell is lost", MOSTLY,
         lambda run: not run("no-mutation").state.rows.any(axis=0).all()),
    ],
    "density": [
        ("The first champions score about a half", "under 65% at first", MOSTLY,
         lambda run: less(run().first("best"), 0.65)),
        ("Then the score jumps", "over 80% at the end", MOSTLY,
         lambda run: more(run().best, 0.8)),
        ("breeds an automaton that counts", "it beats no selection", MOSTLY,
         lambda run: more(run().best, run().control.best)),
        ("rules appear that can classify the easy rows", "it beats random search", MOSTLY,
         lambda run: more(run().best, run().guessed)),
        ("Most use block expansion", "the champion does", MOSTLY,
         lambda run: expands_blocks(run().state.champion, run().params.cells)),
        ("That fails on many hard rows", "under 70% of coin-toss rows", HALF,
         lambda run: less(run().coin_toss, 0.7)),
        ("Why does it lose half its rows?", "under 60% with that answer flipped", MOSTLY,
         lambda run: less(without_first_answer(run()), 0.6)),
        ("the rules do not improve", "under 55% of new coin-toss rows", MOSTLY,
         lambda run: less(run("coin-toss").coin_toss, 0.55)),
        ("mutation alone seldom finds a good rule", "over 80% with no crossover", SELDOM,
         lambda run: more(run("no-crossover").best, 0.8)),
        ("right on 82% of coin-toss rows", "from 78 to 86%", MOSTLY,
         lambda run: near(run("gkl").coin_toss, 0.82, 0.05)),
        ("a majority of neighbours, freezes into stripes", "under 5% of rows right", ALWAYS,
         lambda run: less(run("majority").coin_toss, 0.05)),
    ],
}
# fmt: on
