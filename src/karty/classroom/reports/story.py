"""This module tells a recorded game move by move, as one student's seat saw it."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from karty.ai.judge.judge import Judge
from karty.ai.judge.scene import Scene
from karty.bots.faults import kind_name
from karty.core.match import Match
from karty.lab.event_feed import EventFeed
from karty.lab.records import Record
from karty.lab.records.stand_ins import movers_at
from karty.text.words import Words

_MOST_STEPS = 3000
"""The most steps on a page. Of a longer game the last ones are kept, since they hold any fault."""


class StoryStep(NamedTuple):
    """A `StoryStep` says what happened in one move, and shows the table after it."""

    text: str
    scene: Scene
    is_fault: bool = False

    def parts(self) -> dict[str, str]:
        """Return the content of each element of the page that changes from step to step."""
        scene = self.scene
        parts = {"text": self.text, "top": scene.top, "notes": " · ".join(scene.notes)}
        for seat, (cards, note) in enumerate(scene.seats):
            parts |= {f"cards-{seat}": " ".join(cards), f"note-{seat}": note}
        return parts


class Story(NamedTuple):
    """A `Story` holds the steps of a game, up to its end or to the student's fault."""

    steps: Sequence[StoryStep]
    is_cut: bool
    """Whether the first steps are left out."""

    @property
    def cards(self) -> list[str]:
        """Return each card that any step shows, once."""
        scenes = [step.scene for step in self.steps]
        held = {card for scene in scenes for seat in scene.seats for card in seat.cards}
        return sorted(held | {scene.top for scene in scenes if scene.top})

    @property
    def ends_in_fault(self) -> bool:
        """Return whether the story ends with a fault. Only the student's own fault ends it."""
        return self.steps[-1].is_fault

    def as_data(self) -> dict[str, object]:
        """Return what `story.js` reads. A text is stored once, and steps refer to it by index."""
        texts: dict[str, int] = {}
        steps = [
            [texts.setdefault(text, len(texts)) for text in step.parts().values()]
            for step in self.steps
        ]
        return {
            "parts": list(self.steps[0].parts()),
            "texts": list(texts),
            "steps": steps,
            "faults": [at for at, step in enumerate(self.steps) if step.is_fault],
            "opensAt": len(self.steps) - 1 if self.ends_in_fault else 0,
        }


def tell_story(record: Record, seat: int, own_fault: str, words: Words) -> Story | None:
    """Return the game as `seat` saw it, or None if the game has no judge to narrate it.

    If the seat committed a fault, the story ends there, with the sentence `own_fault`.
    """
    if record.game.judge is None:
        return None
    teller = _StoryTeller(record, seat, record.game.judge, words.under(record.rules))
    steps = deque(teller.steps(own_fault), _MOST_STEPS + 1)
    return Story(list(steps)[-_MOST_STEPS:], is_cut=len(steps) > _MOST_STEPS)


class _StoryTeller:
    """A `_StoryTeller` replays a record, and makes a step of each move that one seat could see."""

    def __init__(self, record: Record, seat: int, judge: Judge, words: Words) -> None:
        """Prepare to tell the record to the player in `seat`, in the language of `words`."""
        self._record, self._seat, self._judge, self._words = record, seat, judge, words
        self._actions = record.actions()

    def steps(self, own_fault: str) -> Iterator[StoryStep]:
        """Yield the start, each move and each fault, until the game ends or the seat fails."""
        record, words, narrator = self._record, self._words, self._judge.narrator
        feed = None
        for done, match in enumerate(record.steps()):
            feed = feed or EventFeed(match, [self._seat])
            faults = [fault for fault in record.faults if fault.step == done]
            if done and not faults and self._move_goes_on(match, done):
                continue
            news = feed.news()
            scene = narrator.scene(match.view(self._seat), words, news.history)
            movers = movers_at(record, done - 1, words)
            names = [movers.get(seat, name) for seat, name in enumerate(record.players)]
            text = narrator.narrate(news.events, words, names, self._seat)
            if not done:
                text = f"{words.say('feedback.story.start')} {text}".strip()
            if text:  # A rival's move with closed cards has no text, and must leave no trace.
                yield StoryStep(text + self._ending(done), scene)
            for fault in sorted(faults, key=lambda each: each.seat == self._seat):
                if fault.seat == self._seat:
                    yield StoryStep(f"{own_fault} {self._say_of_unit('forfeit')}", scene, True)
                    return
                blanks = {"name": record.players[fault.seat], "kind": kind_name(fault.kind, words)}
                yield StoryStep(words.say("feedback.story.rival_fault", **blanks), scene, True)

    def _move_goes_on(self, match: Match, done: int) -> bool:
        """Return whether the next action belongs to the same move, as a demand or a call does."""
        if done == len(self._actions):
            return False
        seat, action = self._actions[done]
        is_call = action not in match.legal_actions() and seat == self._actions[done - 1][0]
        return is_call or self._judge.habits.continues_move(match.view(match.seat))

    def _ending(self, done: int) -> str:
        """Return a space and a sentence on the seat's result if the game is over, or else ""."""
        if done < len(self._actions) or self._record.outcome is None:
            return ""
        return f" {self._say_of_unit('won' if self._record.outcome.scores[self._seat] else 'lost')}"

    def _say_of_unit(self, name: str) -> str:
        """Return the message of this name about a game or a round, whichever is being told."""
        return self._words.say(f"feedback.{self._record.game.unit}.{name}")
