"""The algorithms, in numpy alone. Each runs in a plain `for` loop."""
