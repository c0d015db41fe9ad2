"""This module states each rule of the Makao exercise in one sentence, under the rules in force.

The task, the skeleton and the message of a failed check all use these sentences.
"""

from collections.abc import Callable
from functools import partial

from karty.makao import Card, Rules
from karty.makao.cards.pack import pack_for
from karty.makao.console.explanation import explain_rules
from karty.text.words import Words, capitalised, notation


def functions_of(card: Card) -> set[str]:
    """Return the stages of the game's checks that deal with what this card does."""
    effect = card.effect
    does = {
        "penalties": effect.draw,
        "going_back": effect.whos_next < 0,
        "waits": effect.wait,
        "rank_demands": card.asks_rank,
        "suit_demands": card.asks_suit,
        "skips": effect.skip,
        "reversing": effect.reverses,
        "cancelling": effect.cancels,
    }
    return {stage for stage, is_done in does.items() if is_done}


class RuleBook:
    """A `RuleBook` has the sentences about the interface, about what fits, and about the loop."""

    def __init__(self, rules: Rules, words: Words) -> None:
        """Prepare to state these rules in the language of `words`."""
        self._rules, self._words, self._pack = rules, words, pack_for(rules)

    @property
    def hooks(self) -> list[str]:
        """Return a strategy's methods, besides `best_move`, that a game under these rules calls."""
        rules, cards = self._rules, self._pack.faces
        can_save = rules.first_card_saves and any(card.is_battle for card in cards)
        is_called = {
            "play_drawn": can_save or (rules.play_drawn and rules.draw_limit == 1),
            "ask_rank": any(card.asks_rank for card in cards),
            "ask_suit": any(card.asks_suit for card in cards),
        }
        return [hook for hook in is_called if is_called[hook]]

    def left_to_the_loop(self) -> str:
        """Return a sentence on the cards that do what no field of an effect holds, or ""."""
        cards = self._cards(lambda card: functions_of(card) & {"skips", "reversing", "cancelling"})
        return self._say("no_effect.loop", any_of=cards) if cards else ""

    def part(self, name: str) -> str:
        """Return what one class, method or function of the interface must do."""
        rules = self._rules
        return self._say(
            f"part.{name}",
            count=self._pack.size_for(2),
            lowest=str(rules.ranks[0]),
            copies=self._say(f"copies.{rules.decks_for(2)}"),
            demands=", ".join(repr(each and str(each)) for each in rules.demandable_ranks),
            moves=self._say(f"moves.{'stairs' if rules.stairs else rules.multiple}"),
        )

    def effect_of(self, card: Card) -> str:
        """Return what this card's `effect` holds."""
        effect = card.effect
        if effect.draw or effect.wait or effect.whos_next < 0:
            sections = explain_rules(self._rules, self._words)
            return next(
                paragraph.text
                for section in sections
                for paragraph in section.paragraphs
                if str(card) in paragraph.cards
            )
        if functions_of(card) and not card.demands:
            return self.left_to_the_loop()
        return self._say("no_effect.demand" if card.demands else "no_effect.other")

    def fitting(self) -> dict[str, str]:
        """Return what fits under each kind of pending effect that can arise. The first applies."""
        say, cards = self._say, self._cards
        sentences = {}
        by_suit = cards(lambda card: card.effect.cancels and card.answers_wait(card))
        cancelling = [say("fit.by_suit", any_of=by_suit)] if by_suit else []
        if waiting := cards(lambda card: card.function.wait):
            sentences["wait"] = [say("fit.wait", any_of=waiting), *cancelling]
        if battle := cards(lambda card: card.is_battle):
            sentences["draw"] = [say(f"fit.draw.{self._rules.answer}", any_of=battle), *cancelling]
            if always := cards(lambda card: card.function.cancel):
                sentences["draw"].append(say("fit.always", any_of=always))
            if by_rank := cards(_cancels_its_own_rank):
                sentences["draw"].append(say("fit.by_rank", any_of=by_rank))
        if asking := cards(lambda card: card.asks_rank):
            sentences["rank"] = [say("fit.rank", any_of=asking)]
        if asking := cards(lambda card: card.asks_suit):
            sentences["suit"] = [say("fit.suit", any_of=asking)]
        sentences["nothing"] = [say("fit.nothing")]
        if wild := cards(lambda card: card.goes_on_anything):
            sentences["nothing"].append(say("fit.wild", any_of=wild))
        if covered := cards(lambda card: card.takes_anything):
            sentences["nothing"].append(say("fit.open", any_of=covered))
        return {kind: "; ".join(parts) + "." for kind, parts in sentences.items()}

    def dealing(self) -> str:
        """Return what `deal` must do."""
        rules, say = self._rules, self._say
        size = self._words.say("common.cards", count=rules.hand_size)
        if rules.hand_size_for(2) != rules.hand_size:
            size = say("size_for_two", size=size, count=rules.hand_size_for(2))
        barred = self._cards(lambda card: card not in self._pack.starters)
        return say("deal.burying" if barred else "deal.any", size=size, any_of=barred)

    def loop(self) -> dict[str, str]:
        """Return what `play_game` must do, for each stage of its checks under these rules."""
        rules = self._rules
        drawing = "several" if rules.draw_limit > 1 else "play" if rules.play_drawn else "keep"
        reaching = f"wait_reaches.{rules.waiting_players}"
        clauses = {
            "turns": ["turns", "play_on" if rules.play_on else "first_out"],
            "drawing": [f"drawing.{drawing}"],
            "penalties": ["penalty.saves" if rules.first_card_saves else "penalty.whole"],
            "going_back": ["back", f"after_back.{rules.spade_king == 'back-resume'}"],
            "waits": [
                *["waits.replaced"] * (not rules.waits_add),
                *(["waits.long", reaching] if self._can_wait_long else ["waits.short"]),
            ],
            "rank_demands": ["ask_rank", f"rank_lasts.{rules.jack_lasts}"],
            "suit_demands": ["ask_suit", f"suit_lasts.{rules.ace_lasts}"],
            "skips": ["skip"],
            "reversing": ["reverse"],
            "cancelling": ["cancel"],
            "waiting_players": [f"waiting_players.{rules.waiting_players}"],
            "first_card": ["first_card"],
            "reshuffle": [f"reshuffle.{rules.reshuffle}", "no_cards"],
            "limit": ["limit.play_on" if rules.play_on else "limit.first_out"],
        }
        sentences = {}
        for stage in filter(self._has_stage, clauses):
            cards = notation(card for card in self._pack.faces if stage in functions_of(card))
            say = partial(self._say, any_of=cards, most=rules.draw_limit, turns=rules.max_turns)
            parts = [say(f"loop.{code.lower()}") for code in clauses[stage]]
            sentences[stage] = capitalised("; ".join(parts) + ".")
        return sentences

    @property
    def _can_wait_long(self) -> bool:
        """Return whether a player can be made to wait for more than the turn in which they pass."""
        longest = max(card.effect.wait for card in self._pack.faces)
        return longest > 1 or (longest == 1 and self._rules.waits_add)

    def _has_stage(self, stage: str) -> bool:
        """Return whether the rule of this stage can come into play."""
        functions = set().union(*map(functions_of, self._pack.faces))
        if stage == "waiting_players":
            hitting = {card.rank for card in self._pack.faces if card.is_battle}
            skips_too = any(card.effect.skip and card.rank in hitting for card in self._pack.faces)
            return bool(hitting) and (self._can_wait_long or skips_too)
        if stage == "first_card":
            return any(map(functions_of, self._pack.starters)) and self._rules.first_card == "any"
        return stage in {"turns", "drawing", "reshuffle", "limit", *functions}

    def _cards(self, test: Callable[[Card], object]) -> str:
        """Return the cards of the pack that pass this test, as a message's parameter."""
        return notation(card for card in self._pack.faces if test(card))

    def _say(self, code: str, **parameters: str | int) -> str:
        """Return the text with the key `makao_exercise.<code>`, filled in with `parameters`."""
        return self._words.say(f"makao_exercise.{code}", **parameters)


def _cancels_its_own_rank(card: Card) -> bool:
    """Return whether the card wipes out only its own rank's penalty, as a plain king may."""
    return card.effect.cancels and not card.function.cancel and not card.answers_wait(card)
