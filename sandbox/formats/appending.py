"""Adding to a lecture file, while keeping the rest as it was written, comments and all."""

from collections.abc import Mapping
from pathlib import Path

import tomli_w

from sandbox.formats.files import decode, read_source, writing
from sandbox.formats.lectures import parse_toml
from sandbox.formats.migrations import FORMAT

UNTITLED = '\ntitle = ""\n'


def takes_settings(path: Path) -> bool:
    """Whether a cue that is added there would be read under today's defaults and presets."""
    return not path.exists() or parse_toml(decode(read_source(path))).get("format") == FORMAT


def append_cue(path: Path, cue: Mapping[str, object]) -> None:
    head = tomli_w.dumps({"format": FORMAT, "title": "Bookmarks"})
    old = decode(read_source(path)) if path.exists() else head
    entries = []
    for key, value in cue.items():
        pairs = value.items() if isinstance(value, dict) else [(key, value)]
        text = ", ".join(tomli_w.dumps({name: item}).strip() for name, item in pairs)
        entries.append(f"{key} = {{ {text} }}" if isinstance(value, dict) else text)
    with writing(path, force=True) as temporary:
        temporary.write_text("\n".join([old.rstrip(), "", "[[cue]]", *entries, ""]), "utf-8")


def title_last_cue(path: Path, title: str) -> None:
    """Unless it has been given one meanwhile."""
    before, opening, cue = decode(read_source(path)).rpartition("[[cue]]")
    titled = cue.replace(UNTITLED, "\n" + tomli_w.dumps({"title": title}), 1)
    with writing(path, force=True) as temporary:
        temporary.write_text(before + opening + titled, "utf-8")
