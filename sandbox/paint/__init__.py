"""The Canvas that scenes draw on, and the themes."""
