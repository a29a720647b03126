import csv
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sandbox.batch import workers
from sandbox.batch.trial import Curve, Trial, geometric_band, perform
from sandbox.core.actions import Change
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.formats.recipes import write_recipe
from sandbox.kernels import nim
from scenes import SCENES
from tests.support.commands import LAUNCH, eventually, paperbag
from tests.support.runs import moment
from tests.support.walk import WALK

LOOPBACK = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
SWEEP = "sweep cannon --seeds 3 --seed 5 --vary mutation=0:0.3:0.1 --vary selection=rank,sigma"


def rows(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def test_a_row_for_every_combination_whatever_the_jobs():
    assert paperbag(f"{SWEEP} --jobs 1 --csv one.csv").status == 0
    assert paperbag(f"{SWEEP} --jobs 2 --csv two.csv").status == 0
    table = rows("one.csv")
    assert table == rows("two.csv") and len(table) == 24
    end = moment("cannon", 10, seed=7, mutation=0.3, selection="sigma")
    facts = {"seed": 7, "mutation": 0.3, "selection": "sigma", "steps": 10, "done": 1}
    assert list(table[-1].items()) == [(k, str(v)) for k, v in (facts | end.metrics).items()]


def test_a_sweep_with_no_plot_works_out_only_the_last_metrics(monkeypatch):
    measured = []
    metrics = nim.metrics
    monkeypatch.setattr(nim, "metrics", lambda *args: measured.append(args) or metrics(*args))
    outcome = perform(Trial(begin(SCENES["nim"], 0), steps=3))
    assert len(measured) == 1 and outcome.metrics == moment("nim", 3).metrics


def test_a_failed_run_loses_no_other():
    status, _, err = paperbag("sweep walk --seeds 2 --steps 5 --vary trouble=step,none --csv a.csv")
    assert status == 1 and "seed 1, trouble=step failed" in err
    assert [row["trouble"] for row in rows("a.csv")] == ["none", "none"]


def test_text_stays_text_in_a_spreadsheet():
    paperbag("sweep walk --seeds 1 --steps 0 --jobs 1 --csv a.csv --vary note==1+1,-x,@a,b")
    assert [row["note"] for row in rows("a.csv")] == ["'=1+1", "'-x", "'@a", "b"]


@pytest.mark.parametrize(("kind", "mark"), [("png", b"PNG"), ("pdf", b"%PDF"), ("svg", b"= 0.3")])
def test_a_plot_in_each_format(kind, mark):
    assert paperbag(f"{SWEEP} --jobs 1 --plot a.{kind}").status == 0
    assert mark in Path(f"a.{kind}").read_bytes()


def test_a_plot_names_more_settings_than_a_legend_holds():
    varied = "--vary selection=rank,sigma --vary population=10:17:1"
    assert paperbag(f"sweep cannon --seeds 2 --steps 1 --jobs 1 {varied} --plot a.svg").status == 0
    picture = Path("a.svg").read_text("utf-8")
    assert all(f">{way}, {n}<" in picture for way in ("rank", "sigma") for n in range(10, 18))


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl+C as a POSIX terminal does")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_finished_rows(jobs):
    words = f"sweep cannon --seeds 1000000 --jobs {jobs} --csv a.csv --plot a.svg".split()
    with subprocess.Popen(
        [*LAUNCH, *words],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as sweep:
        try:
            eventually(lambda: Path("a.csv").exists() and len(rows("a.csv")) > 20)
        finally:
            os.killpg(sweep.pid, signal.SIGINT)
        said = sweep.communicate(timeout=90)[1]
    assert sweep.returncode == 130 and "a.csv" in said and "Traceback" not in said
    assert len(rows("a.csv")) > 20 and all(row["diversity"] for row in rows("a.csv"))
    assert "mean of" in Path("a.svg").read_text("utf-8")


def test_a_dask_cluster_gives_the_same_rows():
    distributed = pytest.importorskip("distributed", reason="needs the extra `cluster`")
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as cluster:
        assert paperbag(f"{SWEEP} --csv far.csv --scheduler", cluster.scheduler_address).status == 0
        assert cluster.scheduler.n_tasks == 24
    paperbag(f"{SWEEP} --jobs 1 --csv here.csv")
    assert rows("far.csv") == rows("here.csv")


def test_a_scheduler_that_goes_away_ends_the_sweep_and_the_rows_are_kept():
    distributed = pytest.importorskip("distributed", reason="needs the extra `cluster`")
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **LOOPBACK) as cluster:
        words = f"sweep cannon --seeds 1000000 --csv a.csv --scheduler {cluster.scheduler_address}"
        sweep = subprocess.Popen([*LAUNCH, *words.split()], stderr=subprocess.PIPE, text=True)
        eventually(lambda: Path("a.csv").exists() and len(rows("a.csv")) > 5)
    try:
        said = sweep.communicate(timeout=90)[1]
    finally:
        sweep.kill()
    assert sweep.returncode == 2 and "was lost" in said and "Traceback" not in said
    assert len(rows("a.csv")) > 5


def test_a_varied_parameter_makes_its_choice_or_is_said_to_be_idle():
    line = "sweep cannon --seeds 1 --jobs 1 --vary tournament=1,12 --force --csv rows.csv"
    assert "no effect" not in paperbag(line).err
    _, one, twelve = Path("rows.csv").read_text("utf-8").splitlines()
    assert one.split(",")[2:] != twelve.split(",")[2:]
    assert "--tournament has no effect" in paperbag(line, "--selection", "rank").err


def test_runs_cut_short_or_with_no_value_are_counted_on_the_terminal_and_the_plot():
    line = "sweep walk --seeds 2 --jobs 1 --steps 5 --vary end=2,4,9 --plot-metric late"
    for said in paperbag(line, "--plot", "a.svg").err, Path("a.svg").read_text("utf-8"):
        assert "2 of 6 runs were cut short at step 5" in said
        assert "2 of 6 runs ended with no value for late" in said
    assert "At the end" not in said and "mean of 0 to 2 seeds" in said


def test_a_plot_names_its_metric_in_words_and_says_what_made_it():
    line = "sweep walk --seeds 2 --seed 4 --jobs 1 --end 1100 --vary stride=0.01,1 --plot a.svg"
    assert "short" not in paperbag(line).err
    picture = Path("a.svg").read_text("utf-8")
    assert all(words in picture for words in (">Mean<", ">Stride<", ">At the end<"))
    assert "walk, end = 1100, seeds 4 to 5" in picture


def test_a_varied_parameter_holds_against_a_saved_move_of_its_slider():
    run = begin(WALK, 0).then(0, Change("stride", 5.0)).then(1, Change("end", 3))
    Path("a.json").write_text(write_recipe(Recipe((run,)), Path()))
    paperbag("sweep a.json --seeds 1 --jobs 1 --vary stride=0,1 --csv a.csv")
    still, moving = rows("a.csv")
    assert float(still["mean"]) == 0 != float(moving["mean"]) and still["steps"] == "3"


def test_no_plot_is_on_the_disk_until_it_is_drawn(monkeypatch):
    seen = []

    def look(trial):
        seen.append(list(Path().iterdir()))
        return perform(trial)

    monkeypatch.setattr(workers, "perform", look)
    paperbag("sweep walk --seeds 1 --steps 1 --plot a.svg")
    assert seen == [[]] and Path("a.svg").stat().st_size


def test_a_csv_tells_excel_its_encoding_only_where_that_matters():
    for note, start in ("a→b", b"\xef\xbb\xbfseed"), ("ab", b"seed"):
        paperbag(f"sweep walk --seeds 1 --steps 0 --force --csv a.csv --vary note={note}")
        assert Path("a.csv").read_bytes().startswith(start) and rows("a.csv")[0]["note"] == note


def test_a_logarithmic_plot_has_intervals_that_stay_above_zero():
    curves = [Curve(np.array([0.0]), np.array([value])) for value in (0.01, 1, 100)]
    _, mean, low, high = geometric_band(curves)
    assert mean == pytest.approx(1) and low * high == pytest.approx(1) and low < 0.01
    Path("bowl.py").write_text(
        "from sandbox import reals\ngenome = reals(2, -2, 2)\nminimise = True\npopulation = 10\n"
        "def fitness(x): return (x**4).sum()"
    )
    line = "sweep bowl.py --seeds 3 --jobs 1 --budget 200 --vary method=cma,random --plot a.svg"
    paperbag(line)
    assert "geometric mean of 3 seeds" in Path("a.svg").read_text("utf-8")


def test_the_summary_has_the_steps_only_where_the_settings_differ_in_them():
    line = "sweep walk --seeds 2 --jobs 1 --csv a.csv --force --vary"
    assert "median steps" in paperbag(line, "end=2,4").err
    assert "median steps" not in paperbag(line, "stride=0.5,1", "--end", "2").err
