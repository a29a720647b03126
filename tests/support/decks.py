"""PDF decks, made to order. Each page is 800 by 450 points."""

from pathlib import Path

DECKS = Path(__file__).parents[1] / "decks"  # in these, SECRET and magenta are private
PICTURE = 100, 50, 700, 380  # a link's left, bottom, right and top
WORD = 100, 50, 200, 70


def _link(address, rectangle):
    sides = " ".join(map(str, rectangle))
    return f"<</Subtype/Link/Rect[{sides}]/A<</S/URI/URI<{address.encode().hex()}> >> >>"


def write_deck(path, pages, page_extras="", trailer_extras="", drawing=""):
    """Each page is a heading, followed by any links as (address, rectangle)."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    kids = []
    for heading, *links in pages:
        text = f"BT /F 32 Tf 40 400 Td ({heading}) Tj ET {drawing}"
        objects.append(f"<</Length {len(text)}>>\nstream\n{text}\nendstream")
        annotations = "".join(_link(*link) for link in links)
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 800 450]/Contents {len(objects)} 0 R"
            f"/Resources<</Font<</F 3 0 R>>>>/Annots[{annotations}]{page_extras}>>"
        )
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Kids[{' '.join(kids)}]/Count {len(kids)}>>"
    text = "%PDF-1.4\n"
    offsets = []
    for number, body in enumerate(objects, 1):
        offsets.append(len(text))
        text += f"{number} 0 obj\n{body}\nendobj\n"
    table = "".join(f"{offset:010} 00000 n \n" for offset in offsets)
    size = len(objects) + 1
    text += (
        f"xref\n0 {size}\n0000000000 65535 f \n{table}"
        f"trailer\n<</Size {size}/Root 1 0 R{trailer_extras}>>\nstartxref\n{len(text)}\n%%EOF\n"
    )
    path.write_bytes(text.encode("ascii"))
    return path
