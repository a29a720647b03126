"""What a Page draws on: pixels or vectors. With the window, only these know pygame."""
