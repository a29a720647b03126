"""The Canvas, carried out on a pygame surface."""
