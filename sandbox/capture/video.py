"""H.264 in MP4, written in fragments so that a killed recording still plays."""

from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import av
from av.video.frame import PictureType
from av.video.reformatter import Colorspace, VideoReformatter

from sandbox.core.arrays import Array
from sandbox.core.errors import InputError
from sandbox.formats.files import writing

# Fragments while it is written, and an ordinary MP4 once it is closed.
CONTAINER = {"movflags": "hybrid_fragmented+frag_keyframe", "flush_packets": "1"}
BT709, TV_RANGE = 1, 1


def address(path: Path) -> str:
    return f"file:{path}"  # or FFmpeg would read a colon in the name as a protocol


class Video:
    def __init__(
        self, path: Path, size: tuple[int, int], fps: int, recipe: str, *, live: bool = False
    ) -> None:
        self.path, self._fps, self._recipe, self._second = path, fps, recipe, -1
        self._container = av.open(address(path), "w", format="mp4", options=CONTAINER)
        self._container.metadata["comment"] = recipe
        options = {"preset": "ultrafast" if live else "superfast", "crf": "20", "bf": "0"}
        options |= {"tune": "zerolatency"}  # hold no frames back, since a kill would lose them
        self._stream = self._container.add_stream("libx264", rate=fps, options=options)
        codec = self._stream.codec_context
        (codec.width, codec.height), codec.pix_fmt = size, "yuv420p"
        codec.colorspace = codec.color_primaries = codec.color_trc = BT709
        codec.color_range = TV_RANGE
        self._converter = VideoReformatter()

    def write(self, pixels: Array, index: int) -> None:
        """Show these pixels from frame number `index`, until the next that is written."""
        source = av.VideoFrame.from_numpy_buffer(pixels, format="bgra")
        frame = self._converter.reformat(source, format="yuv420p", dst_colorspace=Colorspace.ITU709)
        frame.pts, frame.time_base = index, Fraction(1, self._fps)
        if index // self._fps != self._second:  # a key frame starts a fragment
            frame.pict_type, self._second = PictureType.I, index // self._fps
        self._container.mux(self._stream.encode(frame))

    def finish(self, recipe: str) -> None:
        """Close the file, and give it the recipe of its last frame."""
        self._container.mux(self._stream.encode(None))
        self._container.close()
        if recipe != self._recipe and self.path.is_file():
            with writing(self.path, force=True) as draft:
                _remux(self.path, draft, recipe)

    def abandon(self) -> None:
        """Keep what was written, after an error that may not allow a proper ending."""
        with suppress(OSError, av.FFmpegError):
            self._container.close()


def _remux(source: Path, target: Path, recipe: str) -> None:
    with av.open(address(source)) as old, av.open(address(target), "w", format="mp4") as new:
        new.metadata["comment"] = recipe
        stream = new.add_stream_from_template(old.streams.video[0])
        for packet in old.demux(old.streams.video[0]):
            if packet.dts is not None:
                packet.stream = stream
                new.mux(packet)


def mp4_recipe(path: Path) -> str:
    try:
        with av.open(address(path), format="mp4") as container:
            comment: str = container.metadata.get("comment", "")
    except (av.FFmpegError, UnicodeError) as error:
        raise InputError(f"{path.name} is damaged, or is not an MP4 video.") from error
    return comment if comment.startswith("{") else ""
