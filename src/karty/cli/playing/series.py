"""This module plays one game after another in the terminal, and saves each move by move."""

from collections import Counter
from pathlib import Path

from karty.cli.playing.seats import resume_command
from karty.cli.playing.terminal_game import TerminalGame, deal
from karty.cli.playing.warm_up import WarmUp
from karty.cli.screens.base import short_name
from karty.core.errors import QuitError
from karty.core.streams import GameStreams, seed_or_fresh
from karty.lab.records import Record
from karty.lab.records.journal import Journal
from karty.text.console import print_to_stderr
from karty.text.dialogue import NO, YES, Dialogue
from karty.text.shell import command
from karty.text.words import refusal


class GameSeries:
    """A `GameSeries` plays the game at `table`, and then more for as long as the people wish."""

    def __init__(self, table: TerminalGame, journal: Journal, warm_up: WarmUp) -> None:
        """Set up a series of games that begins with `table`, and is saved through `journal`.

        `warm_up` gets the searching bots ready while play begins.
        """
        self._table, self._journal, self._warm_up = table, journal, warm_up
        self._terminal, self._words = table.screen.terminal, table.screen.words
        self._wins = Counter(dict.fromkeys(table.record.players, 0))
        self._games = 0

    def play(self) -> None:
        """Play games until the people stop. However play ends, report where the game is saved."""
        try:
            self._warm_up.start(seat.spec for seat in self._table.seats)
            while self._play_game():
                self._deal_next()
        except QuitError:
            pass
        finally:
            self._warm_up.stop()
            self._save(self._table.record)  # Ctrl-C may have come between a move and its saving.
            self._report_where_saved()

    def _play_game(self) -> bool:
        """Play the current game to its end, and return whether the people want another.

        From the second game on, the tally of wins is shown too.
        """
        table = self._table
        self._show_title(table.record)
        self._save(table.record)
        table.play(
            lambda lines: self._journal.add(lines, self._report_fallback_file), self._warm_up
        )
        self._games += 1
        record = table.record
        assert record.outcome is not None
        self._wins.update(record.players[at] for at in table.screen.winners(record.outcome))
        if self._games > 1:
            wins = ", ".join(f"{short_name(name)} {count}" for name, count in self._wins.items())
            self._terminal.say(f"{self._words.say('play.tally')}: {wins}")
        return self._terminal.is_interactive and self._wants_another()

    def _show_title(self, record: Record) -> None:
        """Print the game's heading, followed by a welcome if it is the first of the series."""
        say, game = self._words.say, record.game.title
        if record.actions() or record.seed is None:
            self._terminal.rule(say("play.resumed", game=game))
        else:
            self._terminal.rule(say("play.title", game=game, seed=record.seed))
        if not self._games:
            self._terminal.say(f"{self._table.screen.welcome()}\n{say('play.welcome')}", "dim")

    def _wants_another(self) -> bool:
        """Ask the people whether to play again, and return their answer. Enter alone means no."""

        def read(answer: str) -> bool:
            if answer and answer not in YES | NO:
                raise refusal("play.refusal.yes_or_no")
            return answer in YES

        dialogue = Dialogue(self._table.screen, self._table.screen.help)
        return dialogue.ask(self._words.say("play.again"), read)

    def _deal_next(self) -> None:
        """Deal the next game, with the seats rotated so that the next player starts."""
        last, (first, *others) = self._table.record, self._table.seats
        seats = [*others, first]
        streams = GameStreams(seed_or_fresh(last.seed), last.number + 1)
        table = TerminalGame(
            deal(last.game, last.rules, seats, streams, last.rounds), seats, self._terminal
        )
        self._journal.start_next_game()
        self._table = table
        self._terminal.print()

    def _save(self, record: Record) -> None:
        """Save the game's whole record, and warn if it has to go to a fallback file."""
        self._journal.save(record, self._report_fallback_file)

    def _report_fallback_file(self, path: Path, reason: str, fallback: Path) -> None:
        """Warn that `path` could not be written, and that the game is saved in `fallback`."""
        paths = {"path": str(path), "fallback": str(fallback)}
        print_to_stderr(self._words.say("play.saved.moved", reason=reason, **paths))

    def _report_where_saved(self) -> None:
        """Print the command that resumes or replays the saved game.

        If the game could not be saved anywhere, print its whole record instead.
        """
        record, path, say = self._table.record, self._journal.path, self._words.say
        if self._journal.unsaved:
            print_to_stderr(f"{say('play.saved.failed')}\n{self._journal.unsaved}")
        elif record.outcome is None:
            line = resume_command(path, record.game, self._table.seats)
            print_to_stderr(f"{say('play.saved.unfinished')}\n  {line}")
        else:
            only = ["--only", str(record.number)] if record.number else []
            line = command("karty", "replay", str(path), *only, "--analyse")
            print_to_stderr(f"{say('play.saved.finished')}\n  {line}")
