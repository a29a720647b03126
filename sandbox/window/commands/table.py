"""The one table of commands. It serves the keyboard, the buttons, the help sheet and the docs."""

from sandbox.window.commands import captures, faces, lecture, look, parameters, places, runs, time

TABLE = (
    *time.ROWS,
    *runs.ROWS,
    *parameters.ROWS,
    *faces.ROWS,
    *places.ROWS,
    *captures.ROWS,
    *lecture.ROWS,
    *look.ROWS,
)
