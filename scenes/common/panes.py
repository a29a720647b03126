"""A stage in two parts."""

from sandbox.core.geometry import Box

GAP = 24  # points


def beside(stage: Box, share: float) -> list[Box]:
    """The first gets that share: side by side, or one above the other on a twin's tall stage."""
    split = stage.columns if stage.width > stage.height else stage.rows
    return split(share, 1 - share, gap=GAP)
