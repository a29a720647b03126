"""run.py's set-up, with the installer's commands recorded and not run."""

import os
from pathlib import Path
from subprocess import CompletedProcess

import pytest

import run


@pytest.fixture
def installs(tmp_path, monkeypatch):
    venv, commands = tmp_path / ".venv", []

    def install(command, **_):
        commands.append(command)
        venv.mkdir(exist_ok=True)
        (venv / "python").touch()
        complaint = os.environ.get("PIP_SAYS", "") if "pip" in command else ""
        return CompletedProcess(command, int(bool(complaint)), complaint)

    (project := tmp_path / "pyproject.toml").write_bytes(run.PROJECT.read_bytes())
    places = {"PROJECT": project, "VENV": venv, "PYTHON": venv / "python", "STAMP": venv / "stamp"}
    for name, place in places.items():
        monkeypatch.setattr(run, name, place)
    monkeypatch.setattr(run.subprocess, "run", install)
    return commands


def test_it_installs_once_into_its_own_folder_and_again_when_the_project_changes(installs, capsys):
    run.set_up()
    run.set_up()
    assert len(installs) == 2 and Path(installs[1][0]) == run.PYTHON
    assert capsys.readouterr().out == ""
    run.PROJECT.write_bytes(run.PROJECT.read_bytes() + b"# changed")
    run.set_up()
    assert len(installs) == 4


def test_it_installs_wheels_of_the_dependencies_and_not_the_checkout(installs):
    run.set_up()
    options = [word for word in installs[1][4:] if ">=" not in word]
    assert options == ["-q", "--prefer-binary"] and any("numpy" in word for word in installs[1])


def test_it_never_clears_the_environment_that_it_runs_in(installs, monkeypatch):
    monkeypatch.setattr(run.sys, "prefix", str(run.VENV))
    run.set_up()
    assert [command[2] for command in installs] == ["pip"]


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("NewConnectionError(...)\nERROR: No matching distribution found for av", "network"),
        ("error: subprocess-exited-with-error\npkg-config could not find libav", "no ready-made"),
        ("ERROR: No matching distribution found for av", "no version for this system"),
        ("Something new", "the cause is above"),
    ],
)
def test_a_failure_is_shown_with_its_cause(installs, monkeypatch, capsys, said, cause):
    monkeypatch.setenv("PIP_SAYS", said)
    with pytest.raises(SystemExit, match="2"):
        run.set_up()
    shown = capsys.readouterr().err
    assert said in shown and cause in shown.splitlines()[-1]


def test_an_interrupted_install_starts_afresh(installs, monkeypatch):
    monkeypatch.setenv("PIP_SAYS", "No.")
    with pytest.raises(SystemExit, match="2"):
        run.set_up()
    monkeypatch.delenv("PIP_SAYS")
    run.set_up()
    assert "--clear" in installs[2] and run.STAMP.exists()


@pytest.mark.parametrize(("old", "new"), [("pygame-ce>=2", "pygame-ce>=99"), ("av>=", "absent>=")])
def test_a_missing_or_old_dependency_is_noticed(installs, old, new):
    assert run.satisfied(testing=True)
    run.PROJECT.write_text(run.PROJECT.read_text("utf-8").replace(old, new), "utf-8")
    assert not run.satisfied(testing=False)
