"""This module explains the rules in force in words, from the options and what each card does."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from karty.core.cards import Rank
from karty.makao.cards.card import Card
from karty.makao.cards.pack import pack_for
from karty.makao.rules import SEATS, Rules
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
        self._rules, self._words, self._pack = rules, words, pack_for(rules)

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
        aim = self._say("play_on" if self._rules.play_on else "first_out")
        yield _paragraph([aim, self._say("max_turns", count=self._rules.max_turns)])

    def _deal(self) -> Iterator[Paragraph]:
        """Yield the paragraph on the decks, the size of the hands and the pile's first card."""
        rules, say = self._rules, self._say
        decks = {rules.decks_for(seats) for seats in SEATS}
        code = "decks.automatic" if len(decks) > 1 else f"decks.{decks.pop()}"
        sentences = [say(code, count=rules.one_deck_seats), say(f"pack.{rules.pack}")]
        if rules.jokers:
            sentences.append(say("jokers", count=rules.jokers))
        sentences.append(say("hand_size", count=rules.hand_size))
        if rules.hand_size_for(2) != rules.hand_size:
            sentences.append(say("hand_size_for_two", count=rules.hand_size_for_two))
        if rules.first_card == "ordinary":
            sentences.append(
                say("first_card.ordinary", any_of=notation(sorted(self._pack.starters)))
            )
        elif barred := self._cards_where(lambda card: card not in self._pack.starters):
            sentences.append(say("first_card.any_but", any_of=notation(barred)))
        else:
            sentences.append(say("first_card.any"))
        if rules.first_card == "any" and rules.jokers:
            sentences.append(say("first_card.no_joker"))
        yield _paragraph(sentences)

    def _turn(self) -> Iterator[Paragraph]:
        """Yield the paragraphs on which cards may be played in a turn, and on drawing."""
        rules, say = self._rules, self._say
        sentences = [say("fit"), say(f"multiple.{rules.multiple}")]
        if rules.stairs and rules.ordinary_ranks:
            sentences.append(say("stairs", any_of=notation(rules.ordinary_ranks)))
        yield _paragraph(sentences)
        if rules.draw_limit > 1:
            drawing = say("draw_several", count=rules.draw_limit)
        else:
            drawing = say("draw_and_play" if rules.play_drawn else "draw_and_keep")
        yield _paragraph([drawing, say(f"reshuffle.{rules.reshuffle}")])

    def _functions(self) -> Iterator[Paragraph]:
        """Yield a paragraph for each group of cards that do the same thing."""
        alike: dict[str, list[Card]] = defaultdict(list)
        for card in self._pack.faces:
            alike["; ".join(self._describe_card(card))].append(card)
        has_ordinary = bool(alike.pop("", None))
        for description, cards in alike.items():
            yield _paragraph([self._say("card", any_of=notation(cards), deeds=description)], cards)
        if self._rules.jokers:
            yield Paragraph(self._say("joker"), ("*",))
        if has_ordinary:
            yield Paragraph(self._say("others_plain" if alike else "all_plain"))

    def _describe_card(self, card: Card) -> Iterator[str]:
        """Yield a phrase for each thing that this card does. An ordinary card yields none."""
        function, effect, say = card.function, card.effect, self._say
        victim = "previous" if effect.whos_next < 0 else "next"
        if card.rank in self._rules.cards:
            yield say("does.own_rule", name=type(card).__name__)
        if card.goes_on_anything:
            yield say("does.wild_open" if card.takes_anything else "does.wild")
        elif card.takes_anything:
            yield say("does.open")
        if function.cancel:
            yield say("does.cancel")
        elif effect.cancels and card.rank not in self._rules.cards:
            # This comes from `five_cancels` or `plain_kings_cancel`, not from a `Function`.
            by_suit = card.answers_wait(card)
            yield say("does.cancel_in_suit" if by_suit else "does.cancel_in_rank")
        if effect.reverses:
            yield say("does.reverse")
        if effect.draw:
            yield say(f"does.draw_{victim}", count=effect.draw)
        if effect.wait:
            yield say(f"does.wait_{victim}", count=effect.wait)
        if effect.skip:
            yield say("does.skip")
        if victim == "previous":
            yield from self._after_going_back(card)
        if card.demands:
            yield say("does.ask_suit" if card.asks_suit else "does.ask_rank")

    def _after_going_back(self, card: Card) -> Iterator[str]:
        """Yield the phrase that says how play goes on after this card has sent the turn back."""
        if card.is_battle:
            resumes = self._rules.spade_king == "back-resume"
            yield self._say("does.resumes" if resumes else "does.comes_back")
        elif not card.effect.wait:
            yield self._say("does.back")

    def _penalties(self) -> Iterator[Paragraph]:
        """Yield the paragraph on battle cards and how to answer them, if there are any."""
        rules, say = self._rules, self._say
        if battle := self._cards_where(lambda card: card.is_battle):
            answer = rules.answer
            if answer == "by-kind" and all(card.rank is not Rank.KING for card in battle):
                answer = "rank-or-suit"
            sentences = [
                say("battle", any_of=notation(battle)),
                say(f"answer.{answer}"),
                say("first_card_saves" if rules.first_card_saves else "draw_all"),
            ]
            yield _paragraph(sentences, battle)

    def _waits(self) -> Iterator[Paragraph]:
        """Yield the paragraphs on waiting, and on what happens to a player who loses a turn."""
        rules, say = self._rules, self._say
        if waiting := self._cards_where(lambda card: card.effect.wait):
            code = "waits_add" if rules.waits_add else "waits_pass_on"
            yield _paragraph([say(code, any_of=notation(waiting)), say("wait_taken")], waiting)
        can_be_missed = waiting or self._cards_where(lambda card: card.effect.skip)
        if can_be_missed and (waiting or self._cards_where(lambda card: card.is_battle)):
            yield Paragraph(say(f"waiting_players.{rules.waiting_players}"))

    def _demands(self) -> Iterator[Paragraph]:
        """Yield the paragraphs on demanding a rank and a suit, if any card makes such a demand."""
        rules, say = self._rules, self._say
        if asking := self._cards_where(lambda card: card.asks_rank):
            ranks, cards = [rank for rank in rules.demandable_ranks if rank], notation(asking)
            which = "any" if len(ranks) == len(rules.ranks) else "some" if ranks else "none"
            sentences = [say(f"ask_rank.{which}", any_of=cards, ranks=notation(ranks))]
            if ranks:
                sentences += [say(f"jack_lasts.{rules.jack_lasts}"), say("meet_rank", any_of=cards)]
            yield _paragraph(sentences, asking)
        if asking := self._cards_where(lambda card: card.asks_suit):
            cards = notation(asking)
            sentences = [
                say("ask_suit", any_of=cards),
                say(f"ace_lasts.{rules.ace_lasts}"),
                say("meet_suit", any_of=cards),
            ]
            yield _paragraph(sentences, asking)

    def _call(self) -> Iterator[Paragraph]:
        """Yield the paragraph on saying "makao" and being caught, if the rules have a call."""
        if self._rules.has_call:
            penalty = self._rules.makao_penalty
            catch = self._say("catch" if penalty else "catch_free", count=penalty)
            yield _paragraph([self._say("call"), catch])

    def _cards_where(self, test: Callable[[Card], object]) -> list[Card]:
        """Return the cards of the pack that pass this test."""
        return [card for card in self._pack.faces if test(card)]

    def _say(self, code: str, **params: str | int) -> str:
        """Return the text with the key `makao_rules.<code>`, filled in with `params`."""
        return self._words.say(f"makao_rules.{code}", **params)


def _paragraph(sentences: Iterable[str], cards: Iterable[Card] = ()) -> Paragraph:
    """Join sentences into a paragraph, which is illustrated by these cards."""
    return Paragraph(" ".join(map(capitalised, sentences)), tuple(map(str, cards)))
