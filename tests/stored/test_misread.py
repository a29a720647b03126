"""A stored run whose file used to be misread still opens."""

import json

import pytest

from sandbox.core.errors import InputError
from sandbox.core.run import begin
from sandbox.core.source import Source
from sandbox.formats.stored import open_stored
from scenes import SCENES

CUT = Source("cut.rle", b"x = 3, y = 3\nbo$2bo")
TINY = Source("tiny.tsp", b"EDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 0.1 0\n3 0 0.2")


def reopened(folder, scene, source):
    (folder / source.name).write_bytes(source.data)
    params = {"file": {"name": source.name, "sha256": source.sha256}}
    run = {"scene": scene, "seed": 1, "params": params, "actions": [], "step": 0, "digest": ""}
    (path := folder / "run.json").write_text(json.dumps({"format": 1, **run}))
    return open_stored(path, SCENES)


def test_a_pattern_cut_short_opens_only_in_a_stored_run(tmp_path):
    assert len(reopened(tmp_path, "life", CUT).runs[0].params.loaded.cells) == 2
    with pytest.raises(InputError, match="cut short"):
        begin(SCENES["life"], 1, values={"file": CUT})


def test_small_coordinates_say_why_their_run_differs(tmp_path):
    assert "not rounded" in reopened(tmp_path, "salesman", TINY).warning


def test_the_encoding_is_a_parameter():
    values = {"file": Source("t.csv", "a,größe\n1,x\n2,y".encode("cp850")), "encoding": "cp850"}
    assert begin(SCENES["tree"], 1, values=values).params.target == "größe"
