"""After a seat's fault, its moves are not its player's. This module names who made them."""

from karty.lab.records.record import Record
from karty.lab.records.schema import RecordedFault
from karty.text.words import Words


def movers_at(record: Record, step: int, words: Words) -> dict[int, str]:
    """Return who moves for each seat that has had a fault by the action with the index `step`.

    That is the fault's stand-in or else the referee, as in "The referee for Ala".
    """
    return {
        fault.seat: words.say(
            "play.replay.stand_in",
            stand_in=fault.stand_in or words.say("play.replay.referee"),
            name=record.players[fault.seat],
        )
        for fault in record.faults
        if fault.step <= step
    }


def ends_the_story(record: Record, fault: RecordedFault) -> bool:
    """Return whether the record was made for the seat of this fault, which then only passes."""
    return fault.seat == record.viewpoint and not fault.stand_in
