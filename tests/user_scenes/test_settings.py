"""What a file says is obeyed."""

import json
from pathlib import Path

import numpy as np
import pytest

import sandbox
from sandbox import bits, evolve, integers, permutation, reals
from sandbox.core.errors import InputError
from sandbox.kernels.evolution.search import FOR_REALS
from sandbox.kernels.genetic.modifiers import crossing_some, sharing
from sandbox.kernels.genetic.variation import one_point
from sandbox.user_scenes import open_scene
from sandbox.user_scenes.checked import as_colour
from tests.support.commands import paperbag

ONES = "from sandbox import *\ngenome = bits(30)\ndef fitness(genes): return genes.sum()\n"


def bowl(x):
    return ((x - 1) ** 2).sum()


def test_settings_at_the_top_are_obeyed_unless_the_file_reads_them(write, capsys):
    text = ONES + "population = 10\ngenerations = 3\nminimize = True\nelite = 5\nprint(elite)"
    run = sandbox.run(write(text), seed=1)
    assert (len(run), run[-1].metrics["evaluations"], run[0].params.elite) == (4, 40, 1)
    assert run[-1].metrics["best"] == run[-1].state.genomes.sum(axis=1).min()
    assert "line 7: The file reads elite itself" in capsys.readouterr().err


def test_a_files_own_budget_is_not_ours(write):
    text = ONES + "class Params: budget = 7\ndef fitness(g, p): return -abs(g.sum() - p.budget)"
    assert sum(sandbox.run(write(text), seed=1, steps=15).result["champion"]) == 7


def test_a_run_stored_in_format_2_is_not_minimised(write):
    write(ONES + "minimise = True")
    paperbag("simulate mine.py --no-minimise --steps 3 --save a.json")
    stored = json.loads(Path("a.json").read_text()) | {"format": 2}
    del stored["params"]["minimise"]
    Path("a.json").write_text(json.dumps(stored))
    assert paperbag("simulate a.json --scene mine.py --json").json["replay"] == "exact"


def test_minimising_a_cost_is_maximising_its_negative():
    low = evolve(bowl, reals(3, -5, 5), minimise=True, seed=1, steps=5)[-1]
    high = evolve(lambda x: -bowl(x), reals(3, -5, 5), seed=1, steps=5)[-1]
    assert low.result == high.result and low.metrics["mean"] == -high.metrics["mean"] > 0


def test_the_champion_is_the_best_ever_found():
    run = evolve(sum, bits(30), seed=1, steps=10, population=6, elite=0, mutation=0.5)
    bests = [row["best"] for row in run.metrics]
    assert bests[-1] < max(bests) == sum(run.result["champion"]) == run[-1].metrics["champion"]


def test_a_repair_is_shown_and_arithmetic_in_place_is_not():
    def repair(genes):
        genes[3:] = 0
        return genes.sum()

    def shift(x):
        x -= 1
        return -abs(x).sum()

    assert evolve(repair, bits(9), seed=1, steps=2).result["champion"] == [1] * 3 + [0] * 6
    champion = evolve(shift, reals(1, -5, 5), seed=1, steps=9).result["champion"]
    assert champion == pytest.approx([1], abs=0.05)


def test_an_infinitely_bad_individual_has_no_slice_of_the_wheel():
    run = evolve(lambda g: -np.inf if g[0] else 1, bits(4), seed=1, steps=1, selection="roulette")
    assert run[0].state.genomes[:, 0].any()
    assert not run[0].state.genomes[run[1].state.record.parents, 0].any()


def test_init_metrics_and_result_are_used(write):
    extra = {"init": lambda: [[1] * 30], "metrics": lambda genomes: {"first": genomes[0].sum()}}
    metrics = evolve(sum, bits(30), seed=1, steps=0, **extra)[0].metrics
    assert metrics["best"] == metrics["first"] == 30 > 20 > metrics["mean"]
    text = "def init(): return 1\ndef step(x): return 2 * x\ndef result(x): return {'x': x}"
    assert sandbox.run(write(text), steps=3).result == {"x": 8}


def test_each_part_of_a_genome_stays_of_its_kind():
    genome = permutation(4) + integers(1, 3, 9) + reals(2, [0, 100], [1, 200])
    genomes = evolve(sum, genome, seed=1, steps=5, mutation=0.5)[-1].state.genomes
    assert (np.sort(genomes[:, :4]) == range(4)).all() and set(genomes[:, 4]) <= set(range(3, 10))
    assert (genomes[:, 5:] >= [0, 100]).all() and (genomes[:, 5:] <= [1, 200]).all()


