"""Reads a lecture again whenever one of its files is saved."""

from functools import partial

from sandbox.core.registry import Registry
from sandbox.formats.cues import Lecture
from sandbox.formats.lectures import read_lecture
from sandbox.player.jobs import Job
from sandbox.player.watch import Watch

EVERY = 0.4  # seconds


class Revisions:
    def __init__(self, lecture: Lecture, scenes: Registry) -> None:
        """One that was read only quickly is read in full at once."""
        self._read = partial(read_lecture, lecture.files[0], scenes, 0, lecture.notes_side)
        self._job: Job[Lecture] | None = None if lecture.complete else Job(self._read)
        self.watch = Watch(lecture.files, EVERY)

    def poll(self, seconds: float, patience: float | None) -> Lecture | None:
        """A new version, if there is one. A slip in it is raised, once."""
        if not self._job and self.watch.saved(seconds):
            self._job = Job(self._read)
        job = self._job
        if not (job and job.wait(None if patience is None else 0)):
            return None
        self._job = None
        lecture = job.result()
        self.watch.follow(lecture.files)
        return lecture

    def close(self) -> None:
        if self._job:
            self._job.abandon()
