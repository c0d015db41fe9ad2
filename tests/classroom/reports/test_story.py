"""These tests check the game that a feedback page tells, against the engine."""

import json
from dataclasses import replace

import pytest

from karty.ai.judge.scene import FACE_DOWN
from karty.catalogue import GAMES, game_named
from karty.classroom.reports.story import tell_story
from karty.core.streams import Stream
from karty.lab.records import Record, RecordedFault
from karty.text.words import Words
from tests.lab.records.games import recorded


def story_of(record, seat):
    named = replace(record, players=tuple("ABC"[: len(record.players)]))
    return tell_story(named, seat, "It crashed.", Words(symbols=False))


def cards_of(hand):
    return sorted(map(str, hand))


@pytest.mark.parametrize("game", [game.name for game in GAMES])
def test_each_step_shows_the_hand_that_its_own_sentence_leaves(game):
    record = recorded(game, seats=3)
    steps, held = story_of(record, 1).steps, None
    for step in steps:
        hand = set(step.scene.seats[1].cards)
        for card in hand ^ (hand if held is None else held):
            assert card in step.text
            assert "You " in step.text
        held = hand
    assert sorted(held) == cards_of(record.resume().hands[1])
    assert ("did not" in steps[-1].text) == (record.outcome.scores[1] == 0)


def test_a_rivals_hand_is_face_down_at_makao():
    record = recorded(seats=3, jokers=2)
    steps = story_of(record, 1).steps
    shown = {card for step in steps for at in (0, 2) for card in step.scene.seats[at].cards}
    assert shown == {FACE_DOWN}
    assert [len(each.cards) for each in steps[-1].scene.seats] == list(
        map(len, record.resume().hands)
    )


def test_closed_cards_leave_no_trace_until_they_are_shown():
    game = game_named("blackjack")
    match = game.start(game.rules, 3, Stream(1))
    for action in ["take", "take", "stand", "take", "stand", "take", "stand"]:
        match.apply(action)
    record = Record.of(game, game.rules, "ABC", match)
    *steps, end = story_of(record, 1).steps
    hands = record.resume().hands
    assert len(hands[0]) > 1
    assert [step.text for step in steps if "A " in step.text] == ["A is done."]
    assert not any(step.scene.seats[at].cards for step in steps for at in (0, 2))
    assert [sorted(each.cards) for each in end.scene.seats] == list(map(cards_of, hands))


@pytest.mark.parametrize(("game", "step"), [("makao", 0), ("makao", 7), ("oczko", 1)])
def test_the_story_ends_at_the_students_fault(game, step):
    seat = recorded(game).actions()[step][0]
    record = recorded(game, faults=[RecordedFault(seat, "crash", step)])
    *earlier, last = story_of(record, seat).steps
    match = next(each for done, each in enumerate(record.steps()) if done == step)
    assert (last.is_fault, any(each.is_fault for each in earlier)) == (True, False)
    assert last.text.startswith("It crashed.")
    assert sorted(last.scene.seats[seat].cards) == cards_of(match.hands[seat])


def test_a_rivals_fault_is_marked_and_later_moves_are_the_referees():
    steps = story_of(recorded(faults=[RecordedFault(0, "timeout", 0)]), 1).steps
    assert [step.is_fault for step in steps[:3]] == [False, True, False]
    assert steps[1].text.startswith("A commits a fault (timeout)")
    assert steps[2].text.startswith("The referee for A ")
    assert not any(step.text.startswith("A ") for step in steps[2:])


def test_a_game_of_a_thousand_turns_stays_small():
    record = recorded(seats=3, hand_size=15, decks=2)
    match = record.game.start(record.rules, 3, Stream(1))
    while not match.is_over:
        # A seat that plays only from a large hand never goes out, and its hand keeps changing.
        legal = match.legal_actions()
        match.apply(legal[0] if len(match.hands[match.seat]) > 20 else legal[-1])
    story = story_of(Record.of(record.game, record.rules, "ABC", match), 0)
    assert (match.outcome().turns, story.is_cut) == (1000, False)
    assert len(json.dumps(story.as_data(), separators=(",", ":"))) < 100_000
