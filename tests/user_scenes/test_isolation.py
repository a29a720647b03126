"""No file affects another file or another run."""

import csv
import json
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen, check_output
from textwrap import dedent
from traceback import extract_tb

import psutil
import pytest

import sandbox
from sandbox import process_start
from sandbox.core.actions import Edit
from sandbox.core.errors import InputError
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.states import digest
from sandbox.core.tasks import inline_tasks
from sandbox.core.timeline import Timeline
from sandbox.formats.scene_files import SceneFileError, scene_in_file
from sandbox.player.session import Session
from sandbox.player.versions import read_again
from sandbox.user_scenes import kernel, open_scene, process, remote, sources_of, time_limit
from sandbox.user_scenes.pictures import try_drawing
from sandbox.user_scenes.pool import stop_processes
from scenes import SCENES
from tests.support.commands import LAUNCH, NO_DISPLAY, ROOT, eventually, paperbag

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
        from pathlib import Path
        from tools import TWO
        def init(): return TWO + int(open("data.txt").read()) + int(Path("data.txt").read_text())
        def step(x): pass
    """
    assert sandbox.run(write(text, "a/mine.py"), steps=0)[0].state == 6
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


def test_a_global_that_is_changed_under_another_name_is_rewound(write):
    path = write("""
        LOG = []
        def counter():
            n = 0
            def count():
                nonlocal n
                n += 10
                return n
            return count
        count = counter()
        def note(log, seen=[]): return log.append(1) or seen.append(1) or 100 * len(seen)
        def init(): return 0
        def step(x): return note(LOG) + count() + len(LOG)
    """)
    run = begin(open_scene(path), 1)
    for _ in range(2):
        snapshots = list(run.play(3))
        assert [now.metrics["value"] for now in snapshots] == [0, 111, 222, 333]
    assert list(run.play(2, snapshots[1]))[-1].metrics["value"] == 222


def test_steps_do_not_change_a_large_global_that_init_gave_a_view_of(write):
    path = write("""
        import numpy as np
        START = np.zeros((300, 300))
        def init(): return START.ravel()
        def step(cells): cells += 1
    """)
    run = begin(open_scene(path), 1)
    assert [run.last(3).metrics["mean"] for _ in range(2)] == [3, 3]


COPY_MATTERS = {
    "a metric that changes the state": "def metrics(s): return s.pop('extra', 0) + s['n']",
    "a constant that is put in the state": """
        HOME = [0]
        def move(s):
            s.setdefault('at', [0])[0] += 1
            s['total'] = s.get('total', 0) + s['at'][0]
            s['at'] = HOME if s['n'] % 7 == 0 else s['at']
    """,
    "two views of one array": """
        import numpy as np
        def move(s):
            if s['n'] == 9:
                s['all'] = np.zeros(4)
                s['part'] = s['all'][:2]
            elif s['n'] > 9:
                s['part'] += 1
    """,
    "a global generator that is put in the state": """
        import random
        LUCK = random.Random()
        def move(s): s['x'] = s.setdefault('luck', LUCK).random()
    """,
    "nothing": "",
}


@pytest.mark.parametrize("case", COPY_MATTERS)
def test_copying_seldom_gives_the_run_that_copying_every_step_gives(case, write, monkeypatch):
    start = "def move(s): pass\ndef init(): return {'n': 0, 'extra': 5}\n"
    path = write(start + "def step(s): s['n'] += 1; move(s)\n" + dedent(COPY_MATTERS[case]))
    digests = []
    for steps_per_copy in 0, 1e9:
        monkeypatch.setattr(kernel, "STEPPING_PER_COPY", steps_per_copy)
        with inline_tasks():
            snapshots = list(begin(open_scene(path), 1).play(20))
        digests.append([digest(now.state) for now in reversed(snapshots)])
    assert digests[0] == digests[1] and len(set(digests[0])) == 21


def test_a_sweep_runs_the_file_again_for_each_seed(write):
    path = write("def init(): return 0\ndef step(x, log=[]): return log.append(x) or len(log)")
    assert [row["value"] for row in sandbox.sweep(path, seeds=2, steps=3, jobs=1)] == [3, 3]


@pytest.mark.parametrize("member", ["str(n)", "Ant(n)"])
def test_a_set_has_one_order_in_every_process(member, write):
    text = f"""
        class Ant:
            def __init__(self, n): self.n = n
            def __str__(self): return str(self.n)
        def init(): return {{{member} for n in range(50)}}, []
        def step(state): state[1].append(str(state[0].pop()))
        def result(state): return state[1]
    """
    runs = [sandbox.run(write(text, name), seed=1, steps=9) for name in ("a.py", "b.py")]
    assert runs[0].result == runs[1].result and len(set(runs[0].result["value"])) == 9
    assert runs[0][4].result["value"] == runs[1].result["value"][:4]


def test_the_command_that_starts_its_server_early_gives_a_set_the_same_order(write):
    path = write("def init(): return list({str(n) for n in range(50)})\ndef step(words): pass")
    printed = check_output([*LAUNCH, "simulate", path, "--steps=0", "--json"])
    assert json.loads(printed)["digest"] == digest(sandbox.run(path, steps=0)[0].state)


def test_a_state_may_hold_a_long_ring_a_closure_and_a_generator(write):
    path = write("""
        import operator
        class Link: pass
        def init(rng):
            first = link = Link()
            for _ in range(1000):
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


