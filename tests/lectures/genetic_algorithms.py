"""What `genetic-algorithms` claims, cue by cue."""

import numpy as np

from sandbox.kernels import nim
from sandbox.kernels.robot.programs import MOVES, SENSORS
from tests.lectures.told import Answer


def out(run):
    return round(run.escaped * run.params.population)


def nodes(run):
    return len(run.result["program"].split())


def beats(genome, pile):
    """Whether some way of playing wins against it, moving first from this pile."""
    left = [pile - take for take in (1, 2, 3) if take <= pile]
    return any(size == 0 or beats(genome, size - genome[size - 1]) for size in left)


def better_shots(r):
    shares = r.over(20, "escaped")
    yield f"of the {r.params.population} get out after {r.step} generations"
    yield r.nearest(out(r))
    yield f"All {out(r)} get out"
    yield f"on {sum(shares == 1)} of 20 seeds, and none on {sum(shares == 0)}."


def selection(r):
    yield f"A gets {out(r)} out, and B {out(r.twin)}."
    yield Answer.given("No better than it began", r.twin.escaped <= r.first["escaped"])
    yield r.first == r.twin.first
    yield r.twin.over(20, "escaped").mean() <= np.mean([s.first["escaped"] for s in r.seeds(20)])


def luck(r):
    runs = r, r.twin, r.but(crossover="none")
    bred, blind, uncrossed = (run.over(20, "escaped").mean() for run in runs)
    yield r.cue.band and r.run.seed == 0  # so the band is of these same seeds
    yield "on 20 seeds"
    yield f"{bred:.0%} get out with selection, and {blind:.0%} without"
    yield f"without it {uncrossed:.0%} get out"


def near_miss(r):
    height, in_or_out = r.over(20, "escaped"), r.twin.over(20, "escaped")
    yield f"A gets {out(r)} out, and B none. B ends with none on {sum(in_or_out == 0)} of 20 seeds"
    yield Answer.given("A: height", out(r.twin) == 0 and height.min() > 0)
    yield in_or_out[in_or_out > 0].min() > 0.5


def one_number(r):
    piles = np.count_nonzero(nim.right_moves(r.params))
    yield f"multiple of {r.params.max_take + 1}, and {piles} piles"
    yield f"gets {r.best * piles:.0f} of the {piles} right, so its fitness is {r.best}."


def worked(r):
    record = r.state.breeding
    a, b = record.parents[0]
    yield record.fitness[a] == record.fitness[b]
    yield f"fitness {record.fitness[a]} are cut after gene {np.ravel(record.cuts[0])[0]}."
    yield "score {} and {}.".format(*r.state.fitness[:2])
    yield r.state.fitness[0] < record.fitness[a] < r.state.fitness[1]


def repeat(r):
    steps = r.over(20, "step")
    piles = np.flatnonzero(nim.right_moves(r.params)) + 1
    guesses = np.prod(np.minimum(piles, r.params.max_take))
    yield f"{r.params.population} random players, for piles of up to {r.params.pile}."
    yield r.nearest(r.step)
    yield f"Generation {r.step} has a perfect player, after {(r.step + 1) * 500:,} tries"
    yield f"about {guesses / 1e6:.0f} million"
    yield "mean is {mean:.2f} and the best {best:.2f}".format(**r.first)
    yield f"Over 20 seeds it takes from {steps.min()} to {steps.max()} generations"
    yield all(r.over(20, "right") == 1)


def crossover(r):
    yield f"within {r.twin.step} generations"
    yield Answer.given("No", r.twin.right < 1 and r.twin.params.crossover == "none")
    yield f"B ends at {r.twin.best:.2f}."
    yield f"{sum(r.twin.over(20, 'right') == 1)} of 20 seeds finishes"
    yield all(r.over(20, "right") == 1)


