"""Video whose bytes do not depend on the number of cores."""

from pathlib import Path
from typing import Any, cast

from av.video.frame import PictureType, VideoFrame
from av.video.reformatter import VideoReformatter

from sandbox.capture.video import Video


class RepeatableVideo(Video):
    """x264 cuts each frame into a slice for each thread. With a process a core, one is enough."""

    def __init__(self, path: Path, size: tuple[int, int], fps: int, recipe: str) -> None:
        super().__init__(path, size, fps, recipe)
        self._stream.codec_context.thread_count = 1
        self._converter = cast(VideoReformatter, _Converter())


class _Converter:
    """A picture that is held, which comes as the same array each time, is converted once."""

    def __init__(self) -> None:
        self._reformatter = VideoReformatter()
        self._source: VideoFrame | None = None  # kept, so that no other can be given its address

    def reformat(self, frame: VideoFrame, **manner: Any) -> VideoFrame:
        if not self._source or frame.planes[0].buffer_ptr != self._source.planes[0].buffer_ptr:
            self._source = frame
            self._converted = self._reformatter.reformat(frame, **manner)
        self._converted.pict_type = PictureType.NONE
        return self._converted
