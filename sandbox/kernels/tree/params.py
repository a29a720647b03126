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
        "The built-in points, each labelled as inside or outside the bag",
        choices=("spirangles", "squares", "scatter", *TINY),
        when=lambda params: params.file is None,
    )
    sheet: str = param(
        "",
        "Sheet",
        "The sheet of a workbook. The default is the one with the target column, or the largest",
        when=lambda params: bool(params.sheet),
    )
    target: str = param(
        "",
        "Target",
        "The column to predict. The default is the last column",
        blank="last column",
        when=lambda params: params.file is not None,
    )
    noise: float = param(
        0,
        "Wrong labels",
        "The chance that a point has the wrong label",
        low=0,
        high=0.5,
        when=lambda params: params.file is None and not params.tiny,
    )
    holdout: float = param(
        0.25,
        "Held out",
        "The share of the rows that are kept for testing. None is kept if there are only four or "
        "five",
        low=0,
        high=0.9,
        when=lambda params: not params.tiny,
    )
    prune: bool = param(
        False,
        "Prune",
        "After growing, remove the branches that do not help on the held-out rows",
        live=True,
        when=lambda params: params.holdout > 0 and not params.tiny and params.trees == 1,
    )
    trees: int = param(
        1, "Trees", "The number of trees. More than one makes a random forest", low=1, high=200
    )
    offered: int | None = param(
        None,
        "Columns per split",
        "The number of random columns that each split in a forest may use. The default is the "
        "square root of all",
        low=1,
        high=1000,
        when=lambda params: params.trees > 1,
    )
    max_depth: int = param(
        100,
        "Depth limit",
        "The largest number of questions that the tree may ask about one row",
        low=1,
        high=200,
    )
    splits: str = param(
        "threshold",
        "Splits",
        "Whether a number column is split in two at the best threshold, or has a branch for "
        "every value",
        choices=("threshold", "category"),
    )
    purity: float = param(
        1,
        "Purity",
        "A leaf is not split once one class has this share of its rows",
        low=0.5,
        high=1,
    )
    turtles: int = param(
        10,
        "Turtles",
        "The number of squares whose corners are used as the points",
        low=1,
        high=100,
        when=lambda params: params.file is None and params.data == "spirangles",
    )
    points: int = param(
        400,
        "Points",
        "The number of points, scattered inside and around the bag",
        low=4,
        high=20_000,
        when=lambda params: params.file is None and params.data == "scatter",
    )
    file: Source | None = param(
        None, "Table", "A table to learn from, instead of the built-in data"
    )
    encoding: str = param(
        "",
        "Encoding",
        "The text encoding of the table, such as cp1250. By default it is detected",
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
