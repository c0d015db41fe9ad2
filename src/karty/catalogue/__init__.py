"""This package lists every game that karty offers. A new game needs a package and one line here."""

from collections.abc import Iterable, Iterator, Mapping

from karty.catalogue.definition import GameDefinition
from karty.catalogue.makao import Makao
from karty.catalogue.twentyone import TwentyOne
from karty.core.errors import InputError, quoted, unknown_name_error
from karty.core.options import HouseRules, value_text
from karty.makao.rules import CRAZY_EIGHTS, MAU_MAU, PRSI
from karty.twentyone.rules import BLACKJACK, OCZKO

GAMES: tuple[GameDefinition, ...] = (
    Makao(),
    TwentyOne("oczko", OCZKO),
    TwentyOne("blackjack", BLACKJACK),
    Makao("crazy-eights", CRAZY_EIGHTS),
    Makao("mau-mau", MAU_MAU, seats=range(2, 5)),
    Makao("prsi", PRSI, seats=range(2, 6)),
)


def game_named(name: str) -> GameDefinition:
    """Return the game with this name, ignoring case. An unknown name raises `InputError`."""
    by_name = {game.name: game for game in GAMES}
    if game := by_name.get(str(name).strip().lower()):
        return game
    raise unknown_name_error("game", name, by_name)


def rules_for(game: GameDefinition, rules: object, saved: Mapping[str, object] = {}) -> HouseRules:
    """Return the game's rules from what a user gave as `rules`, on top of a file's `saved` options.

    That may be the game's own `Rules`, a mapping of the options to change, or None for the
    defaults. An option of the mapping that would not take effect raises `InputError`.
    """
    if isinstance(rules, type(game.rules)):
        return rules
    if not (rules is None or isinstance(rules, Mapping)):
        raise InputError(
            f"The rules of {game.name} must be a karty.{game.area}.Rules or a dict, "
            f"not {quoted(rules)}."
        )
    chosen = game.rules.read_options((rules or {}).items())
    changed = game.rules.changed({**saved, **chosen})
    # A result's JSON lists every option, whether or not anybody chose it.
    if len(chosen) < len(changed.options()):
        for problem in overridden_options(game, changed, chosen):
            raise InputError(problem)
    return changed


def overridden_options(
    game: GameDefinition, rules: HouseRules, names: Iterable[str]
) -> Iterator[str]:
    """Yield a sentence for each of the named options that the other rules override."""
    for name in names:
        if reason := game.why_overridden(rules, name):
            yield f"{name}={value_text(getattr(rules, name))} has no effect, since {reason}."
