"""The rules in force in words, from the options and from what each card does."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from karty.core.cards import Rank
from karty.makao.cards.card import Card
from karty.makao.cards.pack import pack_for
from karty.makao.rules import SEATS, Rules
from karty.text.sections import Paragraph, Section
from karty.text.words import Words, capitalised, notation


def explain_rules(rules: Rules, words: Words) -> list[Section]:
    return _Explanation(rules, words.under(rules)).sections()


class _Explanation:
    """Each method writes one section, and leaves out what cannot happen under these rules."""

    def __init__(self, rules: Rules, words: Words) -> None:
        self._rules, self._words, self._pack = rules, words, pack_for(rules)

    def sections(self) -> list[Section]:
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
        aim = self._say("play_on" if self._rules.play_on else "first_out")
        yield _paragraph([aim, self._say("max_turns", count=self._rules.max_turns)])

    def _deal(self) -> Iterator[Paragraph]:
        rules, say = self._rules, self._say
        decks = {rules.decks_for(seats) for seats in SEATS}
        code = "decks.automatic" if len(decks) > 1 else f"decks.{decks.pop()}"
        told = [say(code, count=rules.one_deck_seats), say(f"pack.{rules.pack}")]
        if rules.jokers:
            told.append(say("jokers", count=rules.jokers))
        told.append(say("hand_size", count=rules.hand_size))
        if rules.hand_size_for(2) != rules.hand_size:
            told.append(say("hand_size_for_two", count=rules.hand_size_for_two))
        if rules.first_card == "ordinary":
            told.append(say("first_card.ordinary", any_of=notation(sorted(self._pack.starters))))
        elif barred := self._cards(lambda card: card not in self._pack.starters):
            told.append(say("first_card.any_but", any_of=notation(barred)))
        else:
            told.append(say("first_card.any"))
        if rules.first_card == "any" and rules.jokers:
            told.append(say("first_card.no_joker"))
        yield _paragraph(told)

    def _turn(self) -> Iterator[Paragraph]:
        rules, say = self._rules, self._say
        told = [say("fit"), say(f"multiple.{rules.multiple}")]
        if rules.stairs and rules.ordinary_ranks:
            told.append(say("stairs", any_of=notation(rules.ordinary_ranks)))
        yield _paragraph(told)
        if rules.draw_limit > 1:
            drawing = say("draw_several", count=rules.draw_limit)
        else:
            drawing = say("draw_and_play" if rules.play_drawn else "draw_and_keep")
        yield _paragraph([drawing, say(f"reshuffle.{rules.reshuffle}")])

    def _functions(self) -> Iterator[Paragraph]:
        alike: dict[str, list[Card]] = defaultdict(list)
        for card in self._pack.faces:
            alike["; ".join(self._deeds(card))].append(card)
        has_ordinary = bool(alike.pop("", None))
        for deeds, cards in alike.items():
            yield _paragraph([self._say("card", any_of=notation(cards), deeds=deeds)], cards)
        if self._rules.jokers:
            yield Paragraph(self._say("joker"), ("*",))
        if has_ordinary:
            yield Paragraph(self._say("others_plain" if alike else "all_plain"))

    def _deeds(self, card: Card) -> Iterator[str]:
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
            # The options `five_cancels` and `plain_kings_cancel`, which no function can say.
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
        if card.is_battle:
            resumes = self._rules.spade_king == "back-resume"
            yield self._say("does.resumes" if resumes else "does.comes_back")
        elif not card.effect.wait:
            yield self._say("does.back")

    def _penalties(self) -> Iterator[Paragraph]:
        rules, say = self._rules, self._say
        if battle := self._cards(lambda card: card.is_battle):
            answer = rules.answer
            if answer == "by-kind" and all(card.rank is not Rank.KING for card in battle):
                answer = "rank-or-suit"
            told = [
                say("battle", any_of=notation(battle)),
                say(f"answer.{answer}"),
                say("first_card_saves" if rules.first_card_saves else "draw_all"),
            ]
            yield _paragraph(told, battle)

    def _waits(self) -> Iterator[Paragraph]:
        rules, say = self._rules, self._say
        if waiting := self._cards(lambda card: card.effect.wait):
            code = "waits_add" if rules.waits_add else "waits_pass_on"
            yield _paragraph([say(code, any_of=notation(waiting)), say("wait_taken")], waiting)
        can_be_missed = waiting or self._cards(lambda card: card.effect.skip)
        if can_be_missed and (waiting or self._cards(lambda card: card.is_battle)):
            yield Paragraph(say(f"waiting_players.{rules.waiting_players}"))

    def _demands(self) -> Iterator[Paragraph]:
        rules, say = self._rules, self._say
        if asking := self._cards(lambda card: card.asks_rank):
            ranks, cards = [rank for rank in rules.demandable_ranks if rank], notation(asking)
            which = "any" if len(ranks) == len(rules.ranks) else "some" if ranks else "none"
            told = [say(f"ask_rank.{which}", any_of=cards, ranks=notation(ranks))]
            if ranks:
                told += [say(f"jack_lasts.{rules.jack_lasts}"), say("meet_rank", any_of=cards)]
            yield _paragraph(told, asking)
        if asking := self._cards(lambda card: card.asks_suit):
            cards = notation(asking)
            told = [
                say("ask_suit", any_of=cards),
                say(f"ace_lasts.{rules.ace_lasts}"),
                say("meet_suit", any_of=cards),
            ]
            yield _paragraph(told, asking)

    def _call(self) -> Iterator[Paragraph]:
        if self._rules.has_call:
            penalty = self._rules.makao_penalty
            catch = self._say("catch" if penalty else "catch_free", count=penalty)
            yield _paragraph([self._say("call"), catch])

    def _cards(self, test: Callable[[Card], object]) -> list[Card]:
        return [card for card in self._pack.faces if test(card)]

    def _say(self, code: str, **params: str | int) -> str:
        return self._words.say(f"makao_rules.{code}", **params)


def _paragraph(sentences: Iterable[str], cards: Iterable[Card] = ()) -> Paragraph:
    return Paragraph(" ".join(map(capitalised, sentences)), tuple(map(str, cards)))
