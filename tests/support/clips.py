"""Reading back what was recorded."""

import av
import numpy as np


def frames(path):
    """Each frame's time in seconds and its RGB pixels."""
    with av.open(str(path)) as container:
        for frame in container.decode(video=0):
            yield frame.time, frame.to_ndarray(format="rgb24")


def times(path):
    return [time for time, _ in frames(path)]


def sound(path):
    """Each sample's time in seconds, and its value."""
    with av.open(str(path)) as container:
        pieces = list(container.decode(audio=0))
    samples = np.concatenate([piece.to_ndarray()[0] for piece in pieces])
    return pieces[0].time + np.arange(len(samples)) / pieces[0].sample_rate, samples


def kinds(path):
    with av.open(str(path)) as container:
        return {stream.type for stream in container.streams}


def chapters(path):
    """Each one's start in seconds, and its title."""
    with av.open(str(path)) as container:
        found = container.chapters()
    return [(float(c["start"] * c["time_base"]), c["metadata"]["title"]) for c in found]


def subtitles(path):
    """Each one's start in seconds, and its text."""
    with av.open(str(path)) as container:
        packets = [p for p in container.demux(container.streams.subtitles[0]) if p.size > 2]
        return [(float(p.pts * p.time_base), bytes(p)[2:].decode()) for p in packets]
