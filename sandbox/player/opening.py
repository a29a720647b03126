"""From a file that was dropped to what it puts on screen. Any thread may do this."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.scene import AnyScene, Registry
from sandbox.core.seeds import fresh_seed
from sandbox.formats.cues import Lecture
from sandbox.formats.files import read_source
from sandbox.formats.lectures import read_lecture
from sandbox.formats.opening import is_lecture, is_stored, scene_of
from sandbox.formats.recipes import MissingInputError
from sandbox.formats.stored import open_stored


@dataclass(frozen=True)
class Stored:
    recipe: Recipe
    path: Path


@dataclass(frozen=True)
class Incomplete:
    """A stored run that names an input which is not beside it."""

    path: Path
    reason: str


Opened = Lecture | Stored | Incomplete | Recipe


def open_file(
    path: Path, scenes: Registry, current: AnyScene | None, incomplete: Incomplete | None
) -> Opened:
    if is_lecture(path):
        return read_lecture(path, scenes)
    if is_stored(path):
        try:
            return Stored(open_stored(path, scenes), path)
        except MissingInputError as error:
            return Incomplete(path, str(error))
    if incomplete:
        with suppress(MissingInputError):  # or it is some other file, dropped for its own sake
            return Stored(open_stored(incomplete.path, scenes, [path]), incomplete.path)
    scene = scene_of(path, scenes, current)
    return Recipe((begin(scene, fresh_seed(), values={"file": read_source(path)}),))
