import os
import subprocess
import sys
from pathlib import Path

import pytest

from scenes import SCENES
from tests.support.commands import LAUNCH, ROOT, paperbag

WRITERS = [
    "simulate cannon --csv a.csv",
    "simulate cannon --save a.json",
    "sweep cannon --seeds 2 --jobs 1 --csv a.csv",
    "sweep cannon --seeds 2 --jobs 1 --plot a.svg",
    *(
        f"record cannon --size 320x240 --seconds 0.2 --out a.{kind}"
        for kind in ("png", "mp4", "gif")
    ),
]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("canon", "cannon"),
        ("simulat cannon", "simulate"),
        ("simulate", "Name a scene"),
        ("simulate cannon --population -3", "from 2 to"),
        ("simulate cannon --mutation nan", "mutation"),
        ("simulate cannon --pop 5", "--pop"),
        ("simulate cannon --population", "--population"),
        ("simulate cannon --elite 15", "population"),
        ("simulate cannon --preset crowed", "crowd"),
        ("simulate cannon --seed -1", "--seed"),
        ("simulate cannon --csv nowhere/a.csv", "nowhere"),
        ("simulate cannon --csv .", "folder"),
        ("simulate missing.json", "missing.json"),
        ("simulate walk --file missing.walk", "missing.walk"),
        ("sweep cannon", "--csv"),
        ("sweep cannon --csv a.csv --vary mutation=0,2", "mutation"),
        ("sweep cannon --csv a.csv --vary mutation=1:0:0.1", "low:high:step"),
        ("sweep cannon --csv a.csv --vary mutation=0:1:1e-9", "10,000"),
        ("sweep cannon --csv a.csv --vary mutaton=0", "mutation"),
        ("sweep cannon --plot a.jpg", ".svg"),
        ("simulate cannon --csv a.json --save a.json --force", "named twice"),
        ("simulate tree --file ~$lock.csv", "no file"),
        ("record cannon", "--out"),
        ("record cannon --out a.avi", ".mp4"),
        ("record cannon --out a.mp4 --size 641x480", "even"),
        ("record cannon --out a.png --size 99999x99999", "--size"),
        ("present genetic-algorithm", "genetic-algorithms"),
    ],
)
def test_bad_input_gets_status_2_and_its_cause_and_leaves_nothing(line, named):
    status, out, err = paperbag(line)
    assert (status, out) == (2, "") and named in err and len(err.splitlines()) <= 2
    assert not list(Path().iterdir())


@pytest.mark.parametrize("line", WRITERS)
def test_a_file_is_replaced_only_by_force(line):
    path = Path(line.split()[-1])
    path.write_text("precious")
    status, _, err = paperbag(line)
    assert status == 2 and "--force" in err and path.read_text() == "precious"
    assert paperbag(line, "--force").status == 0 and path.read_bytes() != b"precious"
    assert list(Path().iterdir()) == [path]


@pytest.mark.skipif(sys.platform != "linux", reason="limits file sizes as Linux does")
@pytest.mark.parametrize("line", WRITERS)
def test_a_full_disk_gets_a_message_and_spoils_no_file(line):
    import resource

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    path = Path(line.split()[-1])
    path.write_text("precious")
    command = [*LAUNCH, *line.split(), "--force"]
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, preexec_fn=fill, env=env, capture_output=True, text=True)
    assert done.returncode == 2 and "too large" in done.stderr and "Traceback" not in done.stderr
    assert path.read_text() == "precious"


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("command", ["", "simulate", "sweep", "record"])
def test_every_parameter_has_a_flag_in_every_command(command, name):
    status, out, _ = paperbag(f"{command} {name} --help")
    assert status == 0 and all(spec.flag in out for spec in SCENES[name].params.specs().values())


def test_commands_with_no_picture_never_load_pygame_and_need_no_utf8_locale():
    program = """
import sys
from sandbox.cli.main import dispatch
from scenes import SCENES
for line in "list", "simulate cannon", "sweep cannon --jobs 1 --csv a.csv":
    assert dispatch(line.split(), SCENES) == 0
assert not {"pygame", "matplotlib", "av"} & sys.modules.keys()
"""
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONPATH": str(ROOT)}
    strict = [sys.executable, "-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    done = subprocess.run([*strict, "-c", program], env=os.environ | plain, capture_output=True)
    assert done.returncode == 0, done.stderr
