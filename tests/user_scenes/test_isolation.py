"""No file affects another file or another run."""

import csv
import sys
from pathlib import Path
from traceback import extract_tb

import pytest

import sandbox
from sandbox.batch import marking
from sandbox.core.errors import InputError
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.states import digest
from sandbox.core.tasks import inline_tasks
from sandbox.formats.scene_files import SceneFileError, scene_in_file
from sandbox.player.versions import read_again
from sandbox.user_scenes import open_scene, sources_of
from scenes import SCENES
from tests.support.commands import paperbag

ANSWER = """
import helper
from sandbox import bits
genome = bits(3)
goal = 3
population = 8
def fitness(genes): return helper.score(genes)
"""


@pytest.fixture
def student(write):
    def hand_in(name, score):
        Path(name).mkdir(exist_ok=True)
        write(f"import os\ndef score(genes): return {score}", f"{name}/helper.py")
        return write(ANSWER, f"{name}/answer.py")

    return hand_in


def best(path):
    return sandbox.run(path, seed=1, steps=0)[0].metrics["best"]


def test_each_file_has_its_own_helpers_as_they_are_now(student):
    assert [best(student("a", 1)), best(student("b", 2)), best(student("a", 0))] == [1, 2, 0]
    assert "helper" not in sys.modules


def test_a_package_and_a_data_file_are_found_beside_the_file(write):
    Path("a/tools").mkdir(parents=True)
    write("from .more import TWO", "a/tools/__init__.py")
    write("import numpy as np\nTWO = np.loadtxt('data.txt')", "a/tools/more.py")
    write("2", "a/data.txt")
    text = """
        from tools import TWO
        def init(): return TWO + int(open("data.txt").read())
        def step(x): pass
    """
    assert sandbox.run(write(text, "a/mine.py"), steps=0)[0].state == 4
    names = {source.name for source in sources_of(open_scene(Path("a/mine.py")))}
    assert names == {"mine.py", "__init__.py", "more.py", "data.txt"}


def test_allowing_one_file_does_not_allow_its_namesake(student):
    first, second = open_scene(student("a", 1)), open_scene(student("b", 2))
    with pytest.raises(SceneFileError):
        scene_in_file("b/answer.py", first.source.sha256, Path(), SCENES.including(first))
    both = SCENES.including(first, second)
    assert [scene_in_file(f"{n}/answer.py", "", Path(), both) for n in "ab"] == [first, second]


def test_an_error_shows_each_of_the_users_frames_and_none_of_ours(student):
    err = paperbag("simulate", student("a", "genes[9]")).err
    assert err.startswith("helper.py, line 2: IndexError") and err.count("File ") == 2
    assert '"answer.py", line 6, in fitness' in err


def test_debug_opens_at_the_users_own_line(student, monkeypatch):
    opened = []
    monkeypatch.setattr("pdb.post_mortem", opened.append)
    assert paperbag("simulate --debug", student("a", "genes[9]")).status == 2
    assert [frame.name for frame in extract_tb(opened[0])] == ["fitness", "score"]


def test_a_parameter_may_be_called_debug(write):
    write("class Params: debug = False\ndef init(p): return int(p.debug)\ndef step(x): return x")
    assert paperbag("simulate mine.py --debug --steps 0 --json").json["metrics"] == {"value": 1}


def test_a_parameter_may_be_called_time_limit(write):
    write("class Params: time_limit = 2\ndef init(p): return p.time_limit\ndef step(x): return x")
    paperbag("sweep mine.py --time-limit 5 --seeds 1 --steps 0 --csv a.csv")
    assert Path("a.csv").read_text().split() == ["seed,steps,done,value", "0,0,0,5"]


def test_global_variables_are_rewound_and_start_afresh(write):
    write("LOG = []", "helper.py")
    path = write("""
        import helper
        from helper import LOG
        total = 0
        class Ant:
            count = 0
        def init(): return 0
        def step(x):
            global total
            total += 1
            Ant.count += 10
            helper.LOG.append(x)
            return total + Ant.count + 100 * len(LOG)
    """)
    sandbox.check(path)
    assert [row["value"] for row in sandbox.sweep(path, seeds=2, steps=2, jobs=1)] == [222, 222]


