"""The examples in a page of the docs."""

import re


def blocks(page):
    """The language, the file name if it has one, and the text of each."""
    return re.findall(r"^```(\w+) ?(.*)\n((?s:.*?))^```", page.read_text("utf-8"), re.MULTILINE)
