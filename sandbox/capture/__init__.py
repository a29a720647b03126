"""Stills, videos, GIFs and figures: live into the captures folder, or with no window."""
