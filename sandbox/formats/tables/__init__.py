"""Tables, as people save them."""

from sandbox.formats.tables.loading import SUFFIXES, read_sheet
from sandbox.formats.tables.reader import chosen_target, possible_targets, read_table
from sandbox.formats.tables.remarks import Correction

__all__ = [
    "SUFFIXES",
    "Correction",
    "chosen_target",
    "possible_targets",
    "read_sheet",
    "read_table",
]
