"""What `evolving-behaviour` claims, cue by cue."""

from itertools import product

import numpy as np

from sandbox.kernels import dilemma, walker
from sandbox.kernels.robot.programs import MOVES, SENSORS
from scenes.walker.stride import stride
from tests.lectures.told import Answer


def nodes(run):
    return len(run.result["program"].split())


def balancer(r):
    yield f"last all {r.best:.0f} steps"
    yield Answer.given("Only A", r.twin.best < r.best == 500)
    yield f"generation {r.step} A's champion lasts all {r.best:.0f} steps"
    yield f"B's lasts {r.twin.best:.0f}."
    bred = r.to_the_end
    yield f"all of {sum(bred.over(10, 'best') == 500)} seeds"
    yield f"in {bred.over(10, 'step').mean():.0f} generations on average"
    yield f"on {sum(r.twin.over(10, 'best') == 500)} of them"


def one_start(r):
    one, five = (run.over(10, "unseen").mean() for run in (r, r.twin))
    yield r.best == r.twin.best == 500 and (r.params.starts, r.twin.params.starts) == (1, 5)
    yield Answer.given("B, more often than A", r.unseen < r.twin.unseen < 1 and one < five)
    yield f"from {r.unseen:.0%} of new starts, and B from {r.twin.unseen:.0%}."
    yield f"Over 10 seeds A averages {one:.0%}, and B {five:.0%}."


def by_hand(r):
    bred = r.preset("default").to_the_end.over(10, "unseen").mean()
    yield r.unseen > bred + 0.1
    yield f"from {r.unseen:.0%} of new starts"
    yield f"average {bred:.0%}."
    yield f"all {len(r.result['champion'])} boxes"


def tripods(r):
    up = np.array([legs for legs in product((False, True), repeat=6) if sum(legs) == 3])
    yield Answer(str(walker.stands(up, load=3).sum()))


def single_game(r):
    reward, sucker, temptation, punishment = dilemma.payoffs(dilemma.Params())
    yield f"each gets {reward:g} points"
    yield f"each gets {punishment:g}"
    yield f"it gets {temptation:g}, and the other gets {sucker:g}"
    yield Answer.given("Always", temptation > reward and punishment > sucker)


def gait(r):
    yield Answer.given("Three", r.result["gait"] == "tripod")
    yield f"Generation {r.step} finds"
    yield f"has {r.twin.best / r.best:.0%} of its speed"
    yield f"on {sum(run.result['gait'] == 'tripod' for run in r.to_the_end.seeds(10))} of 10 seeds"
    yield f"average {r.twin.over(10, 'best').mean() / r.best:.0%} of"


def laden(r):
    yield f"{r.params.load} legs must"
    yield f"at {r.best:.0%} of the tripod's"
    names = [stride(tuple(run.result["champion"]), r.params.load).name for run in r.seeds(10)]
    yield f"all of {sum(r.over(10, 'best') == walker.speed_limit(r.params.load))} seeds"
    yield "wave" not in names


def unwritten(r):
    ours = nodes(r.preset("hand-written").at(1))
    yield f"{r.params.population:,} random programs scores {r.first['best']:.0f} of {r.best:.0f}"
    yield Answer.given("Much longer than ours", nodes(r) > 2 * ours)
    yield f"Generation {r.step} scores all {r.best:.0f} with {nodes(r)} nodes"
    yield f"ours had {ours}."
    yield f"B scores {r.twin.best:.0f}."


def one_room(r):
    yield f"{r.best:.0f} in the {r.params.room}, and {r.tested:.0f} in the {r.params.test_room}"
    yield f"all of {sum(run.best == 320 > 2 * run.tested for run in r.seeds(5))} seeds"


def selfishness(r):
    yield f"{r.params.rounds} games a match"
    yield Answer.given("Cooperators", r.cooperation > 0.75 > r.twin.cooperation)
    yield f"{r.cooperation:.0%} of A's moves are cooperation, for a mean of {r.mean:.1f} a game"
    yield f"B's mean is {r.twin.mean:.1f}"
    yield f"On {sum(r.over(10, 'cooperation') > 0.75)} of 10 seeds"


def one_shot(r):
    yield Answer.given("Defectors", r.twin.cooperation < 0.25 and r.twin.params.rounds == 1)
    yield f"falls to {r.twin.mean:.1f}, while A's is {r.mean:.1f}"
    yield f"all of {sum(r.twin.over(10, 'cooperation') < 0.25)} seeds"


CLAIMS = {
    "Balance a pole": lambda r: [f"{len(r.result['champion'])} boxes"],
    "Breed a balancer": balancer,
    "How many tests are enough?": one_start,
    "The rule written by hand": by_hand,
    "Six legs, twelve genes": lambda r: [
        len(r.result["champion"]) == 12,
        f"fewer than {r.params.load} legs",
    ],
    "Breed a gait": gait,
    "Who chose the tripod?": tripods,
    "Change the problem, not the program": laden,
    "Follow the wall": lambda r: [
        f"{len(SENSORS)} sensors, {len(MOVES)} moves",
        f"{nodes(r)} nodes scores a full {r.best:.0f}",
    ],
    "Programs breed too": lambda r: [" is swapped for " in r.narration],
    "A program that nobody wrote": unwritten,
    "Did it learn walls, or one room?": one_room,
    "The prisoner's dilemma": single_game,
    "Play it many times": lambda r: [r.params.rounds > 1],
    "Breed for selfishness": selfishness,
    "If they never meet again": one_shot,
}
