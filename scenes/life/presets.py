"""Life's presets, how each built-in pattern is best shown, and the notes."""

from sandbox.core.scene import Notes, Preset
from sandbox.core.spec import Value
from sandbox.kernels.life.cells import Area

_WIDE: dict[str, Value] = {"pattern": "soup", "width": 120, "height": 96}

PRESETS = {
    "soup": Preset(
        "Every cell starts alive or dead at random", {"pattern": "soup", "density": 0.5}
    ),
    "glider": Preset(
        "A glider goes round the torus, and is back after 200 generations",
        {"pattern": "glider", "edges": "torus"},
    ),
    "zoo": Preset(
        "Still lifes, oscillators and a spaceship, side by side",
        {"pattern": "zoo", "edges": "torus", "width": 52, "height": 42},
    ),
    "gun": Preset("Gosper's gun makes gliders for ever", {"pattern": "gosper-gun"}),
    "r-pentomino": Preset(
        "Five cells take 1,103 generations to settle", {"pattern": "r-pentomino"}
    ),
    "diehard": Preset("Seven cells vanish at generation 130", {"pattern": "diehard"}),
    "overcrowded": Preset(
        "When the bag is too full, nearly every cell dies at once",
        {"density": 0.85, "edges": "walls"},
    ),
    "replicator": Preset(
        "One more birth rule, and a pattern copies itself", {"pattern": "replicator"}
    ),
    "day-and-night": Preset(
        "Live and dead obey the same rule", {**_WIDE, "density": 0.5, "rule": "B3678/S34678"}
    ),
    "star-wars": Preset("Cells that take two steps to die", {**_WIDE, "rule": "345/2/4"}),
    "wireworld": Preset("OR, XOR and AND gates, made of cells", {"pattern": "logic-gates"}),
    "out-of-step": Preset(
        "Only half of the cells are updated each time, and a maze grows",
        {"pattern": "soup", "density": 0.5, "synchrony": 0.5},
    ),
    "trillion": Preset(
        "The gun, a trillion generations a step", {"pattern": "gosper-gun", "leap": 40}
    ),
    "ocean": Preset(
        "Four million cells: zoom in anywhere",
        {"pattern": "soup", "density": 0.5, "width": 2048, "height": 2048},
    ),
}

PACES = {  # generations a second
    **dict.fromkeys(("block", "blinker", "pulsar", "pentadecathlon", "zoo"), 4),
    **dict.fromkeys(("glider", "spaceship", "diehard", "empty", "replicator", "logic-gates"), 7),
    "r-pentomino": 40,
    "acorn": 160,
}

LEAPING_PACE = 2  # steps a second

HOME = Area.centred(160, 120)
FRAMES = {  # the camera stays within these, and lets the gliders go
    "gosper-gun": Area(-24, -12, 90, 70),
    "r-pentomino": Area(-48, -40, 122, 96),
    "acorn": Area(-140, -135, 215, 227),
}

LABELS = {  # words, and the cell that they stand on
    "zoo": [
        ("block", -20, -17),
        ("eater", -10, -17),
        ("blinker", -20, -4),
        ("pentadecathlon", -6, -6),
        ("pulsar", 15, -17),
        ("spaceship →", 0, 18),
    ],
    "logic-gates": [
        *(("A", -26, y) for y in (-18, -6, 8)),
        *(("B", -26, y) for y in (-12, 0, 17)),
        ("A or B", 20, -17),
        ("A xor B", 20, -5),
        ("A and B", 20, 6),
    ],
}

NOTES = Notes(
    "Each cell is alive or dead, and sees only its eight neighbours. A dead cell with exactly "
    "three live neighbours is born. A live cell with two or three survives, and all others die. "
    "No cell moves and nobody is in charge, but shapes appear that blink, travel and build other "
    "shapes. With enough room, they can compute anything that a computer can. Textbooks call "
    "this a cellular automaton with rule B3/S23, the Moore neighbourhood and synchronous "
    "updating. They use an infinite plane, but the bag is on a torus (periodic boundaries).",
    ("n = live cells among the 8 neighbours", "alive next = (n = 3) or (alive now and n = 2)"),
    (
        "Pause and point at a cell to see its count and its next state. E shows them all.",
        "Draw three cells in a row, then four, then ten. Who can guess how each ends?",
        "Click the 2 under “born with”. With one more way to be born, the pattern never settles.",
        "Give the glider walls: it crashes in the corner and leaves a block.",
        (
            "Lower Synchrony to 0.5. Gliders and blinkers need all cells to change together, so a "
            "maze grows instead."
        ),
        "Give the gun a Leap of 40, and press E to see why a trillion generations cost so little.",
        "Drop a pattern file on the window, or paste RLE from LifeWiki with Ctrl+V.",
    ),
)
