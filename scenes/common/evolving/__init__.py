"""A whole scene for an `Evolution` kernel. A subclass gives its words, and `draw_champion`."""

from scenes.common.evolving.explanation import Genes
from scenes.common.evolving.scene import Evolving, is_still

__all__ = ["Evolving", "Genes", "is_still"]
