"""A program's behaviour as a short list of rules, of which the first that applies wins.

Only the program's move for each reading of the sensors is used. A beam search looks for tests
that each cover as many of the remaining readings as possible. These are Rivest's decision lists.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from sandbox.core.arrays import Bools, Ints
from sandbox.kernels.robot.masks import decisions
from sandbox.kernels.robot.programs import SENSORS, Program
from sandbox.kernels.robot.rooms import Room

BEAM = 20
READING = 4  # one more reading is worth this many words of a rule
Fact = tuple[int, bool]  # a sensor, and what it reads
Test = tuple[tuple[Fact, ...], ...]  # true if some fact of every group is true
FACTS = [(sensor, reads) for reads in (True, False) for sensor in range(len(SENSORS))]


class Rule(NamedTuple):
    test: Test  # the last rule's is empty, so it always applies
    outcome: int

    def applies(self, walls: Sequence[bool]) -> bool:
        return all(any(walls[sensor] == reads for sensor, reads in group) for group in self.test)


@lru_cache(32)
def as_rules(program: Program, room: Room) -> list[Rule]:
    """Rules that choose as the program does in every cell of this room."""
    wanted = decisions([program], room)[0]
    beam = [(list[Rule](), np.ones(len(wanted), bool))]
    while np.ptp(wanted[beam[0][1]]):
        longer = [
            ([*rules, rule], left)
            for rules, unsettled in beam
            for rule, left in _next_rules(room, wanted, unsettled)
        ]
        longer.sort(key=lambda option: (len(set(wanted[option[1]])) > 1, _cost(*option)))
        beam = longer[:BEAM]
    rules, left = beam[0]
    return [*rules, Rule((), int(wanted[left][0]))]


def _cost(rules: list[Rule], unsettled: Bools) -> int:
    return sum(_length(rule.test) for rule in rules) + READING * int(unsettled.sum())


def _length(test: Test) -> int:
    """Two words for a fact, with its "and" or "or", and a third for a "not"."""
    return sum(3 - reads for group in test for _, reads in group)


def _next_rules(room: Room, wanted: Ints, unsettled: Bools) -> list[tuple[Rule, Bools]]:
    """For each outcome, short tests that are true of many of its readings, and of no others."""
    tests, lengths, holds = _tests(room)
    covered, options = holds[:, unsettled].sum(axis=1), []
    for outcome in np.unique(wanted[unsettled]).tolist():
        sound = np.flatnonzero(
            ~holds[:, unsettled & (wanted != outcome)].any(axis=1) & (covered > 0)
        )
        for test in sound[np.argsort((lengths - READING * covered)[sound], kind="stable")[:2]]:
            options.append((Rule(tests[test], outcome), unsettled & ~holds[test]))
    return options


@lru_cache(8)
def _tests(room: Room) -> tuple[list[Test], Ints, Bools]:
    """Tests of up to three facts, their lengths, and the readings for which each holds.
    A test of all eight sensors picks out any reading that nothing shorter will."""
    pairs, triples = (list(combinations(FACTS, size)) for size in (2, 3))
    tests: list[Test] = [((fact,),) for fact in FACTS]
    tests += [((a,), (b,)) for a, b in pairs] + [(pair,) for pair in pairs]
    tests += [(pair, (fact,)) for pair in pairs for fact in FACTS]
    tests += [((a,), (b,), (c,)) for a, b, c in triples]
    tests += [tuple((fact,) for fact in enumerate(walls)) for walls in room.patterns.tolist()]
    truths = {(sensor, reads): room.patterns[:, sensor] == reads for sensor, reads in FACTS}
    masks = {fact: int.from_bytes(truth.tobytes()) for fact, truth in truths.items()}
    shortest: dict[int, Test] = {}
    for test in sorted(tests, key=_length):
        mask = -1
        for group in test:
            mask &= masks[group[0]] | masks[group[-1]]
        shortest.setdefault(mask, test)
    rows = b"".join(mask.to_bytes(len(room.patterns)) for mask in shortest)
    tests = list(shortest.values())
    holds = np.frombuffer(rows, bool).reshape(len(shortest), -1)
    return tests, np.array([_length(test) for test in tests]), holds
