"""The Open list: unsaved work, recent lectures, and the files of one folder."""

import os
from datetime import datetime
from functools import partial
from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.formats import stored
from sandbox.formats.files import PACKAGE
from sandbox.formats.opening import LECTURES
from sandbox.frame.menu import Item, Menu
from sandbox.player.drafts import SUFFIX
from sandbox.window.commands.declare import anywhere, row
from sandbox.window.state import WindowState

KEY = "ctrl+o"
MOST_DRAFTS = 4  # the rest are in the captures folder
USUAL_FOLDERS = "Desktop", "Documents", "Downloads"
LAUNCHER = PACKAGE.with_name("run.py")  # it would be listed as a scene file
KINDS = {".pdf": "Slides", ".toml": "Lecture", ".py": "Scene file", ".json": "Saved run"}


def list_files(ui: WindowState) -> None:
    player = ui.player
    drafts = player.drafts.on_disk() if player.drafts else []
    recent = player.recent_lectures.paths
    items = [_draft(path) for path in drafts[:MOST_DRAFTS]]
    if drafts[MOST_DRAFTS:]:
        items.append(_folder("More unsaved work", ui.app.captures.folder))
    items += [Item(path.name, partial(_open, path), "Recent") for path in recent]
    places = [Path.home() / name for name in USUAL_FOLDERS]
    folder = recent[0].parent if recent and recent[0].parent.is_dir() else Path.cwd()
    items += [_folder(p.name, p) for p in places if p.is_dir() and p.parent != folder]
    items.append(_folder("Home", Path.home()))
    _offer("Open", (*items, *_contents(folder, ui)), ui)


def _browse(folder: Path, ui: WindowState) -> None:
    _offer(f"Open from {folder.name or folder.anchor:.24}", _contents(folder, ui), ui)


def _offer(title: str, items: tuple[Item, ...], ui: WindowState) -> None:
    ui.offer(Menu(title, items, KEY, searchable=True, items_for_query=_items_at_path))


def _items_at_path(query: str) -> list[Item]:
    """A whole path can be typed or pasted, which is also the way to another drive."""
    path = Path(query.strip().strip('"'))  # Windows copies a path in quotes
    if not (path.is_absolute() and os.path.exists(path)):  # noqa: PTH110 (pathlib's may raise)
        return []
    return [_folder(path.name or path.anchor, path) if path.is_dir() else _file(path)]


def _contents(folder: Path, ui: WindowState) -> tuple[Item, ...]:
    """Slides and lectures, then folders, and then any other file that can be opened."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
    except OSError as error:
        raise InputError(f"Cannot look in {folder.name}: {error.strerror}.") from error
    read = (suffix for scene in ui.player.scenes.readers() for suffix in scene.suffixes)
    others = (*stored.SUFFIXES, ".py", *read)
    paths = [path for path in paths if not path.name.startswith((".", "pyproject."))]
    paths = [path for path in paths if path != LAUNCHER]
    folders = set(filter(os.path.isdir, paths))
    files = [path for path in paths if path not in folders]
    return (
        *(_file(path) for path in files if path.name.lower().endswith(LECTURES)),
        _folder("Up one folder", folder.resolve().parent),
        *(_folder(path.name, path) for path in paths if path in folders),
        *(_file(path) for path in files if path.name.lower().endswith(others)),
    )


def _draft(path: Path) -> Item:
    scene = path.name.removesuffix(SUFFIX).partition("-")[0]
    made = datetime.fromtimestamp(path.stat().st_mtime)
    return Item(scene, partial(_open, path), f"Unsaved work from {made:%d %B, %H:%M}")


def _file(path: Path) -> Item:
    return Item(path.name, partial(_open, path), KINDS.get(path.suffix.lower(), "File"))


def _folder(name: str, path: Path) -> Item:
    return Item(f"{name} ›", partial(_browse, path), "Folder")


def _open(path: Path, ui: WindowState) -> None:
    ui.player.open(path)


ROWS = (row("Open slides or a file", anywhere(KEY, "Open", list_files)),)
