"""A stage in two parts."""

from sandbox.core.geometry import Box

GAP = 24  # points


def beside(stage: Box, share: float) -> list[Box]:
    """The first gets that share: side by side, or one above the other on a tall stage."""
    split = stage.columns if stage.width > stage.height else stage.rows
    return split(share, 1 - share, gap=GAP)


def picture_and_working(stage: Box, share: float, least: float) -> list[Box]:
    """The working gets that share of the width, and at least so many points. On the tall stage
    beside the source it goes underneath, since the picture would be left a sliver."""
    if stage.width > stage.height:
        return beside(stage, 1 - max(share, least / stage.width))
    return beside(stage, 0.48)
