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
        return CompletedProcess(command, int("pip" in command and "OFFLINE" in os.environ))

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
    run.PROJECT.write_text("# changed")
    run.set_up()
    assert len(installs) == 4


def test_an_interrupted_install_starts_afresh(installs, monkeypatch):
    monkeypatch.setenv("OFFLINE", "1")
    with pytest.raises(SystemExit, match="2"):
        run.set_up()
    monkeypatch.delenv("OFFLINE")
    run.set_up()
    assert "--clear" in installs[2] and run.STAMP.exists()


@pytest.mark.parametrize(("old", "new"), [("pygame-ce>=2", "pygame-ce>=99"), ("av>=", "absent>=")])
def test_a_missing_or_old_dependency_is_noticed(installs, old, new):
    assert run.satisfied(testing=True)
    run.PROJECT.write_text(run.PROJECT.read_text("utf-8").replace(old, new), "utf-8")
    assert not run.satisfied(testing=False)
