"""Plays runs and lectures, and hands out Frames. It knows no window and no pygame."""
