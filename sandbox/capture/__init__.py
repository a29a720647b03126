"""Video, GIF, stills and figures."""
