"""Files that bring a run back: saved runs, stills and videos."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.core.recipe import Recipe
from sandbox.core.registry import Registry
from sandbox.formats.embedded import mp4_recipe, pdf_recipe, png_recipe, svg_recipe
from sandbox.formats.files import check_file, decode, read_source
from sandbox.formats.recipes import read_recipe

SUFFIXES = (".json", ".png", ".mp4", ".svg")
CARRIERS = {".png": png_recipe, ".mp4": mp4_recipe, ".svg": svg_recipe, ".pdf": pdf_recipe}


def is_figure(path: Path) -> bool:
    """Whether it is a PDF that shows a run. Any other is a deck."""
    with suppress(InputError, OSError):
        return path.suffix.lower() == ".pdf" and path.is_file() and bool(pdf_recipe(path))
    return False


def open_stored(path: Path, scenes: Registry, offered: Sequence[Path] = ()) -> Recipe:
    check_file(path)
    carrier = CARRIERS.get(path.suffix.lower())
    if not carrier:
        return read_recipe(decode(read_source(path)), path, scenes, offered)
    text = carrier(path)
    if not text:
        raise InputError(
            f"{path.name} carries no recipe: it shows no Paper Bag scene, "
            "or another program has saved it since."
        )
    return read_recipe(text, path, scenes, offered)
