"""Tables, as people save them."""

from sandbox.formats.tables.loading import SUFFIXES, hidden_sheets, read_sheet, sheet_names
from sandbox.formats.tables.options import Options
from sandbox.formats.tables.reader import chosen_sheet, chosen_target, possible_targets, read_table
from sandbox.formats.tables.remarks import Correction

__all__ = [
    "SUFFIXES",
    "Correction",
    "Options",
    "chosen_sheet",
    "chosen_target",
    "hidden_sheets",
    "possible_targets",
    "read_sheet",
    "read_table",
    "sheet_names",
]
