"""The only home of the display: the loop, input and the table of commands."""
