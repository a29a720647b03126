"""How a table is to be read."""

from typing import NamedTuple

LATEST_RULES = 3


class Options(NamedTuple):
    encoding: str = ""  # detected unless named
    sheet: str = ""  # of a workbook
    # A stored run keeps the rules of its format, so that it gives the run that it gave.
    # 2 began to leave out columns of ids. 3 reads merged cells, dates and notes above a header.
    rules: int = LATEST_RULES


DEFAULTS = Options()
