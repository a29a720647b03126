"""Files that bring a run back: saved runs, stills and videos."""

from collections.abc import Sequence
from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.core.recipe import Recipe
from sandbox.core.scene import Registry
from sandbox.formats.embedded import mp4_recipe, png_recipe
from sandbox.formats.files import check_file, decode, read_source
from sandbox.formats.recipes import read_recipe

SUFFIXES = (".json", ".png", ".mp4")


def open_stored(path: Path, scenes: Registry, offered: Sequence[Path] = ()) -> Recipe:
    check_file(path)
    match path.suffix.lower():
        case ".png":
            text = png_recipe(path)
        case ".mp4":
            text = mp4_recipe(path)
        case _:
            return read_recipe(decode(read_source(path)), path, scenes, offered)
    if not text:
        raise InputError(
            f"{path.name} carries no recipe: it shows no Paper Bag scene, "
            "or another program has saved it since."
        )
    return read_recipe(text, path, scenes, offered)
