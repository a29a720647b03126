"""Animated GIF, in two passes: one to choose a palette for the whole clip, one to use it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.filter import Graph
from av.filter.context import FilterContext

from sandbox.core.arrays import Array
from sandbox.formats.embedded import ffmpeg_url

FPS = 25  # GIF counts in hundredths of a second, so 30 cannot be kept
SAMPLE = 4  # frames a second that are used to choose the palette


def choose_palette(frames: Iterable[Array], size: tuple[int, int]) -> av.VideoFrame:
    graph = Graph()
    source = _source(graph, size, "rgb24", 1)
    graph.link_nodes(source, graph.add("palettegen"), graph.add("buffersink")).configure()
    for index, pixels in enumerate(frames):
        source.push(_frame(pixels, index, 1))
    source.push(None)
    return next(_drain(graph))


def write_gif(
    path: Path, frames: Iterable[Array], size: tuple[int, int], fps: int, palette: av.VideoFrame
) -> None:
    graph = Graph()
    source = _source(graph, size, "rgb24", fps)
    colours = _source(graph, (16, 16), palette.format.name, fps)
    use = graph.add("paletteuse", "dither=none:diff_mode=rectangle")
    source.link_to(use, 0, 0)
    colours.link_to(use, 0, 1)
    use.link_to(graph.add("buffersink"))
    graph.configure()
    palette.pts = 0
    colours.push(palette)
    colours.push(None)
    with av.open(ffmpeg_url(path), "w", format="gif") as container:
        stream = container.add_stream("gif", rate=fps)
        assert isinstance(stream, av.VideoStream)
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = *size, "pal8"
        for index, pixels in enumerate(frames):
            source.push(_frame(pixels, index, fps))
            for frame in _drain(graph):
                container.mux(stream.encode(frame))
        source.push(None)
        for frame in _drain(graph):
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))


def _source(graph: Graph, size: tuple[int, int], layout: str, fps: int) -> FilterContext:
    shape = f"video_size={size[0]}x{size[1]}:pix_fmt={layout}:time_base=1/{fps}:pixel_aspect=1/1"
    return graph.add("buffer", shape)


def _frame(pixels: Array, index: int, fps: int) -> av.VideoFrame:
    """In RGB: the filters would take the unused fourth byte for transparency."""
    frame = av.VideoFrame.from_numpy_buffer(np.asarray(pixels), format="bgra").reformat(
        format="rgb24"
    )
    frame.pts, frame.time_base = index, Fraction(1, fps)
    return frame


def _drain(graph: Graph) -> Iterator[av.VideoFrame]:
    while True:
        try:
            yield graph.vpull()
        except (BlockingIOError, EOFError):
            return
