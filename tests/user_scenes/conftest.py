from pathlib import Path
from textwrap import dedent

import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Saves a scene file in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def save(text, name="mine.py", encoding="utf-8"):
        Path(name).write_text(dedent(text).lstrip("\n"), encoding)
        return Path(name)

    return save
