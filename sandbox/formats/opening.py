"""Which scene a file belongs to."""

from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.core.scene import AnyScene, Registry
from sandbox.formats import stored
from sandbox.formats.files import check_file

LECTURES = ".toml", ".pdf"


def is_stored(path: Path) -> bool:
    return path.suffix.lower() in stored.SUFFIXES


def is_lecture(path: Path) -> bool:
    return path.suffix.lower() in LECTURES


def scene_of(path: Path, scenes: Registry, current: AnyScene | None = None) -> AnyScene:
    """By its ending, or else the scene on screen if that opens files."""
    check_file(path)
    readers = [scene for scene in scenes.values() if scene.suffixes]
    for scene in readers:
        if path.name.lower().removesuffix(".gz").endswith(scene.suffixes):
            return scene
    if path.suffix.lower() == ".gif":
        raise InputError(f"{path.name} carries no recipe: only a PNG or an MP4 does.")
    if current and current.suffixes:
        return current
    known = [*stored.SUFFIXES, *LECTURES, *(end for scene in readers for end in scene.suffixes)]
    names = "|".join(scene.name for scene in readers)
    raise InputError(
        f"Cannot tell what {path.name} is: Paper Bag opens {' '.join(known)}.\n"
        f"For another ending, name the scene: {names} --file {path.name}"
    )
