"""What is said of a table. A remark that is a plain string goes into its run's digest."""


class Note(str):
    """How the file was understood. Its wording is no part of the run."""


class Correction(Note):
    """A note on something that format 1 misread, and so a reason why a stored run differs."""