def test_a_picture_that_never_ends_is_stopped_at_its_line(write):
    path = write("""
        import time
        def init(): return 0
        def step(x): return x
        def draw(canvas):
            while True:
                try: time.sleep(60)
                except: pass
    """)
    scene = open_scene(path)
    moment = Timeline(begin(scene, 1)).seek(0)
    with pytest.raises(InputError, match=r"mine\.py, line 6: draw was stopped"), time_limit(0.5):
        try_drawing(scene, moment)


def test_a_bad_file_costs_only_its_own_rows(student, monkeypatch):
    monkeypatch.setattr(process, "MEMORY_LIMIT", 150 << 20)
    scores = {
        "=first": 1,
        "exits": "os._exit(3)",
        "crashes": "__import__('faulthandler')._sigsegv()",
        "eats": "[b'x' * 200_000_000, __import__('time').sleep(60)]",
        "raises": "exec('raise ValueError(1)')",
        "meddles": "setattr(os, 'mark', 9) or 2",
        "last": "getattr(os, 'mark', 3)",
    }
    files = [student(name, score) for name, score in scores.items()]
    done = paperbag("sweep --seeds 1 --steps 1 --jobs 1 --elite 2 --csv m.csv", *files)
    rows = list(csv.DictReader(Path("m.csv").read_text("utf-8").splitlines()))
    assert done.status == 1 and rows[0]["file"].startswith("'=first")
    assert [row["best"] for row in rows] == ["1.0", *[""] * 4, "2.0", "3.0"]
    assert [row["solved"] for row in rows] == ["0", *[""] * 4, "0", "1"]
    causes = "status 3", "line 2: fitness crashed", "memory", "helper.py, line 2"
    for row, words in zip(rows[1:], causes, strict=False):
        assert words in row["error"]


def test_marking_writes_each_varied_number_once_and_as_a_number(student):
    line = "sweep --seeds 1 --time-limit 9 --vary shift=-1,-0.50,-1,-1+1 --csv m.csv"
    paperbag(line, student("a", 1))
    rows = csv.DictReader(Path("m.csv").read_text("utf-8").splitlines())
    assert [row["shift"] for row in rows] == ["-1", "-0.50", "'-1+1"]


def test_each_seed_of_an_endless_file_is_stopped(student):
    rows = sandbox.sweep([student("a", "sum(range(10**13))")], seeds=2, time_limit=0.2)
    assert ["time limit of 0.2 s" in row["error"] for row in rows] == [True, True]


