"""Lays a Frame out on a page, and says what each place does when it is clicked."""
