"""Reads a lecture again whenever one of its files is saved."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path

from sandbox.core.scene import Registry
from sandbox.formats.cues import Lecture
from sandbox.formats.lectures import read_lecture
from sandbox.player.jobs import Job

EVERY = 0.4  # seconds


class Revisions:
    def __init__(self, files: Sequence[Path], scenes: Registry) -> None:
        """The lecture's own file is the first."""
        self._files = files
        self._scenes = scenes
        self._read = self._seen = _stamps(files)
        self._seconds = 0.0
        self._job: Job[Lecture] | None = None

    def poll(self, seconds: float, patience: float | None) -> Lecture | None:
        """A new version, if there is one. A slip in it is raised, once."""
        self._seconds += seconds
        if self._seconds >= EVERY and not self._job:
            self._seconds = 0
            self._look()
        job = self._job
        if not (job and job.wait(None if patience is None else 0)):
            return None
        self._job = None
        lecture = job.result()
        known = dict(zip(self._files, self._read, strict=True))
        self._files = lecture.files
        self._read = [known.get(path) or _stamp(path) for path in lecture.files]
        return lecture

    def _look(self) -> None:
        """A file that has changed since the last look may still be being written."""
        stamps = _stamps(self._files)
        if stamps == self._seen != self._read:
            self._read = stamps
            self._job = Job(partial(read_lecture, self._files[0], self._scenes))
        self._seen = stamps


def _stamps(files: Sequence[Path]) -> list[tuple[int, int] | None]:
    return [_stamp(path) for path in files]


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size


def new_places(old: Lecture, new: Lecture) -> dict[int, int]:
    """Where each cue has gone, unless it was taken out. One that was reworded has stayed."""
    before, after = ([cue.name for cue in lecture.cues] for lecture in (old, new))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    places: dict[int, int] = {}
    for _, start, stop, first, last in matcher.get_opcodes():
        places.update(zip(range(start, stop), range(first, last), strict=False))
    return places