def test_files_are_marked_alike_with_spawn_and_inline(student, monkeypatch):
    files = [student("a", "genes.sum()"), "missing.py"]
    monkeypatch.setattr(process_start, "START_METHOD", "spawn")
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
    monkeypatch.setattr("sandbox.user_scenes.limits.TIME_LIMIT", 1)
    version = read_again(old, Recipe((begin(old, 1),)))
    assert version.timelines[0].seek(0).metrics["best"] == 2


def test_no_process_is_left_after_a_kill(write):
    write("import os\nprint(os.getpid())\nsum(range(10**13))", "endless.py")
    program = "import sandbox; sandbox.run('endless.py')"
    environment = NO_DISPLAY | {"PYTHONPATH": str(ROOT)}
    with Popen([sys.executable, "-uc", program], env=environment, stdout=PIPE) as parent:
        endless = psutil.Process(int(parent.stdout.readline()))
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert endless in children
    eventually(lambda: not any(map(is_running, children)))


def is_running(child):
    with suppress(psutil.NoSuchProcess):
        return child.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_run_goes_on_after_its_process_is_killed(student):
    run = sandbox.run(student("a", "genes.sum() / 9"), seed=1, steps=3)
    expected = digest(run[2].state)
    student("a", "(")
    stop_processes()
    assert digest(run[2].state) == expected


@pytest.mark.parametrize(("one_pass", "longest"), [(False, 1e9), (True, 1e9), (True, 0)])
def test_only_a_short_run_of_one_pass_stays_in_its_process(one_pass, longest, write, monkeypatch):
    monkeypatch.setattr(remote, "LONGEST_BATCH", longest)
    scene = open_scene(write("def init(): return [1]\ndef step(s): s.append(2 * s[-1])"))
    snapshots = list(begin(scene, 1).play(3, one_pass=one_pass))
    assert isinstance(snapshots[-1].state.origin, bytes) != bool(one_pass and longest)
    stop_processes()
    assert [now.state.value()[-1] for now in reversed(snapshots)] == [8, 4, 2, 1]


def test_a_files_parameters_are_equal_when_their_values_are(write):
    text = "class Params: n = 3\ndef init(params): return params.n\ndef step(n): return n"
    ours, theirs = (open_scene(write(text, name)).params for name in ("a.py", "b.py"))
    assert len({ours(), ours(n=3), ours(n=4), theirs(), 3}) == 4


def test_the_steps_of_a_batch_share_their_parameters(write, monkeypatch):
    monkeypatch.setattr(remote, "LONGEST_BATCH", 1e9)
    scene = open_scene(write("def init(): return 0\ndef step(n): return n + 1"))
    _, *batch = begin(scene, 1).play(5, measure=False)
    assert len(batch) == 5 and len({id(now.params) for now in batch}) == 1


def test_a_stuck_picture_leaves_the_last_one_and_the_run_goes_on(write, lecturer, monkeypatch):
    path = write("""
        import os, time
        def init(): return 0
        def step(n): return n + 1
        def draw(canvas, n):
            while n and not os.path.exists("go"): time.sleep(0.01)
            canvas.text(f"at {n}", (300, 300))
    """)
    lecturer.player.show(Recipe((begin(open_scene(path), 1),)))
    lecturer.session.seek(0)
    assert "at 0" in lecturer.frame().words
    monkeypatch.setattr("sandbox.user_scenes.limits.TIME_LIMIT", 600)
    monkeypatch.setattr(type(lecturer.player), "waits", False)
    assert "at 0" in lecturer.press("right", "right").words and lecturer.moment.step == 2
    Path("go").touch()
    eventually(lambda: "at 2" in lecturer.paint().words)


