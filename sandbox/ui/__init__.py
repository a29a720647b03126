"""The window and everything drawn in it. It knows no particular scene."""
