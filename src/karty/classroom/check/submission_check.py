"""This module tries out one submission, to find its problems before it is handed in."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from karty.bots.faults import Fault
from karty.bots.seats import LocalSeat, Seat, SeatSettings, Timing, seat_for
from karty.bots.specs import FilePlayer, read_player
from karty.classroom.check.mistakes import CodeMistake, find_mistakes
from karty.classroom.check.own_classes import has_own_classes
from karty.classroom.contest import Contest
from karty.classroom.intake.choice import short_list
from karty.classroom.intake.entrant import Entrant
from karty.classroom.intake.files import files_in
from karty.classroom.intake.notebooks import sources_to_search
from karty.classroom.phrases import borrowing_text
from karty.classroom.play.batch import load_fault
from karty.classroom.play.referee import PlayedGame, play_again, play_game
from karty.core.advice import names_flags
from karty.core.errors import InputError
from karty.core.translatable import Parameter
from karty.lab.workers.blocks import GAMES_PER_SEAT
from karty.text.numbers import duration
from karty.text.shell import command
from karty.text.translation import say, translatable
from karty.text.words import Words

_USUAL_TABLE_SIZES = (2, 3, 4)
_MOST_SECONDS = 20.0
"""The time after which a slow strategy is given no further game."""
_GAMES_REPEATED = 30
_RIVAL = "random"
_IDLING = ("pass", "stand")
"""The actions that decline to act."""
_CHOICES_THAT_SHOW_IDLING = 10


class SubmissionCheck:
    """A `SubmissionCheck` tests one entrant, and collects its faults, mistakes and warnings.

    It plays `contest.games_each` games against random rivals, in every seat of each table size.
    """

    def __init__(
        self,
        entrant: Entrant,
        contest: Contest,
        sizes: Sequence[int],
        terms: SeatSettings,
        given: str,
        words: Words,
    ) -> None:
        """Set up a trial of one student's work against random rivals, or refuse a built-in.

        `sizes` lists the numbers of players to try it with, and `terms` holds the game, limits and
        sandbox for the seats. `given` is what the user named to be checked. The warnings are in
        the language of `words`.
        """
        if not entrant.is_student:
            raise InputError(translatable("check.built_in", name=entrant.name))
        self.entrant, self.words = entrant, words
        self.faults: list[tuple[PlayedGame | None, Fault]] = []
        self.mistakes: list[CodeMistake] = []
        self.warnings: list[str] = []
        self.contest, self._terms, self._given = contest, terms, given
        self._tables = [replace(contest, table_size=size) for size in sizes]
        rival = read_player(contest.game, _RIVAL)
        self._rivals = [LocalSeat(rival, terms) for _ in range(max(sizes) - 1)]
        self.games: list[PlayedGame] = []
        self.timing = Timing()
        self.is_idle = self._is_cancelled = False

    def run(self) -> None:
        """Read the entrant's code, play the trial games, and keep what is found."""
        if self.entrant.problem:
            self.faults.append((None, self.entrant.problem))
        else:
            self._read_code()
            self._play_trial_games()
        if not self.games:
            self._look_for_own_classes()
            return
        self._look_for_idling()
        if not self.faults:
            self._try_repeating()

    def cancel(self) -> None:
        """Make `run`, which is in another thread, stop after the current game."""
        self._is_cancelled = True

    @property
    def is_ready(self) -> bool:
        """Return whether the work is ready to hand in: no fault or mistake has been found."""
        return not (self.faults or self.mistakes)

    def first_faults(self) -> list[tuple[PlayedGame | None, Fault]]:
        """Return the first fault of each distinct cause, with the game in which it happened."""
        causes: dict[tuple[str, str], tuple[PlayedGame | None, Fault]] = {}
        for played, fault in self.faults:
            causes.setdefault(fault.cause, (played, fault))
        return list(causes.values())

    def position(self, played: PlayedGame, fault: Fault) -> str:
        """Return the position in which the entrant committed this fault, in words."""
        contest = self._table(played.number)
        view = play_again(contest, played, fault.step).view(played.entrants.index(0))
        judge = contest.game.judge
        return judge.describe(view, self.words) if judge else fault.position

    def _warn(self, code: str, **params: Parameter) -> None:
        """Add the message `check.<code>` to the warnings."""
        self.warnings.append(say(self.words, f"check.{code}", **params))

    def _read_code(self) -> None:
        """Look for mistakes in the source, and warn of a `karty.py` or of other needed files."""
        spec, origin = self.entrant.spec, Path(self.entrant.origin)
        if not isinstance(spec, FilePlayer):
            return
        sources = spec.modules | sources_to_search(Path(spec.path).name, spec.source)
        self.mistakes = find_mistakes(sources, self.contest.game.strategy_class)
        if self.entrant.doubt:
            self.mistakes.append(CodeMistake(spec.path, 0, self.entrant.doubt))
        folders = (Path(self.entrant.snapshot, spec.path).parent, origin.parent)
        if any((folder / "karty.py").is_file() for folder in folders[: 1 + origin.is_file()]):
            self._warn("warning.own_karty")
        beside = [each.name for each in files_in(Path(self.entrant.snapshot))]
        if origin.name in beside and (needed := [each for each in beside if each != origin.name]):
            self._warn("warning.needs", names=short_list(needed))

    def _look_for_own_classes(self) -> None:
        """Point to `karty verify` if the work defines a game's classes rather than a strategy."""
        entrant, game = self.entrant, self.contest.game
        if entrant.snapshot and has_own_classes(Path(entrant.snapshot), game.strategy_class):
            line = command("karty", "verify", game.name, self._given)
            if not names_flags():
                line = f"karty.verify({game.name!r}, {str(self._given)!r})"
            self._warn("warning.own_classes", command=line)

    def _play_trial_games(self) -> None:
        """Play the trial games, and keep their faults.

        It also warns of slow moves, and of moves that the strategy left to a built-in player.
        """
        limits = self.contest.limits
        with closing(self._new_seat()) as seat:
            if fault := load_fault(seat, self.contest):
                self.faults.append((None, fault))
                return
            for played in self._play(seat, range(self.contest.games_each), _MOST_SECONDS):
                self.games.append(played)
                self.faults += [(played, fault) for fault in played.faults.values()]
                if len(self.faults) >= limits.faults:
                    break
        if borrowed := self.timing.borrowed:
            self._warn("warning.borrowed", borrowing=borrowing_text(borrowed, self.words))
        if limits.move_seconds / 2 < self.timing.slowest < limits.move_seconds:
            self._warn("warning.slow", slowest=duration(self.timing.slowest, self.words))

    def _look_for_idling(self) -> None:
        """Warn if the strategy passed or stood every time that it had a choice.

        Playing a card that was just drawn does not count, since that happens by default.
        """
        idled = []
        for played in self.games:
            match, words = self._table(played.number).deal(played.deal), played.moves.split()
            for seat, action in zip(map(int, words[::2]), words[1::2], strict=True):
                legal = match.legal_actions()
                is_choice = action in legal and len(legal) > 1 and legal[-1] in _IDLING
                if is_choice and not played.entrants[seat] and not played.faults:
                    if action != legal[-1]:
                        return
                    idled.append(action)
                match.apply(action, seat)
        if len(idled) >= _CHOICES_THAT_SHOW_IDLING:
            self.is_idle = True
            self._warn(f"warning.always_{idled[0]}", count=len(idled))

    def _try_repeating(self) -> None:
        """Replay the first games, in order and in reverse, and warn if any goes differently."""
        numbers = range(min(len(self.games), _GAMES_REPEATED))
        unit = self.contest.game.unit
        if self._differs(numbers):
            self._warn(f"{unit}.unrepeatable")
        elif self._differs(numbers[::-1]):
            self._warn(f"{unit}.remembers")

    def _differs(self, numbers: range) -> bool:
        """Replay these games in a new seat, and return whether any has different moves."""
        with closing(self._new_seat()) as seat:
            again = self._play(seat, numbers, _MOST_SECONDS / 4)
            return any(played.moves != self.games[played.number].moves for played in again)

    def _new_seat(self) -> Seat:
        """Return a fresh seat for the entrant, whose moves count towards this check's timing."""
        assert self.entrant.spec is not None
        seat = seat_for(self.entrant.spec, self._terms, self.entrant.snapshot)
        seat.timing = self.timing
        return seat

    def _table(self, number: int) -> Contest:
        """Return the contest for this trial game. The games cycle through the table sizes."""
        return self._tables[number % len(self._tables)]

    def _play(self, seat: Seat, numbers: range, seconds: float) -> Iterator[PlayedGame]:
        """Play and yield the games with these numbers, until `seconds` pass or it is cancelled."""
        deadline = perf_counter() + seconds
        for number in numbers:
            lap, contest = number // len(self._tables), self._table(number)
            size = contest.table_size
            order = tuple((place - lap) % size for place in range(size))
            seats = [self._rivals[each - 1] if each else seat for each in order]
            yield play_game(contest, number, order, seats)
            if (number + 1) % (GAMES_PER_SEAT * self.contest.table_size) == 0:
                seat.end_block()
            if perf_counter() > deadline or self._is_cancelled:
                return


def usual_table_sizes(contest: Contest) -> list[int]:
    """Return the table sizes from 2 to 4 that the contest's rules allow."""
    sizes = []
    for size in _USUAL_TABLE_SIZES:
        with suppress(InputError):
            contest.game.check_table(contest.rules, size)
            sizes.append(size)
    return sizes
