"""What the keys and buttons do, in a file for each subject. `table.py` gathers them."""
