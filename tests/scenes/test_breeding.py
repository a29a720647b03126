"""The genetic explanation, as the scenes use it."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.view import Explaining, View
from sandbox.kernels.genetic.selection import METHODS, ranked
from scenes import SCENES
from scenes.common.breeding import Shade, Trees, crossing, mutating
from scenes.common.breeding.explanation import FollowedChild
from scenes.common.breeding.tiles import GAP, shown_genes
from scenes.common.wheel import boundaries, on_rim
from tests.support.frames import flaws, session_at

SCORE, SELECT, CROSS, MUTATE, REPLACE = range(5)


def family_in(session):
    return session.scene.explanation.family(session.timeline.moment(), session.view)


def explaining(lecturer, stage, name="nim", seed=0, **values):
    lecturer.open(name, seed=seed, step=2, **values).press("e").click("stage", index=stage)
    return family_in(lecturer.session)


def followed(lecturer):
    return family_in(lecturer.session).child


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("nim", {"population": 2, "elite": 1, "pile": 7, "mutation": 1}),
        ("nim", {"population": 5000, "pile": 60, "selection": "rank", "elite": 20, "mutation": 1}),
        ("nim", {"population": 7, "selection": "tournament", "tournament": 30, "fitness": "pool"}),
        ("dilemma", {"population": 33, "mutation": 0.5, "rounds": 5}),
        ("dilemma", {"selection": "tournament", "tournament": 8, "rounds": 5}),
        ("dream", {"cells": 1000, "mutation": 1}),
        ("cannon", {"population": 2, "fitness": "pass-fail", "height": 15}),
        ("cannon", {"population": 300, "sharing": True, "selection": "sigma", "mutation": 1}),
    ],
)
def test_every_stage_is_clean_from_the_least_to_the_most(name, values):
    session = session_at(name, 1, **values)
    assert len(session.stages()) == 5
    for stage in range(5):
        session.view = View(mode=Explaining(stage))
        assert not flaws(session, (1024, 768)), stage


def test_the_stages_run_on_into_the_next_generation_and_leave_the_run_alone(lecturer):
    lecturer.open("nim", step=2, population=30).press("e")
    assert lecturer.session.stages() == ("Score", "Select", "Cross", "Mutate", "Replace")
    lecturer.press("]", *["right"] * 5)
    assert (lecturer.session.step, lecturer.session.view.stage) == (3, SCORE)
    untouched = session_at("nim", 3, population=30)
    assert lecturer.session.recipe().digests == untouched.recipe().digests


@pytest.mark.parametrize("name", ["nim", "dilemma", "cannon"])
def test_the_first_child_followed_is_of_both_parents_and_mutated(name):
    family = family_in(session_at(name, 1, seed=1, mutation=0.3, population=40))
    assert len(family.mutated)
    assert all((family.offspring != family.old[parent]).any() for parent in family.parents)


def test_keys_and_buttons_step_through_the_children_for_this_generation_only(lecturer):
    explaining(lecturer, CROSS, population=9, elite=2)
    assert followed(lecturer.click("children", (5.5, 0.5))) == 5
    assert followed(lecturer.press("]", "]")) == 0 and "Child 1 of 7" in lecturer.words
    assert followed(lecturer.click("turn", index=0)) == 6
    assert followed(lecturer.drag("children", (3.5, 0.5), (-4, 0.5))) == 0
    lecturer.press("right", "right", "right")
    assert followed(lecturer) == family_in(session_at("nim", 3, population=9, elite=2)).child


@pytest.mark.parametrize("stored", [(2, -(10**9)), (2, 10**30), (2,), ()])
def test_any_stored_choice_is_some_child(stored):
    session = session_at(
        "nim", 2, view=View(mode=Explaining(CROSS)).choosing(FollowedChild(stored)), population=9
    )
    assert 0 <= family_in(session).child < 9


def test_the_wheel_shows_the_real_slices_and_a_click_follows_a_child_of_the_owner(lecturer):
    family = explaining(lecturer, SELECT, population=12)
    selection, parent = family.record.selection, family.parents[0]
    assert f"ID {parent + 1} " in lecturer.words and "12 spins" in lecturer.words
    assert f"{100 * selection.slices[parent]:.3g}%" in lecturer.words
    assert f"{(selection.chosen == parent).sum()} (expected" in lecturer.words
    middles = boundaries(selection.slices)[:-1] + selection.slices / 2
    for owner, middle in enumerate(middles):
        was = followed(lecturer)
        lecturer.click("wheel", tuple(on_rim(middle, 0.7)))
        if owner in selection.chosen:
            assert owner in family_in(lecturer.session).parents
        else:
            assert followed(lecturer) == was and "never chosen" in lecturer.notice


def test_the_tournaments_show_their_real_entrants(lecturer):
    family = explaining(lecturer, SELECT, selection="tournament")
    for choice in family.record.choices(family.child):
        assert f"ID {family.record.selection.chosen[choice] + 1} wins" in lecturer.words
        assert all(
            f"ID {one + 1}" in lecturer.words for one in family.record.selection.entrants[choice]
        )


def test_a_click_on_a_bar_follows_its_child_but_the_elite_have_no_story(lecturer):
    family = explaining(lecturer, REPLACE, population=9, elite=1)
    order = ranked(family.new_fitness).tolist()
    assert "8 children and 1 of the elite" in lecturer.words
    assert followed(lecturer.click("new", (order.index(3) + 0.5, 0.1))) == 3
    assert followed(lecturer.click("new", (order.index(8) + 0.5, 0.1))) == 3
    assert "copied, not bred" in lecturer.notice
    parent = family.parents[1]
    lecturer.click("old", (ranked(family.record.fitness).tolist().index(parent) + 0.5, 0.1))
    assert parent in family_in(lecturer.session).parents


def test_a_click_near_a_tiny_mutant_follows_it_to_the_gene_that_changed(lecturer):
    family = explaining(lecturer, MUTATE, population=2000)
    child, gene = family.record.mutations[3]
    zone = next(zone for zone in lecturer.ui.painted.zones if zone.name == "brood")
    row, column = divmod(child, round(zone.box.width))
    assert followed(lecturer.click("brood", (column + 0.5, -row - 1.05))) == child
    was, now = family.record.crossed[child, gene], family.new[child, gene]
    assert f"Gene {gene + 1} turns from {was} to {now}" in lecturer.words
    assert f"{len(family.record.mutations)} of 2,000 children mutated" in lecturer.words


@pytest.mark.parametrize("name", ["nim", "dilemma", "cannon", "dream"])
@pytest.mark.parametrize("selection", METHODS[:2])
def test_every_gene_has_the_colour_of_where_it_came_from(name, selection):
    anyone = family_in(session_at(name, 1, population=9, mutation=0.4, selection=selection))
    for family in map(anyone.relative, range(anyone.children)):
        crossed, mutated = crossing.group(family), mutating.group(family)
        first, second = (parent.genome for parent in crossed.sources)
        for child in *crossed.results, *mutated.shown_genomes:
            inherited = np.where(child.shades == Shade.FIRST, first, second)
            kept = child.shades != Shade.MUTANT
            assert child.genome[kept].tolist() == inherited[kept].tolist()
        after = mutated.results[0]
        assert after.genome.tolist() == family.new[family.child].tolist()
        assert after.fitness == family.new_fitness[family.child]
        assert np.flatnonzero(after.shades == Shade.MUTANT).tolist() == family.mutated.tolist()


def test_in_a_contest_the_one_that_goes_on_is_the_fittest():
    anyone, winners = family_in(session_at("dream", 1)), set()
    for family in map(anyone.relative, range(anyone.children)):
        shown_genomes = crossing.group(family).shown_genomes
        (winner,) = [one for one in shown_genomes if one.note == "survives"]
        assert winner.fitness == max(one.fitness for one in shown_genomes)
        assert winner.genome.tolist() == mutating.group(family).sources[0].genome.tolist()
        winners.add(winner.title.split()[0])
    assert winners == {"Parent", "Child"}


def test_two_cuts_keep_a_stretch_of_one_parent_and_take_the_rest_from_the_other():
    parents = np.array([0, 1, 2, 3, 4]), np.array([2, 4, 0, 1, 3])
    masks = SCENES["nim"].explanation.crossing(*parents, np.array([1, 3]))
    assert [np.flatnonzero(mask).tolist() for mask in masks] == [[1, 2], [1, 2, 4], [0, 3, 4]]


def test_trees_swap_and_regrow_whole_subtrees():
    class Sums(Trees):
        record = genomes = fitness = score = draw_genome = None

        def subtree(self, genome, node):
            owed = 1 + np.cumsum([1 if sign == "+" else -1 for sign in genome[node:]])
            return slice(node, node + 1 + owed.tolist().index(0))

    masks = Sums().crossing("+ab", "+c+de", np.array([1, 2]))
    assert [np.flatnonzero(mask).tolist() for mask in masks] == [[0, 2], [2, 3, 4], [1, 2, 3]]
    assert Sums().describe_mutation("+ab", "+a+cd", [2], None) == "A subtree of 1 node regrows as 3"


@given(st.integers(2, 1000), st.integers(9, 40), st.data())
def test_a_long_genome_shows_its_ends_and_both_sides_of_a_cut(genes, room, data):
    cut = data.draw(st.integers(1, genes - 1))
    columns = shown_genes(genes, room, [cut])
    assert len(columns) <= room and (columns[0], columns[-1]) == (0, genes - 1)
    assert columns[columns.index(cut) - 1] == cut - 1
    for left, right in pairwise(columns):
        assert right == left + 1 or [left, right].count(GAP) == 1
