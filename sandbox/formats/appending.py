"""Adding to the lecture file of bookmarks."""

from collections.abc import Mapping
from pathlib import Path

from sandbox.formats.files import decode, read_source, replace_text
from sandbox.formats.lecture_text import LectureText, TableText
from sandbox.formats.lectures import parse_toml
from sandbox.formats.migrations import FORMAT

HEAD = f'format = {FORMAT}\ntitle = "Bookmarks"\n'


def takes_settings(path: Path) -> bool:
    """Whether a cue that is added there would be read under today's defaults and presets."""
    return not path.exists() or parse_toml(decode(read_source(path))).get("format") == FORMAT


def append_cue(path: Path, cue: Mapping[str, object]) -> None:
    text = LectureText(decode(read_source(path)) if path.exists() else HEAD)
    text.cues.append(TableText().update(cue))
    replace_text(path.resolve(), str(text))


def title_last_cue(path: Path, title: str) -> None:
    """Unless it has been given one meanwhile."""
    text = LectureText(decode(read_source(path)))
    if text.cues and not text.cues[-1].values().get("title"):
        text.cues[-1].update({"title": title})
        replace_text(path.resolve(), str(text))
