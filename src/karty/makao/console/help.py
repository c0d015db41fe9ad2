"""This module writes the answer to `help` at the Makao table."""

from collections.abc import Iterator

from karty.makao.cards.pack import pack_for
from karty.makao.console.card_wording import CardWording
from karty.makao.console.explanation import explain_rules
from karty.makao.rules import Rules
from karty.text.dialogue import help_text
from karty.text.words import Words


def makao_help(rules: Rules, words: Words) -> str:
    """Return the help text: the rules in force, and examples of what to type under them."""
    return help_text(words, explain_rules(rules, words), _examples(rules, words.under(rules)))


def _examples(rules: Rules, words: Words) -> Iterator[str]:
    """Yield an example of what to type for each kind of move that these rules allow."""

    def say(code: str, **params: str) -> str:
        return words.say(f"makao.help.{code}", **params)

    faces = pack_for(rules).faces
    yield say("card")
    yield say("number" if rules.multiple == "single" else "numbers")
    for card in faces:
        if card.asks_rank and (rank := card.demands[-1]):
            yield say("ask_rank", card=str(card), rank=rank)
            break
    if asking := [card for card in faces if card.asks_suit]:
        yield say("ask_suit", card=str(asking[0]))
    if rules.jokers:
        yield say("joker")
    attack = CardWording(rules, words).attack
    yield say("pass_or_take", attack=attack) if attack else say("pass")
    if rules.has_call:
        yield from (say("call"), say("catch"))