def test_a_sweep_runs_the_file_again_for_each_seed(write):
    path = write("def init(): return 0\ndef step(x, log=[]): return log.append(x) or len(log)")
    assert [row["value"] for row in sandbox.sweep(path, seeds=2, steps=3, jobs=1)] == [3, 3]


def test_a_set_of_text_is_gone_through_in_order(write):
    path = write("def init(): return set('qwertyuiop')\ndef step(s): return ''.join(c for c in s)")
    assert sandbox.run(path, steps=1)[1].state == "eiopqrtuwy"


def test_a_state_may_hold_a_long_ring_a_closure_and_a_generator(write):
    path = write("""
        import operator
        class Link: pass
        def init(rng):
            first = link = Link()
            for _ in range(3000):
                link.next = Link()
                link = link.next
            link.next, first.n = first, 0
            world = {"first": first, "read": lambda: first.n, "add": operator.add, "rng": rng}
            world["world"] = world
            return world
        def step(world):
            world["first"].n = world["add"](world["read"](), 1)
            world["rng"].random()
    """)
    run = sandbox.run(path, seed=1, steps=2)
    assert [moment.state["read"]() for moment in run] == [0, 1, 2]
    assert digest(run[2].state) == digest(sandbox.run(path, seed=1, steps=2)[2].state)
    assert digest(run[2].state) != digest(sandbox.run(path, seed=2, steps=2)[2].state)


def test_a_bare_except_cannot_keep_a_picture_going(write, monkeypatch):
    monkeypatch.setattr("sandbox.user_scenes.script.TIME_LIMIT", 0.2)
    path = write("""
        import time
        def init(): return 0
        def step(x): return x
        def draw(canvas):
            while True:
                try: time.sleep(0.01)
                except: pass
    """)
    with pytest.raises(InputError, match="draw was stopped"):
        sandbox.check(path)


def test_a_bad_file_costs_only_its_own_rows(student):
    scores = {
        "=first": 1,
        "loops": "sum(range(10**13))",
        "exits": "os._exit(3)",
        "raises": "exec('raise ValueError(1)')",
        "meddles": "setattr(os, 'mark', 9) or 2",
        "last": "getattr(os, 'mark', 3)",
    }
    files = [student(name, score) for name, score in scores.items()]
    done = paperbag(
        "sweep --seeds 1 --steps 1 --time-limit 2 --jobs 1 --elite 2 --csv m.csv", *files
    )
    rows = list(csv.DictReader(Path("m.csv").read_text("utf-8").splitlines()))
    assert done.status == 1 and rows[0]["file"].startswith("'=first")
    assert [row["best"] for row in rows] == ["1.0", "", "", "", "2.0", "3.0"]
    assert [row["solved"] for row in rows] == ["0", "", "", "", "0", "1"]
    for row, words in zip(rows[1:], ["time limit", "status 3", "helper.py, line 2"], strict=False):
        assert words in row["error"]


def test_files_are_marked_alike_with_spawn_and_inline(student, monkeypatch):
    files = [student("a", "genes.sum()"), "missing.py"]
    monkeypatch.setattr(marking, "START_METHOD", "spawn")
    rows = sandbox.sweep(files, seeds=2, steps=1, jobs=1, vary={"elite": [0, 1]})
    with inline_tasks():
        assert sandbox.sweep(files, seeds=2, steps=1, vary={"elite": [0, 1]}) == rows
    assert [bool(row["error"]) for row in rows] == [False] * 4 + [True] * 4


def test_a_sweep_sums_up_each_setting(student):
    path = student("a", "genes.sum() if genes[0] else 0")
    err = paperbag("sweep --seeds 4 --vary population=9 --jobs 1 --csv a.csv", path).err
    assert err.splitlines()[1].split() == ["9", "4", "100%", "3", "3", "3"]


def test_a_slow_fitness_is_not_taken_for_a_stuck_one_on_reloading(student, monkeypatch):
    path = student("a", 1)
    old = open_scene(path)
    student("a", "__import__('time').sleep(0.1) or 2")
    monkeypatch.setattr("sandbox.user_scenes.loading.TIME_LIMIT", 1)
    version = read_again(old, Recipe((begin(old, 1),)))
    assert version.timelines[0].seek(0).metrics["best"] == 2
