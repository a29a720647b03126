"""Langton's ant, and the unbounded plane that it walks."""
