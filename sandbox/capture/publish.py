"""Writes a lecture's handout and backup slides."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sandbox.capture.cue_pool import RenderedCue, render_cues
from sandbox.core.errors import InputError
from sandbox.formats.cues import Lecture
from sandbox.formats.files import check_free, writing
from sandbox.formats.manifest import Manifest
from sandbox.player.frame import Appearance
from sandbox.player.pen import Pen
from sandbox.player.place import PlaceKeeper

HANDOUT = "handout.pdf"
SLIDES = "slides"
SITE = "site"
DOCUMENT_FILES = r"handout\.pdf|slides/(answers/|stages/)?\d+-[^/\\]+"

# Passes on the cues as they are rendered, and shows the progress. It is also given their number.
Watch = Callable[[Iterable[RenderedCue[Any]], int], Iterable[RenderedCue[Any]]]


def write_handout(
    lecture: Lecture,
    indices: Sequence[int],
    path: Path,
    watch: Watch,
    *,
    look: Appearance,
    size: tuple[int, int] | None = None,
    jobs: int,
    notes: bool = False,
    ink_folder: Path | None = None,
    force: bool = False,
) -> list[str]:
    """Returns its problems. It has the ink that was saved in `ink_folder`, if that is given."""
    from sandbox.capture.handout import SCENE, handout, print_cue

    problems: list[str] = []
    pen = Pen()
    PlaceKeeper(lecture, pen, ink_folder, problems.append).restore_earlier_ink()
    if ink_folder and not pen.cue_ink:
        raise InputError(f"{ink_folder} has no ink for this lecture. Check --captures.")
    work = render_cues(partial(print_cue, pen.cue_ink), lecture, indices, look, size or SCENE, jobs)
    with closing(work):
        cues = list(watch(work, len(indices)))
    data = handout(lecture, {each.cue: each.made for each in cues}, path.name, notes=notes)
    with writing(path, force) as temporary:
        temporary.write_bytes(data)
    return problems + problems_of(cues)


def problems_of(cues: Iterable[RenderedCue[Any]]) -> list[str]:
    found = sorted((each.cue, text) for each in cues for text in each.problems)
    return [f"cue {index + 1}: {text}" for index, text in found]


def write_documents(
    lecture: Lecture, folder: Path, watch: Watch, *, jobs: int, ink_folder: Path | None, force: bool
) -> list[str]:
    """The handout and the backup slides. Until all are ready, the earlier ones stay as they are."""
    from sandbox.capture.export import export

    manifest = Manifest(folder, DOCUMENT_FILES)
    if HANDOUT not in manifest.names():
        check_free(folder / HANDOUT, force)
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="partial-", dir=folder) as name:
        scratch = Path(name)
        problems = write_handout(
            lecture,
            lecture.printed_cues(0),
            scratch / HANDOUT,
            watch,
            look=Appearance("print"),
            jobs=jobs,
            ink_folder=ink_folder,
        )
        indices = range(len(lecture.cues))
        size = 1920, 1080
        work = export(lecture, indices, scratch / SLIDES, Appearance(), size, jobs=jobs, force=True)
        with closing(work):
            problems += problems_of(watch(work, len(indices)))
        _move_in(scratch, folder, manifest, force)
    return list(dict.fromkeys(problems))


def _move_in(scratch: Path, folder: Path, manifest: Manifest, force: bool) -> None:
    names = {path.relative_to(scratch).as_posix() for path in scratch.rglob("*") if path.is_file()}
    for name in names - manifest.names():
        check_free(folder / name, force)
    with manifest.replacing(names):
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with writing(folder / name, True) as temporary:
                shutil.move(scratch / name, temporary)
