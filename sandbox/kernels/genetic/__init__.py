"""The genetic toolkit: select, cross and mutate a whole population at once, and keep the record."""
