"""Life patterns, in every format."""

from sandbox.formats.life.reader import (
    FOREIGN,
    LARGEST_TEXT,
    READERS,
    SUFFIXES,
    built_in,
    read_pattern,
)

__all__ = ["FOREIGN", "LARGEST_TEXT", "READERS", "SUFFIXES", "built_in", "read_pattern"]
