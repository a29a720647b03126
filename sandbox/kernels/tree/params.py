"""What a tree learns from, and when it stops."""

from dataclasses import dataclass

from sandbox.core.params import Parameters, param, parsed
from sandbox.core.source import Source
from sandbox.kernels.tree.points import TINY
from sandbox.kernels.tree.table import Table


@dataclass(frozen=True)
class Params(Parameters):
    data: str = param(
        "spirangles",
        "Data",
        "Points, each labelled as in or out of the bag",
        choices=("spirangles", "squares", "scatter", *TINY),
        when=lambda params: params.file is None,
    )
    sheet: str = param(
        "",
        "Sheet",
        "The sheet of a workbook. Unless named, it is the one with the target, or the largest",
        when=lambda params: bool(params.sheet),
    )
    target: str = param(
        "",
        "Target",
        "The column to predict; unless named, the last",
        blank="last column",
        when=lambda params: params.file is not None,
    )
    noise: float = param(
        0,
        "Wrong labels",
        "Chance that a point is mislabelled",
        low=0,
        high=0.5,
        when=lambda params: params.file is None and not params.tiny,
    )
    holdout: float = param(
        0.25,
        "Held out",
        "Share of the rows that only test the tree; none of four or five points",
        low=0,
        high=0.9,
        when=lambda params: not params.tiny,
    )
    prune: bool = param(
        False,
        "Prune",
        "Once grown, cut the branches that do not help the held-out rows",
        live=True,
        when=lambda params: params.holdout > 0 and not params.tiny and params.trees == 1,
    )
    trees: int = param(1, "Trees", "More than one make a random forest", low=1, high=200)
    offered: int | None = param(
        None,
        "Columns on offer",
        "Drawn afresh for each split in a forest; unless given, the square root of their number",
        low=1,
        high=1000,
        when=lambda params: params.trees > 1,
    )
    max_depth: int = param(100, "Depth limit", "Most questions about one row", low=1, high=200)
    splits: str = param(
        "threshold",
        "Splits",
        "Cut numbers in two at the best midpoint, or give every value a branch",
        choices=("threshold", "category"),
    )
    purity: float = param(
        1, "Purity", "A leaf is left alone once one class has this share", low=0.5, high=1
    )
    turtles: int = param(
        10,
        "Turtles",
        "Whose stops are the points",
        low=1,
        high=100,
        when=lambda params: params.file is None and params.data == "spirangles",
    )
    points: int = param(
        400,
        "Points",
        "Scattered over the bag and around it",
        low=4,
        high=20_000,
        when=lambda params: params.file is None and params.data == "scatter",
    )
    file: Source | None = param(None, "Table", "A file to learn from, in place of data")
    encoding: str = param(
        "",
        "Encoding",
        "Of the table's text, such as cp1250; unless named, it is detected",
        blank="detected",
        when=lambda params: params.file is not None,
    )
    table_rules: int = param(
        3,
        "Table rules",
        "The version of the rules that read the table. An old saved run keeps its own",
        low=1,
        high=3,
        when=lambda params: params.file is not None and params.table_rules < 3,
    )
    table: Table | None = parsed("file", "sheet", "target", "encoding", "table_rules")

    @property
    def tiny(self) -> bool:
        return self.table is None and self.data in TINY
