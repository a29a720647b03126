"""How a table's file opens."""

from collections.abc import Mapping

from sandbox.core.source import Source
from sandbox.core.spec import Value
from sandbox.formats import tables
from sandbox.kernels.tree import Params

FEW_ROWS = 30  # a table from a textbook, with none to spare for a test


def suited(source: Source, given: Mapping[str, object]) -> dict[str, Value]:
    """The panel can offer targets only once the table is open, so start with one that works."""
    target = str(given.get("target") or ("", *tables.possible_targets(source))[-1])
    tiny = tables.read_table(source, target).rows < FEW_ROWS
    return {"target": target, "holdout": 0 if tiny else Params.holdout}


def reread(params: Params) -> str:
    return " ".join(params.table.remarks) if params.table else ""
