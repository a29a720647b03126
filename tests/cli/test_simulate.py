import csv
import json
from pathlib import Path

from sandbox.core.states import digest
from tests.support.commands import paperbag
from tests.support.runs import moment


def test_the_outcome_is_one_json_object():
    outcome = paperbag(
        "simulate cannon --seed 7 --preset crowd --population 20 --sharing --json"
    ).json
    end = moment("cannon", 1000, "crowd", 7, population=20, sharing=True)
    assert list(outcome) == [
        *("scene", "seed", "params", "steps", "done", "seconds", "digest", "metrics", "result"),
        *("replay", "twin"),
    ]
    assert (outcome["steps"], outcome["done"], outcome["digest"]) == (20, True, digest(end.state))
    assert (outcome["params"], outcome["metrics"]) == (end.params.values(), end.metrics)


def test_the_csv_has_a_row_for_each_step_and_an_empty_cell_for_no_value():
    assert paperbag("simulate walk --steps 3 --stride 0 --csv a.csv").status == 0
    rows = list(csv.reader(Path("a.csv").read_text("utf-8").splitlines()))
    assert rows == [["step", "mean", "late"], *([n, "0.0", ""] for n in "012"), ["3", "0.0", "3"]]


def test_a_saved_run_opens_at_its_own_length_and_can_go_on():
    saved = paperbag("simulate walk --preset shifted --steps 9 --save a.json --json").json
    assert paperbag("simulate a.json --json").json["digest"] == saved["digest"]
    longer = paperbag("simulate walk --preset shifted --steps 20 --json --seed", saved["seed"]).json
    assert paperbag("simulate a.json --steps 20 --json").json["digest"] == longer["digest"]


def altered(line, **changes):
    """The status, verdict and messages of a saved run's replay, after a change to its file."""
    paperbag(f"simulate {line} --steps 9 --seed 1 --force --save a.json")
    Path("a.json").write_text(json.dumps(json.loads(Path("a.json").read_text()) | changes))
    status, out, err = paperbag("simulate a.json --json")
    return status, json.loads(out)["replay"], err


def test_a_replay_is_exact_or_rounded_or_differs():
    assert altered("walk") == (0, "exact", "")
    mean = json.loads(Path("a.json").read_text())["metrics"]["mean"]
    assert altered("walk", digest="0", metrics={"mean": mean * (1 + 1e-14)}) == (0, "rounding", "")
    assert altered("walk", digest="0", metrics={"mean": mean * 1.0001})[:2] == (1, "differs")
    status, replay, err = altered("walk", seed=2)
    assert (status, replay) == (1, "differs") and "differs" in err


def test_a_digest_alone_condemns_only_a_state_that_cannot_be_rounded():
    assert altered("walk", digest="0", metrics=None)[:2] == (0, "unknown")
    assert altered("elementary", digest="0", metrics=None)[:2] == (1, "differs")


def test_what_has_an_end_is_run_to_it_and_the_endless_for_a_thousand_steps(monkeypatch):
    assert paperbag("simulate walk --end 1500 --json").json["steps"] == 1500
    endless = paperbag("simulate elementary --json")
    assert (endless.json["steps"], endless.err) == (1000, "")
    monkeypatch.setattr("sandbox.core.run.LONGEST", 50)
    assert "cut short at step 50" in paperbag("simulate walk").err


def test_a_file_opens_in_its_scene_and_moves_with_its_saved_run():
    Path("course/data").mkdir(parents=True)
    Path("course/data/é.walk").write_text("12345")
    saved = paperbag("simulate course/data/é.walk --steps 0 --save course/a.json --json").json
    assert saved["metrics"]["mean"] == 5
    Path("course").rename("moved")
    assert paperbag("simulate moved/a.json --json").json["digest"] == saved["digest"]


def test_a_value_may_begin_with_a_minus():
    assert paperbag("simulate walk --steps 0 --note -x --json").json["params"]["note"] == "-x"


def test_the_list_describes_every_parameter():
    cannon = paperbag("list --json").json[0]
    assert (cannon["name"], cannon["presets"][0]) == ("cannon", "default")
    mutation = next(param for param in cannon["params"] if param["name"] == "mutation")
    assert mutation.pop("help") and mutation == {
        **{"name": "mutation", "type": "float", "default": 0.1},
        **{"low": 0, "high": 1, "choices": None, "live": True},
    }


def test_a_flag_named_after_a_choice_makes_it_and_an_idle_one_is_pointed_out():
    assert (
        paperbag("simulate cannon --tournament 5 --json").json["params"]["selection"]
        == "tournament"
    )
    assert (
        "--tournament has no effect"
        in paperbag("simulate cannon --tournament 5 --selection rank").err
    )


def test_a_parameter_may_come_before_its_scene():
    assert paperbag("simulate --population 4 --json cannon").json["params"]["population"] == 4