def test_an_operator_may_take_params_and_be_compared_with_the_usual_one():
    def mutate(genes, params):
        return np.full(30, params.elite)

    own, usual = (
        evolve(sum, bits(30), seed=1, steps=1, mutate=mutate, mutator=name)[-1].state
        for name in ("own", "usual")
    )
    assert own.fitness.max() == 30 and 70 < len(usual.record.mutations) < 130


def test_only_some_couples_are_crossed():
    firsts, seconds = np.zeros((2000, 4), int), np.ones((2000, 4), int)
    children, _ = crossing_some(one_point, 0.3)(firsts, seconds, np.random.default_rng(1))
    assert children.any(axis=1).mean() == pytest.approx(0.3, abs=0.04)


def test_a_crowd_shares_its_fitness():
    distances = reals(1, 0, 10).distances(np.array([[0.0], [5], [5], [6]]))
    seen = sharing(lambda fitness, *_: fitness, distances, 0.2)(np.array([0, 5, 5, 4]), 1, None)
    assert seen == pytest.approx([0, 5 / 2.5, 5 / 2.5, 4 / 2])


@pytest.mark.parametrize("method", FOR_REALS)
def test_a_method_keeps_to_its_budget_and_reports_what_it_found(method):
    seen = []

    def fitness(x):
        seen.append(bowl(x))
        return seen[-1]

    settings = {"method": method, "budget": 125, "population": 10, "minimise": True}
    run = evolve(fitness, reals(2, -5, 5), seed=1, **settings)
    assert 115 < len(seen) <= 125 and run.metrics[-1]["evaluations"] == len(seen)
    assert run.metrics[-1]["best"] == min(seen) == bowl(np.array(run.result["champion"]))


def test_annealing_beats_random_search_on_bits():
    annealed, guessed = (
        evolve(sum, bits(40), seed=1, method=method, budget=600, population=20)[-1].metrics["best"]
        for method in ("annealing", "random")
    )
    assert annealed >= 38 > 33 > guessed


def test_two_objectives_keep_their_signs():
    aims = {"weight": "min", "value": "max"}
    run = evolve(lambda g: (g.sum(), g @ [1, 2, 4]), bits(3), objectives=aims, seed=1, steps=2)
    front = {tuple(member["objectives"]) for member in run.result["front"]}
    assert front == {(0, 0), (1, 4), (2, 6), (3, 7)}
    with pytest.raises(InputError, match="must return weight and value"):
        evolve(sum, bits(3), objectives=aims)


@pytest.mark.parametrize("colour", ["cyan", "#0ff", (0, 255, 255), [0.0, 1.0, 1.0]])
def test_a_colour_may_be_written_in_any_usual_way(colour):
    assert as_colour(colour) == "#00ffff"


def test_a_copy_of_a_kernel_is_run_and_leaves_the_original_alone(write):
    def metrics(subject):
        return sandbox.run(subject, seed=1, steps=2).metrics

    usual = metrics("cannon")
    paperbag("new mine --from cannon")
    assert metrics("mine.py") == usual and open_scene(Path("mine.py")).explanation
    write(Path("mine.py").read_text("utf-8").replace("9.81", "1.62"))
    assert metrics("mine.py") != usual == metrics("cannon")


@pytest.mark.parametrize("mutator", ["own", "usual"])
@pytest.mark.parametrize("chance", [1, 0.4])
def test_both_mutators_change_the_same_share_of_permutations(mutator, chance):
    values = {"population": 1000, "mutation": chance, "mutator": mutator}
    run = evolve(sum, permutation(9), seed=1, steps=1, mutate=lambda genes: genes[::-1], **values)
    mutants = set(run[-1].state.record.mutations[:, 0])
    assert len(mutants) / 1000 == pytest.approx(chance, abs=0.05)


def test_an_operator_with_another_name_is_pointed_out(write):
    path = write(
        """
        from sandbox import permutation
        genome = permutation(5)
        def fitness(genes): return genes[0]
        def my_mutate(genes, rng): return genes
        """
    )
    assert "line 4: my_mutate is never called" in paperbag("simulate --steps 1", path).err
    assert "no def mutate" in paperbag("simulate", path, "--mutator", "own").err
