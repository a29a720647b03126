"""A genetic search for an automaton's first row, and the automaton that has no structure."""
