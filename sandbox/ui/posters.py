"""The moments that the gallery's thumbnails show, worked out in the background."""

from concurrent.futures import Future

from sandbox.core.run import begin
from sandbox.core.scene import AnyScene, Registry
from sandbox.core.timeline import Timeline
from sandbox.ui.job import in_background
from sandbox.ui.session import AnyMoment


def poster(scene: AnyScene) -> AnyMoment:
    preset, seed, step = scene.poster
    return Timeline(begin(scene, seed, preset), budget=0).seek(step)


class Posters:
    """One scene at a time, and only while the gallery is asking."""

    def __init__(self, scenes: Registry) -> None:
        self.scenes = scenes
        self._jobs: dict[str, Future[AnyMoment]] = {}

    def moment(self, scene: AnyScene) -> AnyMoment | None:
        if scene.name not in self._jobs and all(job.done() for job in self._jobs.values()):
            self._jobs[scene.name] = in_background(lambda: poster(scene))
        job = self._jobs.get(scene.name)
        return job.result() if job and job.done() else None
