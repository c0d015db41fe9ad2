"""This module explains the rules in force in words, from the options and what each card does."""

from collections.abc import Iterable, Iterator

from karty.makao.cards.card import Card
from karty.makao.cards.pack import pack_for
from karty.makao.console.card_wording import CardWording
from karty.makao.console.option_wording import OptionWording
from karty.makao.overriding import has_a_say
from karty.makao.rules import Rules
from karty.text.sections import Paragraph, Section
from karty.text.words import Words, capitalised, notation


def explain_rules(rules: Rules, words: Words) -> list[Section]:
    """Return the sections of a text that explains how to play under these rules."""
    return _Explanation(rules, words.under(rules)).sections()


class _Explanation:
    """An `_Explanation` writes the rules in words, with one method for each section.

    Each section leaves out what cannot happen under these rules.
    """

    def __init__(self, rules: Rules, words: Words) -> None:
        """Prepare to explain these rules in the language of the formatter `words`."""
        self._rules, self._words = rules, words
        self._cards = CardWording(rules, words)
        self._option = OptionWording(rules, words).text

    def sections(self) -> list[Section]:
        """Return all the sections that have something to say, each with its heading."""
        topics = {
            "aim": self._aim(),
            "deal": self._deal(),
            "turn": self._turn(),
            "cards": self._functions(),
            "penalties": self._penalties(),
            "waits": self._waits(),
            "demands": self._demands(),
            "call": self._call(),
        }
        sections = [Section(self._say(f"heading.{name}"), tuple(topics[name])) for name in topics]
        return [section for section in sections if section.paragraphs]

    def _aim(self) -> Iterator[Paragraph]:
        """Yield the paragraph on how a game is won, and on the limit of turns."""
        yield _paragraph(map(self._option, ["play_on", "max_turns"]))

    def _deal(self) -> Iterator[Paragraph]:
        """Yield the paragraph on the decks, the size of the hands and the pile's first card."""
        rules, names = self._rules, ["decks", "pack"]
        if rules.jokers:
            names.append("jokers")
        if rules.hand_size_for(2) != rules.hand_size:
            names.append("hand_size_for_two")
        yield _paragraph(map(self._option, [*names, "hand_size", "first_card"]))

    def _turn(self) -> Iterator[Paragraph]:
        """Yield the paragraphs on which cards may be played in a turn, and on drawing."""
        rules = self._rules
        sentences = [self._say("fit"), self._option("multiple")]
        if rules.stairs and has_a_say(rules, "stairs"):
            sentences.append(self._option("stairs"))
        yield _paragraph(sentences)
        drawing = "draw_limit" if rules.draw_limit > 1 else "play_drawn"
        yield _paragraph(map(self._option, [drawing, "reshuffle"]))

    def _functions(self) -> Iterator[Paragraph]:
        """Yield a paragraph for each group of cards that do the same thing."""
        faces = pack_for(self._rules).faces
        paragraphs = self._cards.paragraphs(faces)
        yield from paragraphs
        if self._rules.jokers:
            yield Paragraph(self._say("joker"), ("*",))
        if sum(len(each.cards) for each in paragraphs) < len(faces):
            yield Paragraph(self._say("others_plain" if paragraphs else "all_plain"))

    def _penalties(self) -> Iterator[Paragraph]:
        """Yield the paragraph on battle cards and how to answer them, if there are any."""
        if battle := self._cards.where(lambda card: card.is_battle):
            sentences = [self._say("battle", any_of=notation(battle))]
            if has_a_say(self._rules, "answer"):
                sentences.append(self._option("answer"))
            else:
                sentences.append(self._say("answer.any"))  # All battle cards have one rank.
            yield _paragraph([*sentences, self._option("first_card_saves")], battle)

    def _waits(self) -> Iterator[Paragraph]:
        """Yield the paragraphs on waiting, and on what happens to a player who loses a turn."""
        if waiting := self._cards.where(lambda card: card.effect.wait):
            yield _paragraph([self._option("waits_add"), self._say("wait_taken")], waiting)
        if has_a_say(self._rules, "waiting_players"):
            yield Paragraph(self._option("waiting_players"))

    def _demands(self) -> Iterator[Paragraph]:
        """Yield the paragraphs on demanding a rank and a suit, if any card makes such a demand."""
        say = self._say
        if asking := self._cards.where(lambda card: card.asks_rank):
            sentences = [self._option("jack_asks")]
            if any(self._rules.demandable_ranks):
                sentences += [self._option("jack_lasts"), say("meet_rank", any_of=notation(asking))]
            yield _paragraph(sentences, asking)
        if asking := self._cards.where(lambda card: card.asks_suit):
            sentences = [
                say("ask_suit", any_of=notation(asking)),
                self._option("ace_lasts"),
                say("meet_suit", any_of=notation(asking)),
            ]
            yield _paragraph(sentences, asking)

    def _call(self) -> Iterator[Paragraph]:
        """Yield the paragraph on saying "makao" and being caught, if the rules have a call."""
        if self._rules.has_call:
            yield _paragraph(map(self._option, ["call", "makao_penalty"]))

    def _say(self, code: str, **params: str | int) -> str:
        """Return the text with the key `makao_rules.<code>`, filled in with `params`."""
        return self._words.say(f"makao_rules.{code}", **params)


def _paragraph(sentences: Iterable[str], cards: Iterable[Card] = ()) -> Paragraph:
    """Join sentences into a paragraph, which is illustrated by these cards."""
    return Paragraph(" ".join(map(capitalised, sentences)), tuple(map(str, cards)))
