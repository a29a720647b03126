"""One split of the tree, taken apart."""

from scenes.tree.explain.arithmetic import Arithmetic

__all__ = ["Arithmetic"]
