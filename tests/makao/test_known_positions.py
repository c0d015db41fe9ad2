"""Positions whose answers were computed by a separate program from the text of the rules."""

import json
from pathlib import Path

import pytest

from karty.makao import Rules, State

CASES = [
    json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text().splitlines()
]
each_case = pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))


def position(case):
    return State.from_position(case["hands"], case["top"], case["stock"], Rules(**case["rules"]))


def count_lines(state, counts, depth=0):
    actions = state.legal_actions()
    counts[depth] += len(actions)
    if depth + 1 < len(counts):
        for action in actions:
            after = state.copy()
            after.apply(action)
            count_lines(after, counts, depth + 1)


@each_case
def test_perft(case):
    counts = [0] * len(case["perft"])
    count_lines(position(case), counts)
    assert counts == case["perft"]


@each_case
def test_walk(case):
    state = position(case)
    for step in case["walk"]:
        seat, choices, action = step.split()
        assert (state.seat, len(state.legal_actions())) == (int(seat), int(choices)), step
        state.apply(action)
    assert [" ".join(sorted(map(str, hand))) for hand in state.hands] == case["hands_after"]
    assert (state.out, state.is_over) == (case["out"], case["over"])
