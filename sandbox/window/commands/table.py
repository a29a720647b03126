"""The one table of commands. It serves the keyboard, the buttons, the help sheet and the docs."""

from sandbox.window.commands import (
    captures,
    faces,
    hall,
    lecture,
    look,
    parameters,
    places,
    runs,
    time,
)

GROUPS = {
    "Time": time.ROWS,
    "The run": (*runs.ROWS, *parameters.ROWS),
    "Getting about": places.ROWS,
    "Looking closer": faces.ROWS,
    "Lectures": lecture.ROWS,
    "Captures": captures.ROWS,
    "In the hall": (*hall.ROWS, *look.ROWS),
}
TABLE = tuple(row._replace(group=group) for group, rows in GROUPS.items() for row in rows)
