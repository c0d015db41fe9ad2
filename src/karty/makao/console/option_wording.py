"""This module says in words what each house rule means at the value that is in force.

The web form, its summary and the explanation of the game all use these sentences.
"""

from karty.core.cards import Rank
from karty.core.options import Option, value_text
from karty.makao.cards.pack import pack_for
from karty.makao.console.card_wording import CardWording
from karty.makao.functions import read_entries
from karty.makao.overriding import CARDS_OF_OPTION, cards_adjusted_by, has_a_say
from karty.makao.rules import SEATS, Rules
from karty.text.sections import OptionInForce
from karty.text.words import Words, capitalised, notation

_SHOWN_FIRST = ("functions", "hand_size", "hand_size_for_two", "decks", "one_deck_seats")
_SIDE_EFFECTS = {
    "spade_king": ("penalty_back", ("back", "back-resume")),
    "queen": ("queen_demanded", ("wild", "plain")),
}
"""What an option still decides when its own cards ignore it: its label then, and its choices."""


def options_in_force(rules: Rules, words: Words) -> list[OptionInForce]:
    """Return the options that affect a game under these rules, with related ones side by side."""
    wording = OptionWording(rules, words.under(rules))
    names = dict.fromkeys([*_SHOWN_FIRST, *rules.as_dict()])
    return [wording.in_force(rules.option(name)) for name in names if has_a_say(rules, name)]


class OptionWording:
    """An `OptionWording` puts the options of one set of rules into words."""

    def __init__(self, rules: Rules, words: Words) -> None:
        """Prepare to describe these rules in the language of `words`."""
        self._rules, self._words, self._cards = rules, words, CardWording(rules, words)

    def in_force(self, option: Option) -> OptionInForce:
        """Return an option with the label, value and choices that are true of these rules."""
        rules, words, name = self._rules, self._words, option.name
        label, value, text, bounds = name, getattr(rules, name), self.text(name), option.bounds
        choices = {each: words.value("makao", option, each) for each in option.choices}
        if name == "hand_size" and rules.hand_size_for_two:
            label = "hand_size_for_more"
        elif name == "hand_size_for_two":
            value, bounds = rules.hand_size_for(2), rules.option("hand_size").bounds
        elif name == "answer" and not self._has_battle_king:
            value = self._answer
            del choices["by-kind"]
        elif name in _SIDE_EFFECTS and not cards_adjusted_by(rules, name):
            label, values = _SIDE_EFFECTS[name]
            choices = {each: words.say(f"makao.value.{label}.{each}") for each in values}
            value = value if value in values else values[0]
        return OptionInForce(name, words.label("makao", label), value, text, choices, bounds)

    def text(self, name: str) -> str:
        """Return the sentences that say what the option `name` means under these rules."""
        if name in CARDS_OF_OPTION:
            return self._about_cards(name)
        sentences = [self._deal(name) or self._play(name)]
        if name == "first_card" and self._rules.first_card == "any" and self._rules.jokers:
            sentences.append(self._say("first_card.no_joker"))
        return " ".join(map(capitalised, sentences))

    def _deal(self, name: str) -> str | None:
        """Return the sentence for an option of the deal, or None for any other option."""
        rules, say = self._rules, self._say
        match name:
            case "decks" | "one_deck_seats":
                decks = {rules.decks_for(seats) for seats in SEATS}
                which = "automatic" if len(decks) > 1 else decks.pop()
                return say(f"decks.{which}", count=rules.one_deck_seats)
            case "jokers":
                return say("jokers.some" if rules.jokers else "jokers.none", count=rules.jokers)
            case "hand_size":
                who = "all" if rules.hand_size_for(2) == rules.hand_size else "three_or_more"
                return say(f"hand_size.{who}", count=rules.hand_size)
            case "hand_size_for_two":
                return say(name, count=rules.hand_size_for(2))
            case "first_card":
                starters = sorted(pack_for(rules).starters)
                if rules.first_card == "ordinary":
                    return say("first_card.ordinary", any_of=notation(starters))
                barred = self._cards.where(lambda card: card not in starters)
                code = "any_but" if barred else "any"
                return say(f"first_card.{code}", any_of=notation(barred))
        return None

    def _play(self, name: str) -> str:
        """Return the sentence for an option of the play. Most have one for each value."""
        rules, cards, say = self._rules, self._cards, self._say
        value = getattr(rules, name)
        code, params = f"{name}.{value_text(value)}", {}
        match name:
            case "functions":
                return self._functions()
            case "max_turns":
                code = name
            case "draw_limit":
                code = "draw_limit.several" if value > 1 else "draw_limit.single"
            case "makao_penalty":
                code = "makao_penalty.cards" if value else "makao_penalty.none"
            case "call" if rules.has_call:
                code = "call.said"
            case "answer":
                code = f"answer.{self._answer}"
            case "stairs":
                params = {"any_of": notation(rules.ordinary_ranks)}
            case "waiting_players":
                params = {"attack": cards.attack}
            case "waits_add":
                params = {"any_of": notation(cards.where(lambda card: card.effect.wait))}
            case "jack_asks":
                ranks = [rank for rank in rules.demandable_ranks if rank]
                which = "any" if len(ranks) == len(rules.ranks) else "some" if ranks else "none"
                asking = notation(cards.where(lambda card: card.asks_rank))
                code, params = f"jack_asks.{which}", {"any_of": asking, "ranks": notation(ranks)}
        return say(code, count=value, **params)

    def _functions(self) -> str:
        """Return the entries of the option `functions` in words, as in "7 – skips a player"."""
        words, entries = self._words, []
        for rank, suit, function in read_entries(self._rules.functions):
            sign = words.card(f"{rank}{suit}") if suit else words.rank(rank)
            entries.append(f"{sign} – {words.function(function)}")
        return "; ".join(entries) or self.text("usual_functions")

    def _about_cards(self, name: str) -> str:
        """Return what the cards do that follow the option `name`, which adjusts certain cards."""
        cards = cards_adjusted_by(self._rules, name)
        if not cards and name == "queen":
            return self.text("jack_asks")
        cards = cards or self._cards.where(lambda card: card.is_battle and card.function.back)
        text = " ".join(paragraph.text for paragraph in self._cards.paragraphs(cards))
        return text or capitalised(self._say("ordinary", any_of=notation(cards)))

    @property
    def _has_battle_king(self) -> bool:
        """Return whether some king makes a player draw."""
        return bool(self._cards.where(lambda card: card.is_battle and card.rank is Rank.KING))

    @property
    def _answer(self) -> str:
        """Return the value of `answer` in force. With no battle king, none is kept apart."""
        is_moot = self._rules.answer == "by-kind" and not self._has_battle_king
        return "rank-or-suit" if is_moot else self._rules.answer

    def _say(self, code: str, **params: str | int) -> str:
        """Return the text with the key `makao_rules.<code>`, filled in with `params`."""
        return self._words.say(f"makao_rules.{code}", **params)
