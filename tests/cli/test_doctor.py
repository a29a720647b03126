from pathlib import Path

from sandbox.cli import doctor
from scenes import SCENES
from tests.support.commands import paperbag


def test_the_doctor_times_every_scene_and_finds_a_folder_that_cannot_be_written(monkeypatch):
    monkeypatch.setattr(doctor, "SAMPLES", 2)
    monkeypatch.setattr(doctor, "SPAN", 0.1)
    report = paperbag("doctor --json").json
    assert report["font"]["ok"] and report["encoder"]["ok"] and report["captures"]["ok"]
    assert all(
        0 < report["frames"][n]["median_ms"] <= report["frames"][n]["p95_ms"] for n in SCENES
    )
    Path("captures").write_text("a file in the way")
    status, out, _ = paperbag("doctor")
    assert status == 1 and "PROBLEM captures" in out
