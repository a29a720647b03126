"""Tables, as people save them."""

from sandbox.formats.tables.reader import (
    COUNTERS,
    MOST_CLASSES,
    SUFFIXES,
    SUMS,
    possible_targets,
    read_table,
)

__all__ = ["COUNTERS", "MOST_CLASSES", "SUFFIXES", "SUMS", "possible_targets", "read_table"]
