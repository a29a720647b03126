"""The themes: what each colour role looks like. Accents are Okabe and Ito's."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial

from sandbox.core.canvas import Colour, Role

RGB = tuple[int, int, int]
LEGIBLE = 4.5  # the contrast ratio that WCAG asks of text


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    roles: Mapping[Role, int]

    def rgb(self, colour: Colour) -> RGB:
        return _rgb(self, colour)

    def ink(self, colour: Colour, on: Colour | None) -> RGB:
        """A colour for text that can be read `on` another. The default is the colour of the bag."""
        return _ink(self, colour, on or "bag")


@lru_cache(4096)
def _rgb(theme: Theme, colour: Colour) -> RGB:
    if isinstance(colour, str):
        # A user's file may give a colour of its own, as #rrggbb.
        packed = int(colour[1:], 16) if colour[0] == "#" else theme.roles[colour]
        return packed >> 16, packed >> 8 & 255, packed & 255
    return mix(theme.rgb(colour.colour), theme.rgb(colour.over), colour.share)


@lru_cache(4096)
def _ink(theme: Theme, colour: Colour, on: Colour) -> RGB:
    background = theme.rgb(on)
    if colour == "ink":
        return legible(
            max(theme.rgb("ink"), theme.rgb("card"), key=partial(contrast, background)), background
        )
    return legible(theme.rgb(colour), background)


def mix(colour: RGB, over: RGB, share: float) -> RGB:
    share = min(1.0, max(0.0, share))
    red, green, blue = (round(b + (a - b) * share) for a, b in zip(colour, over, strict=True))
    return red, green, blue


def contrast(first: RGB, second: RGB) -> float:
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def legible(colour: RGB, background: RGB) -> RGB:
    """The colour, moved toward black or white no further than it takes to be read."""
    extreme = max([(0, 0, 0), (255, 255, 255)], key=lambda end: contrast(end, background))
    shades = (mix(extreme, colour, share / 25) for share in range(26))
    return next((shade for shade in shades if contrast(shade, background) >= LEGIBLE), extreme)


def _luminance(colour: RGB) -> float:
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])


_ROLES: dict[Role, tuple[int, int]] = {
    "paper": (0xFAF7F0, 0x16181D),
    "card": (0xFFFFFF, 0x22252C),
    "ink": (0x21242A, 0xF1EEE7),
    "muted": (0x5E636B, 0xA9AEB7),
    "ghost": (0xBFBDB9, 0x5A5F69),
    "rule": (0xDED8CC, 0x3A3E47),
    "kraft": (0xB4783C, 0xC48A4E),
    "bag": (0xF0DEC2, 0x3B2F22),
    "blue": (0x0072B2, 0x3D9FE0),
    "orange": (0xE69F00, 0xE69F00),
    "green": (0x008A64, 0x1FBF92),
    "red": (0xD55E00, 0xF0762B),
    "purple": (0xBB6596, 0xD98BB7),
    "sky": (0x56B4E9, 0x9AD6F7),
    "yellow": (0xF0E442, 0xF0E442),
}
THEMES = {
    name: Theme(name, {role: pair[side] for role, pair in _ROLES.items()})
    for side, name in enumerate(["light", "dark"])
}
THEMES["print"] = Theme("print", {**THEMES["light"].roles, "paper": 0xFFFFFF, "rule": 0xD4D4D4})
