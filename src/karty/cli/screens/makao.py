"""This module shows Makao and its related games in the terminal."""

from collections.abc import Container
from itertools import groupby
from typing import ClassVar

from rich.text import Text

from karty.cli.screens.base import GameScreen, Hands
from karty.core.cards import Suit
from karty.core.match import Outcome
from karty.lab.event_feed import News
from karty.makao.cards.card import Card
from karty.makao.console.help import makao_help
from karty.makao.console.move_parser import numbered_hand
from karty.makao.console.narration import (
    describe_events,
    describe_pending,
    describe_seat,
    events_to_report,
    playable,
)
from karty.makao.engine.turn import DRAWN, START
from karty.makao.engine.view import View

_CARD_WIDTH = 6
"""The number of terminal columns for each card of a hand."""
_HAND_COLUMN = 39
"""The terminal column at which a replay prints a player's hand, beside the turn."""
_RED_SUITS = (Suit.HEARTS, Suit.DIAMONDS)


class MakaoScreen(GameScreen):
    """A `MakaoScreen` shows the seats, the top card and the player's hand in a game of Makao."""

    default_table = ("human", "brisk-master", "brisk-master")
    stand_ins: ClassVar = dict.fromkeys(
        ("expert", "brisk", "brisk-master", "learned", "master"), "heuristic"
    )
    has_secrets = True

    _turn_shown: int | None = None
    """The number of the turn for which the table was last printed."""

    def welcome(self) -> str:
        """Return the line that says how to type a move, which is shown before the first game."""
        return self.words.say("makao.table.welcome")

    def help(self) -> str:
        """Return the help text for a person who plays Makao under these rules."""
        return makao_help(self.rules, self.words)

    def show(self, view: View) -> None:
        """Show the table and the person's hand. Within one turn, print again only what changed."""
        is_in_sight = view.turns == self._turn_shown
        if is_in_sight and view.draws and view.phase in (START, DRAWN):
            self._show_hand(view)  # Only the hand has changed, and with it the cards' numbers.
            return
        if is_in_sight and view.phase is not START:
            return
        self._turn_shown = view.turns
        self.terminal.rule()
        self._show_seats(view, hands={})
        self.terminal.print()
        self._show_top(view)
        self.terminal.print()
        self._show_hand(view)

    def narrate(self, news: News) -> None:
        """Print the new events seat by seat, with a pause before those of each other player."""
        for seat, run in groupby(events_to_report(news.events), key=lambda event: event.seat):
            if seat not in (None, self.you):
                self.terminal.pause()
            self.terminal.say(describe_events(run, self.words, self.names, self.you))

    def show_table(self, view: View, hands: Hands, seen_by: Container[int]) -> None:
        """Print the seats, with the hands of those in `seen_by`, and then the top card."""
        self._show_seats(view, self._visible_hands(hands, seen_by))
        self._show_top(view)

    def show_turn(self, number: int, news: News, hand: str | None) -> None:
        """Print one turn of a replay, with `hand` beside it or, if that does not fit, below it."""
        narration = describe_events(events_to_report(news.events), self.words, self.names, self.you)
        line, held = f"{number or '':>4}  {narration}", hand or ""
        if len(line) < _HAND_COLUMN and _HAND_COLUMN + len(held) <= self.terminal.width:
            self.terminal.print(self.terminal.styled(line.ljust(_HAND_COLUMN) + held))
            return
        self.terminal.say(f"{number or '':>4}\t{narration}")
        if held:
            self.terminal.say(f"{'':{_HAND_COLUMN - 2}}\t{held}")

    def show_standings(self, hands: Hands, outcome: Outcome, seen_by: Container[int]) -> None:
        """Print the players in finishing order, each with the cards left or just their number."""
        shown, sizes = self._visible_hands(hands, seen_by), list(map(len, hands))
        self.terminal.columns(
            (
                self.label(seat, f"{outcome.places[seat]}. "),
                shown.get(seat, self.words.say("common.cards", count=sizes[seat])),
            )
            for seat in sorted(range(len(sizes)), key=outcome.places.__getitem__)
        )

    def winners(self, outcome: Outcome) -> list[int]:
        """Return the seats that scored in this game of Makao."""
        return [seat for seat, score in enumerate(outcome.scores) if score]

    def _visible_hands(self, hands: Hands, seen_by: Container[int]) -> dict[int, str]:
        """Return the sorted hand of each seat in `seen_by` as text, keyed by seat."""
        seen = [seat for seat in range(len(hands)) if seat in seen_by]
        return {seat: self.words.cards(sorted(hands[seat])) for seat in seen}

    def _show_seats(self, view: View, hands: dict[int, str]) -> None:
        """Print a line for each seat with its status, and with its cards if they are in `hands`.

        An arrow marks the seat whose turn it is, and an opponent with one card left is highlighted.
        """
        rows = []
        for seat in range(len(view.hand_sizes)):
            notes = describe_seat(view, seat, self.words)
            label = self.label(seat, "> " if seat == view.turn else "  ")
            if view.hand_sizes[seat] == 1 and seat != view.seat:
                label.stylize("bold yellow")
            rows.append((label, f"{notes}: {hands[seat]}" if hands.get(seat) else notes))
        self.terminal.columns(rows)

    def _show_top(self, view: View) -> None:
        """Print the top card, the stock's size, and any penalty, demand or reversal in force."""
        say = self.words.say
        stock = self.terminal.styled(f"   {say('makao.table.stock', count=view.stock_size)}", "dim")
        self.terminal.print(
            f"  {say('makao.table.top')}: ", self._highlighted_card(view.top, " {} "), stock
        )
        for line in describe_pending(view, self.words):
            self.terminal.print("  ", self.terminal.styled(line, "bold yellow"))

    def _show_hand(self, view: View) -> None:
        """Print the person's cards with their numbers below, and highlight the playable ones."""
        fitting, hand = playable(view), list(enumerate(numbered_hand(view), 1))
        per_row = (self.terminal.width - 1) // _CARD_WIDTH
        for start in range(0, len(hand), per_row):
            cards, numbers = Text(" "), Text(" ")
            for number, card in hand[start : start + per_row]:
                fits = card in fitting
                shown = self._highlighted_card(card, "[{}]") if fits else self._plain_card(card)
                shown.pad_left(_CARD_WIDTH - shown.cell_len)
                cards += shown
                numbers.append(f"{number:>{_CARD_WIDTH - 2}}  ", "bold" if fits else "dim")
            self.terminal.print(cards)
            self.terminal.print(numbers)

    def _highlighted_card(self, card: Card, frame: str) -> Text:
        """Return the card as bold text on white, inside a `frame` such as "[{}]"."""
        ink = "red3" if card.suit in _RED_SUITS else "grey0"
        return Text.assemble((frame.format(self.words.card(card)), f"bold {ink} on bright_white"))

    def _plain_card(self, card: Card) -> Text:
        """Return the card as text without highlighting, in red if its suit is red."""
        return Text.assemble(
            (f" {self.words.card(card)} ", "red" if card.suit in _RED_SUITS else "")
        )


SCREEN = MakaoScreen
