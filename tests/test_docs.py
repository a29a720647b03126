"""The docs' examples run, their links lead somewhere, and the generated pages are current."""

import re
import shlex
import sys
from pathlib import Path
from types import ModuleType

import pygame
import pytest

from sandbox.cli import doctor, windowed
from tests import reference
from tests.support.commands import ROOT, paperbag
from tests.support.pages import blocks
from tests.support.walk import WITH_WALK

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def one_frame(ui, window):
    ui.tick(0, 0, timeout=None)
    ui.paint(pygame.Surface((1280, 720), depth=32))
    ui.app.close()
    assert not ui.player.messages.bugs


def import_block(name, text, monkeypatch):
    """As the module that its file name stands for; a scene joins the registry."""
    module = ModuleType(name.removesuffix(".py").replace("/", ".") or "example")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(text, vars(module))
    if hasattr(module, "SCENE"):
        monkeypatch.setitem(WITH_WALK, module.SCENE.name, module.SCENE)


@every_page
def test_examples_run(page, tmp_path, monkeypatch):
    """In order, in an empty folder. A block with a file name after its language is that file."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(windowed, "open_window", lambda *_: None)
    monkeypatch.setattr(windowed, "main_loop", one_frame)
    monkeypatch.setattr(doctor, "time_frames", lambda _: {"median_ms": 1, "p95_ms": 1})
    for language, name, text in blocks(page):
        if language == "python" and ("/" in name or not name):
            import_block(name, text, monkeypatch)
        elif name:
            Path(name).write_text(text, "utf-8")
        for line in re.findall(
            r"^(?:python run\.py|paperbag(?= ))(?! test)(.*)", text, re.MULTILINE
        ):
            outcome = paperbag("", *shlex.split(line, comments=True))
            assert outcome.status == 0 and "no effect" not in outcome.err, (line, outcome.err)


@every_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_generated_pages_are_current():
    for path, text in reference.pages().items():
        assert path.read_text("utf-8") == text, "run: python -m tests.reference"
