"""How a table's file opens."""

from collections.abc import Mapping

from sandbox.core.source import Source
from sandbox.core.spec import Value
from sandbox.formats import tables
from sandbox.kernels.tree import Params

FEW_ROWS = 30  # a table from a textbook, with none to spare for a test


def suited(source: Source, given: Mapping[str, object]) -> dict[str, Value]:
    """The panel can offer targets only once the table is open, so start with one that works."""
    encoding = str(given.get("encoding", ""))
    target = str(given.get("target") or tables.chosen_target(source, encoding))
    tiny = tables.read_table(source, target, encoding).rows < FEW_ROWS
    return {"target": target, "holdout": 0 if tiny else Params.holdout}


def reread(params: Params) -> str:
    remarks = params.table.remarks if params.table else ()
    causes = [remark for remark in remarks if isinstance(remark, tables.Correction)]
    return " ".join(["Its table used to be misread.", *causes]) if causes else ""
