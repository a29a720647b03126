"""Reading back what was recorded."""

import av


def frames(path):
    """Each frame's time in seconds and its RGB pixels."""
    with av.open(str(path)) as container:
        for frame in container.decode(video=0):
            yield frame.time, frame.to_ndarray(format="rgb24")


def times(path):
    return [time for time, _ in frames(path)]
