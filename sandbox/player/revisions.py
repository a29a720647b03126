"""Reads a lecture again whenever one of its files is saved."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path

from sandbox.core.registry import Registry
from sandbox.formats.cues import Lecture
from sandbox.formats.lectures import read_lecture
from sandbox.player.jobs import Job
from sandbox.player.watch import Watch

EVERY = 0.4  # seconds


class Revisions:
    def __init__(self, files: Sequence[Path], scenes: Registry) -> None:
        """The lecture's own file is the first."""
        self._path = files[0]
        self._scenes = scenes
        self._job: Job[Lecture] | None = None
        self.watch = Watch(files, EVERY)

    def poll(self, seconds: float, patience: float | None) -> Lecture | None:
        """A new version, if there is one. A slip in it is raised, once."""
        if not self._job and self.watch.saved(seconds):
            self._job = Job(partial(read_lecture, self._path, self._scenes))
        job = self._job
        if not (job and job.wait(None if patience is None else 0)):
            return None
        self._job = None
        lecture = job.result()
        self.watch.follow(lecture.files)
        return lecture


def new_places(old: Lecture, new: Lecture) -> dict[int, int]:
    """Where each cue has gone, unless it was taken out. One that was reworded has stayed."""
    before, after = ([cue.name for cue in lecture.cues] for lecture in (old, new))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    places: dict[int, int] = {}
    for _, start, stop, first, last in matcher.get_opcodes():
        places.update(zip(range(start, stop), range(first, last), strict=False))
    return places
