"""How a table's file opens."""

from collections.abc import Mapping

from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.core.spec import Value
from sandbox.formats import tables
from sandbox.kernels.tree import Params

FEW_ROWS = 30  # a table from a textbook, with none to spare for a test


def suited(source: Source, given: Mapping[str, object]) -> dict[str, Value]:
    """The panel can offer targets only once the table is open, so start with one that works."""
    named = str(given.get("target") or "")
    rules = int(str(given.get("table_rules", Params.table_rules)))
    sheet = str(given["sheet"] if "sheet" in given else tables.chosen_sheet(source, named))
    options = tables.Options(str(given.get("encoding", "")), sheet, rules)
    try:
        target = named or tables.chosen_target(source, options)
        tiny = tables.read_table(source, target, options).rows < FEW_ROWS
    except InputError as error:
        names = tables.sheet_names(source)
        if sheet in names and len(names) > 1:
            choices = ", ".join(names[:10])
            advice = f"That is in the sheet {sheet}. Choose another with --sheet: {choices}."
            raise InputError(f"{error} {advice}") from error
        raise
    return {"sheet": sheet, "target": target, "holdout": 0 if tiny else Params.holdout}


def options_of(params: Params) -> tables.Options:
    return tables.Options(params.encoding, params.sheet, params.table_rules)


def reread(params: Params) -> str:
    remarks = params.table.remarks if params.table else ()
    causes = [remark for remark in remarks if isinstance(remark, tables.Correction)]
    return " ".join(["Its table used to be misread.", *causes]) if causes else ""
