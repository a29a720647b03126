"""Backup slides: a numbered still of each cue, a clip of each that runs, and every stage."""

import shutil
import sys
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import category, normalize

from sandbox.capture.cue_pool import RenderedCue, render_cues
from sandbox.capture.cue_renderer import LONGEST_CLIP, CueRenderer
from sandbox.formats.cues import Cue, Lecture
from sandbox.formats.files import check_free, writing
from sandbox.player.frame import Appearance

LONGEST_NAME = 48  # characters


def export(
    lecture: Lecture,
    indices: Sequence[int],
    folder: Path,
    look: Appearance,
    size: tuple[int, int],
    *,
    jobs: int,
    force: bool,
) -> Generator[RenderedCue[list[str]], None, None]:
    """Each cue and the names of its files, once they are in the folder."""
    for index in indices:
        stem = _stem(lecture, index)
        for pattern in f"{stem}.png", f"{stem}.mp4", f"answers/{stem}.png", f"stages/{stem}-*.png":
            for path in folder.glob(pattern):
                check_free(path, force)
    folder.mkdir(parents=True, exist_ok=True)
    longest_first = sorted(indices, key=lambda index: -_seconds(lecture.cues[index]))
    with TemporaryDirectory(prefix="partial-", dir=folder) as scratch:
        Path(scratch, "stages").mkdir()
        Path(scratch, "answers").mkdir()
        work = partial(_render, Path(scratch))
        with closing(render_cues(work, lecture, longest_first, look, size, jobs)) as cues:
            for cue in cues:
                for name in cue.made:
                    (folder / name).parent.mkdir(exist_ok=True)
                    with writing(folder / name, force) as temporary:
                        shutil.move(Path(scratch, name), temporary)
                yield cue


def _seconds(cue: Cue) -> float:
    """A guess at the length of its clip, so that no core is left with a long one at the end."""
    if cue.recipe is None or cue.until is None:
        return 0
    scene = cue.recipe.scene
    params = cue.recipe.runs[0].params
    steps = min(cue.until, scene.length(params) or cue.until) - cue.recipe.step
    return 1 + min(LONGEST_CLIP, steps / (scene.pace(params) * cue.speed))


def _render(folder: Path, cue_renderer: CueRenderer) -> list[str]:
    stem = _stem(cue_renderer.presenter.lecture, cue_renderer.presenter.index)
    names = []
    asks = cue_renderer.presenter.cue.withholds_answer
    if asks:
        names.append(f"{stem}.png")
        cue_renderer.still(folder / names[-1], cue_renderer.opening())
    if cue_renderer.runs:
        names.append(f"{stem}.mp4")
        cue_renderer.clip(folder / names[-1])
    names.append(f"answers/{stem}.png" if asks else f"{stem}.png")
    cue_renderer.still(folder / names[-1], cue_renderer.result())
    for number, frame in cue_renderer.stages():
        names.append(f"stages/{stem}-{number}.png")
        cue_renderer.still(folder / names[-1], frame)
    return names


def _stem(lecture: Lecture, index: int) -> str:
    cue = lecture.cues[index]
    system = sys.getfilesystemencoding()
    title = normalize("NFC", cue.title.lower()).encode(system, "ignore").decode(system)
    # Marks count as letters, since Hindi and Thai write their vowels with them.
    words = "".join(c if category(c)[0] in "LMN" or c == "_" else " " for c in title).split()
    untitled = cue.recipe.scene.name if cue.recipe else "slide"
    name = "-".join(words)[:LONGEST_NAME].strip("-") or untitled
    return f"{index + 1:0{max(2, len(str(len(lecture.cues))))}}-{name}"