def test_saving_a_run_does_not_wait_for_an_init_that_never_returns(write):
    scene = open_scene(write("def init(): sum(range(10**13))\ndef step(x): return x"))
    with pytest.raises(InputError, match="not started"):
        Session(Recipe((begin(scene, 1),))).recipe()


def test_a_slow_click_is_worked_out_in_the_background(write, monkeypatch):
    monkeypatch.setattr("sandbox.player.session.LONGEST_ACTION", 0.05)
    path = write("""
        import os, time
        def init(): return 0
        def step(n): return n + 1
        def click(n):
            while not os.path.exists("go"): time.sleep(0.01)
            return n + 100
    """)
    session = Session(Recipe((begin(open_scene(path), 1),), 3), paused=True)
    session.tick(0)
    session.edit(Edit("click", {"x": 0, "y": 0}))
    assert not session.playback.arrived
    Path("go").touch()
    session.tick(0)
    assert (session.step, session.timeline.now.metrics) == (3, {"value": 103})


def test_a_file_prints_here_and_sees_our_environment_as_it_is_now(write, monkeypatch, capsys):
    path = write("""
        import os, sys
        sys.stdout.reconfigure(errors="strict")
        def init(): return print(os.environ["GREETING"], end="") or 0
        def step(x): return x
    """)
    for greeting in "olá", "hej":
        monkeypatch.setenv("GREETING", greeting)
        sandbox.run(path, steps=0)
    assert capsys.readouterr().out == "oláhej"


@pytest.mark.parametrize("kind", ["namedtuple('P', 'n')", "make_dataclass('P', ['n'])"])
def test_a_state_of_a_local_class_reaches_another_process(kind, write):
    path = write(f"""
        from collections import namedtuple
        from dataclasses import make_dataclass
        def init(params): return {kind}(0), params
        def step(state): return type(state[0])(state[0].n + 1), state[1]
    """)
    run = begin(open_scene(path), 1)
    second = run.last(2)
    stop_processes()
    assert run.last(3, second).state.value()[0].n == 3


def test_the_metrics_keep_their_names_in_another_process(write):
    run = begin(open_scene(write("def init(): return []\ndef step(s): s.append(4)")), 1)
    [start] = run.play(0)
    stop_processes()
    assert list(run.play(1, start))[-1].metrics == {"length": 1}


def test_a_marker_can_judge_every_file_by_one_goal(write):
    text = "from sandbox import bits\ngenome = bits(40)\nfitness = sum\ngoal = {}"
    files = write(text.format(28), "easy.py"), write(text.format(40), "fair.py")
    own, one = (
        sandbox.sweep(list(files), seeds=1, jobs=1, **given)
        for given in ({}, {"goal": 40, "minimise": False})
    )
    assert [(row["goal"], row["solved"]) for row in own] == [(28, 1), (40, 1)]
    assert [(row["goal"], row["solved"]) for row in one] == [(40, 1), (40, 1)]
    assert own[0]["steps"] < one[0]["steps"] == one[1]["steps"]
    assert "different goals" in paperbag("sweep --seeds 1 --csv m.csv", *files).err


def test_a_markers_goal_is_taken_for_one_file_too(write):
    file = write("from sandbox import bits\ngenome = bits(40)\nfitness = sum\ngoal = 28")
    assert paperbag("sweep --seeds 1 --goal 40 --no-minimise --csv m.csv", file).status == 0
    assert Path("m.csv").read_text().split()[-1].endswith(",40.0,1,")


def test_a_file_that_climbs_the_wrong_way_does_not_meet_a_markers_goal(write):
    file = write("from sandbox import bits\ngenome = bits(40)\nfitness = sum\ngenerations = 2")
    [unclear] = sandbox.sweep([file], seeds=1, goal=1)
    [judged] = sandbox.sweep([file], seeds=1, goal=1, minimise=True)
    assert "--minimise or --no-minimise" in unclear["error"]
    assert (judged["solved"], judged["error"]) == (0, "")
