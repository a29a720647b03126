"""Video whose bytes do not depend on the number of cores."""

from pathlib import Path

from sandbox.capture.video import Video


class RepeatableVideo(Video):
    """x264 cuts each frame into a slice for each thread. With a process a core, one is enough."""

    def __init__(self, path: Path, size: tuple[int, int], fps: int, recipe: str) -> None:
        super().__init__(path, size, fps, recipe)
        self._stream.codec_context.thread_count = 1
