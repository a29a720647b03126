"""The one table of commands. It serves the keyboard, the buttons, the help sheet and the docs."""

from sandbox.window.commands import (
    appearance,
    captures,
    displays,
    editing,
    lecture,
    navigation,
    opening,
    parameters,
    publishing,
    runs,
    time,
    views,
)

GROUPS = {
    "Time": time.ROWS,
    "The run": (*runs.ROWS, *parameters.ROWS),
    "Opening and switching": (*opening.ROWS, *navigation.ROWS),
    "Looking closer": views.ROWS,
    "Lectures": lecture.ROWS,
    "Preparing a lecture": editing.ROWS,
    "Publishing": publishing.ROWS,
    "Captures": captures.ROWS,
    "Displays and pointing": (*displays.ROWS, *appearance.ROWS),
}
TABLE = tuple(row._replace(group=group) for group, rows in GROUPS.items() for row in rows)
