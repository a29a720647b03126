"""Choosing a schema, and what the scene says of a run."""

import pytest

from sandbox.core.actions import Change
from sandbox.core.errors import InputError
from sandbox.core.states import digest
from sandbox.core.view import Pointer, View
from sandbox.kernels.schema import Schema
from scenes.schema import SCENE
from scenes.schema.notation import read_schema
from tests.support.runs import moment, timeline


def test_a_typed_schema_is_read_or_refused():
    assert read_schema("1*0* **1", 8) == Schema((0, 2, 6), (True, False, True))
    assert read_schema("*" * 99, 8).order == 0
    with pytest.raises(InputError, match="not 'x'"):
        read_schema("11x", 8)
    with pytest.raises(InputError, match="fixes bit 9"):
        read_schema("********1", 8)


def test_clicks_choose_a_block_and_step_through_the_signs():
    def click(zone, x=0, index=0, **values):
        now = timeline("schema", **values).moment()
        return SCENE.pointer(Pointer("press", zone, x, 0.5, index), now, View())

    assert click("block", index=1) == Change("schema", "****1111")
    assert click("schema", 5.5) == Change("schema", "1111*1")
    assert click("schema", 0.5) == Change("schema", "0111")
    assert click("schema", 0.5, schema="0") == Change("schema", "*")


def test_the_schema_is_only_counted_and_leaves_the_run_alone():
    plain, everything = moment("schema", 5), moment("schema", 5, schema="*")
    assert digest(plain.state) == digest(everything.state)
    assert everything.metrics["copies"] == 500 and everything.metrics["bound"] == pytest.approx(499)


@pytest.mark.parametrize(
    ("preset", "solved"), [("default", True), ("scattered", False), ("uniform", False)]
)
def test_the_trap_is_solved_only_if_crossover_keeps_blocks_whole(preset, solved):
    ends = [moment("schema", 60, preset, seed) for seed in range(5)]
    assert sum(end.metrics["blocks"] == 8 for end in ends) in ((4, 5) if solved else (0,))


def test_the_narration_reports_the_climber_that_wins_on_the_royal_road():
    end = moment("schema", 60, landscape="royal-road")
    needed = end.state.climber.evaluations
    assert needed < 500 * end.step
    assert f"A hill climber needed {needed:,} strings" in SCENE.narrate(end, View())
