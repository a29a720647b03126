"""The site: the same scenes in a browser, and the folder of static files that carries them."""
