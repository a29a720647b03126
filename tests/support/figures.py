"""Numbers, read back from the screen."""


def figure(words):
    return float(words.replace("−", "-").replace(",", ""))
