"""Life's parameters, and what "auto" means for the rule and the edges."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sandbox.core.errors import InputError
from sandbox.core.params import Parameters, param, parsed
from sandbox.core.source import Source
from sandbox.kernels.life.cells import LONGEST_SIDE, Area, Bounds, Cells
from sandbox.kernels.life.quadtree import Quadtree
from sandbox.kernels.life.rules import LIFE, Rule, parse_rule

RANDOM = "bag", "soup"
BUILT_IN = (
    *("block", "blinker", "pulsar", "pentadecathlon", "glider", "spaceship", "eater"),
    *("r-pentomino", "acorn", "diehard", "gosper-gun", "replicator", "zoo", "logic-gates"),
)
LONGEST_LEAP = 60
BAG_SHARE = 0.8  # the bag's share of the rows


def _sized(params: "Params") -> bool:
    named = params.loaded is not None and params.loaded.bounds is not None
    return params.random or (params.bounds is not None and not named)


@dataclass(frozen=True, eq=False)
class Pattern:
    """What a pattern file says."""

    cells: Cells
    rule: Rule | None = None
    bounds: Bounds | None = None
    generation: int = 0
    name: str = ""
    author: str = ""
    quadtree: Quadtree | None = None  # used if the cells are too many, or too far apart, to list


@dataclass(frozen=True)
class Params(Parameters):
    pattern: str = param(
        "bag",
        "Pattern",
        "The first pattern: random cells in the bag or on the whole grid, nothing, or a classic",
        choices=(*RANDOM, "empty", *BUILT_IN),
        when=lambda params: params.file is None,
    )
    rule: str = param(
        "auto",
        "Rule",
        "A Life-like rule (B36/S23), a Generations rule (345/2/4) or WireWorld. Auto uses the "
        "pattern's own rule, or else B3/S23. Cells die if the rule lacks their state",
        live=True,
    )
    edges: str = param(
        "auto",
        "Edges",
        "What happens at the edges. Auto uses the grid that a file names, or else an infinite "
        "plane for a pattern and a torus for random cells",
        choices=("auto", "torus", "walls", "infinite"),
    )
    synchrony: float = param(
        1.0,
        "Synchrony",
        "The chance that a cell is updated in a generation. It needs a torus or walls",
        low=0,
        high=1,
        live=True,
        when=lambda params: params.bounds is not None,
    )
    leap: int = param(
        0,
        "Leap",
        "Each step is 2^leap generations, by HashLife. It needs the infinite plane and two states",
        low=0,
        high=LONGEST_LEAP,
        live=True,
        when=lambda params: params.bounds is None and params.active_rule.states == 2,
    )
    density: float = param(
        0.4,
        "Density",
        "The share of the cells that are alive at the start",
        low=0,
        high=1,
        when=lambda params: params.random,
    )
    width: int = param(
        50, "Width", "The size of the grid, in cells", low=1, high=LONGEST_SIDE, when=_sized
    )
    height: int = param(
        50, "Height", "The size of the grid, in cells", low=1, high=LONGEST_SIDE, when=_sized
    )
    file: Source | None = param(
        None, "File", "A pattern file: RLE, plaintext, Life 1.05 or 1.06, or macrocell"
    )
    loaded: Pattern | None = parsed("file", "pattern")

    def check(self) -> None:
        if ":" in self.rule:
            raise InputError("Leave the grid out of the rule: set edges, width and height instead.")
        states = self.active_rule.states
        if self.loaded is None and (self.file or self.pattern in BUILT_IN):
            return  # the pattern may set the rule and the edges, once it is read
        if self.leap and self.bounds:
            raise InputError(
                "A leap needs the infinite plane. Set edges to infinite, or leap to 0."
            )
        if self.leap and states > 2:
            raise InputError(
                f"A leap needs two states, and {self.active_rule} has {states}. Set leap to 0."
            )
        if self.synchrony < 1 and not self.bounds:
            raise InputError(
                "A synchrony below 1 needs a finite grid. Set edges to torus, or synchrony to 1."
            )
        if self.loaded and self.loaded.quadtree and (self.bounds or states > 2):
            raise InputError(
                "A pattern this large runs only on the infinite plane, with two states."
            )

    @property
    def random(self) -> bool:
        return self.loaded is None and self.file is None and self.pattern in RANDOM

    @cached_property
    def active_rule(self) -> Rule:
        """The rule that is used."""
        if self.rule.strip().lower() not in ("auto", ""):
            return parse_rule(self.rule)
        return (self.loaded and self.loaded.rule) or LIFE

    @cached_property
    def bounds(self) -> Bounds | None:
        """None on the infinite plane."""
        named = self.loaded.bounds if self.loaded else None
        if self.edges == "infinite" or (self.edges == "auto" and not self.random):
            return named if self.edges == "auto" else None
        width, height = named[:2] if named else (self.width, self.height)
        return Bounds(width, height, self.edges != "walls")

    @cached_property
    def bag(self) -> Area | None:
        if not (self.random and self.pattern == "bag"):
            return None
        field = Area.centred(self.width, self.height)
        rows = round(BAG_SHARE * self.height)
        return field._replace(top=field.bottom - rows, height=rows)

    def first_cells(self) -> Cells:
        """The pattern where its file puts it, or else in the middle of the grid that was chosen."""
        if self.loaded is None and (self.file or self.pattern in BUILT_IN):
            raise InputError("Read the pattern with sandbox.formats.life, and pass it as `loaded`.")
        if self.loaded is None:
            return Cells.of(np.zeros((0, 0), np.uint8))
        if self.loaded.bounds or not self.bounds:
            return self.loaded.cells
        cells = self.loaded.cells.centred()
        if not self.bounds.area.covers(area := cells.area):
            raise InputError(
                f"The pattern is {area.width:,} × {area.height:,} cells and the grid only "
                f"{self.width:,} × {self.height:,}. Raise width and height, or use infinite edges."
            )
        return cells
