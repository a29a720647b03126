"""Wedding: seat friends together and foes apart.

Gene i is the guest in seat i. Friends at one table score 1, and foes cost 3.
"""

import numpy as np

from sandbox import permutation

NAMES = "Ada Ben Cy Di Eli Fay Gus Hal Ivy Jo Kit Lou Max Nia Oz Pia Raj Sam Tia Uma"
GUESTS = NAMES.split()
SEATS = 5  # at each table
FRIENDS = """Ada-Ben Ben-Cy Cy-Di Di-Eli Ada-Eli Fay-Gus Gus-Hal Hal-Ivy Ivy-Jo Fay-Jo
Kit-Lou Lou-Max Max-Nia Nia-Oz Kit-Oz Pia-Raj Raj-Sam Sam-Tia Tia-Uma Pia-Uma Ada-Kit Jo-Sam"""
FOES = "Ada-Fay Ben-Max Cy-Raj Gus-Lou Hal-Uma Nia-Tia Di-Oz"

genome = permutation(len(GUESTS))
goal = 20


def pairs(text):
    return np.array([[GUESTS.index(name) for name in pair.split("-")] for pair in text.split()])


friends = pairs(FRIENDS)
foes = pairs(FOES)


def together(couples, seating):
    """Those of the couples who share a table."""
    table = np.argsort(seating) // SEATS
    return couples[table[couples[:, 0]] == table[couples[:, 1]]]


def fitness(seating):
    return len(together(friends, seating)) - 3 * len(together(foes, seating))


def draw(canvas, seating):
    room = canvas.world((-2, -2, 6, 6))
    table, seat = np.divmod(np.argsort(seating), SEATS)
    centres = 4 * np.column_stack([table % 2, table // 2])
    angles = 2 * np.pi * seat / SEATS
    outwards = np.column_stack([np.sin(angles), np.cos(angles)])
    places = centres + outwards
    room.marks(np.unique(centres, axis=0), "rule", size=2 / room.point[0])
    room.lines(places[together(friends, seating)], "green", 5)
    room.lines(places[together(foes, seating)], "red", 5)
    room.marks(places, "ink")
    for name, place in zip(GUESTS, centres + 1.5 * outwards, strict=True):
        room.text(name, place)