def mutation_off(r):
    right = nim.right_moves(r.params)
    lost = sum((r.twin.state.genomes != right).all(axis=0) & (right > 0))
    yield f"same {r.params.population} players"
    yield r.right == 1 and r.first == r.twin.first
    yield Answer.given("Stuck for ever", lost)
    yield f"perfect at generation {r.step}. B has lost {lost} right moves for ever"
    yield f"stays at {r.twin.to_the_end.best}."
    yield f"{sum(r.to_the_end.over(20, 'right') == 1)} of 20 seeds finish"
    yield all(r.twin.to_the_end.over(20, "right") < 1)


def no_answer_sheet(r):
    yield f"at generation {r.step}."
    yield f"all of {sum(r.over(10, 'right') == 1)} seeds"
    yield round(r.over(10, "step").mean() / r.but(fitness="known").over(10, "step").mean()) == 2


def champion(r):
    genome = r.result["champion"]
    yield from (f"from {r.params.pile}", "multiple of 4", "From 19")
    yield r.right == 1 and not beats(genome, 20)
    yield "take 3"
    yield beats(genome, 16 - genome[15])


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


def gait(r):
    yield Answer.given("Three", r.result["gait"] == "tripod")
    yield f"Generation {r.step} finds"
    yield f"has {r.twin.best / r.best:.0%} of its speed"
    yield f"on {sum(run.result['gait'] == 'tripod' for run in r.to_the_end.seeds(10))} of 10 seeds"
    yield f"average {r.twin.over(10, 'best').mean() / r.best:.0%} of"


def laden(r):
    yield f"{r.params.load} legs must"
    yield f"at {r.best:.0%} of the tripod's"
    yield f"all of {sum(run.result['gait'] == 'wave' for run in r.seeds(10))} seeds"


def unwritten(r):
    ours = nodes(r.preset("hand-written").at(1))
    yield f"{r.params.population:,} random programs scores {r.first['best']:.0f} of {r.best:.0f}"
    yield Answer.given("Much longer", nodes(r) > 2 * ours)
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
    "Out of a paper bag": lambda r: [f"{r.params.population} shots", f"Only {out(r)} get"],
    "Breed the better shots": better_shots,
    "The fitness landscape": lambda r: [f"{len(r.state.genomes)} points", r.right in (0, 1)],
    "Was it selection?": selection,
    "Or was it luck?": luck,
    "Does a near miss matter?": near_miss,
    "A strategy is a genome": lambda r: [
        f"Take 1, 2 or {r.params.max_take} matches",
        f"{r.params.pile} genes",
    ],
    "Fitness is one number": one_number,
    "Selection by roulette": lambda r: ["1, 2, 3 and 4", r.nearest(100 * 4 / (1 + 2 + 3 + 4))],
    "One generation, by hand": worked,
    "Now repeat": repeat,
    "Was it crossover?": crossover,
    "Mutation makes new genes": lambda r: [" turns from " in r.narration],
    "Mutation on, mutation off": mutation_off,
    "Without knowing the answer": no_answer_sheet,
    "Beat the champion": champion,
    "Balance a pole": lambda r: [f"{len(r.result['champion'])} boxes"],
    "Breed a balancer": balancer,
    "How many tests are enough?": one_start,
    "Six legs, twelve genes": lambda r: [
        len(r.result["champion"]) == 12,
        f"fewer than {r.params.load} legs",
    ],
    "Breed a gait": gait,
    "Change the problem, not the program": laden,
    "Follow the wall": lambda r: [
        f"{len(SENSORS)} sensors, {len(MOVES)} moves",
        f"{nodes(r)} nodes scores a full {r.best:.0f}",
    ],
    "Programs breed too": lambda r: [" is swapped for " in r.narration],
    "A program that nobody wrote": unwritten,
    "Did it learn walls, or one room?": one_room,
    "The prisoner's dilemma": lambda r: [
        r.params.temptation > r.params.reward and r.params.punishment > r.params.sucker,
        f"cooperate get {r.params.reward:g}, and two who defect get {r.params.punishment:g}",
    ],
    "Breed for selfishness": selfishness,
    "If they never meet again": one_shot,
}
