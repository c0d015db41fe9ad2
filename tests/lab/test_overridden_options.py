"""An option that a user sets takes effect, or is refused with the reason."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import karty
from karty.bots.specs import read_player
from karty.catalogue import GAMES, game_named, rules_for
from karty.cli.app import app
from karty.core.options import changes_from
from karty.lab.rules_files import read_rules
from karty.lab.simulate.repeating import RepeatAdvice
from karty.makao import Card, Effect
from tests.makao.tables import random_table


def run(line):
    done = CliRunner().invoke(app, [*line.split(), "-n", "20", "--seed", "1", "--format", "json"])
    if done.exception:
        raise done.exception
    return json.loads(done.stdout)


@pytest.mark.parametrize("saved", ["", "hand_size_for_two = 7"])
def test_a_range_of_hand_sizes_holds_for_two_players(tmp_path, saved):
    (tmp_path / "rules.toml").write_text(saved)
    table = f"simulate crazy-eights heuristic random --rules {tmp_path / 'rules.toml'} --rule"
    turns = [each["turns"] for each in run(f"{table} hand_size=4..6")["runs"]]
    assert turns == [run(f"{table} hand_size={size}")["turns"] for size in (4, 5, 6)]
    assert len(set(turns)) == 3


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("makao --rule hand_size=4..6 --rule hand_size_for_two=7", "hand_size_for_two=7 cards"),
        ("makao random --rule hand_size_for_two=4..6", "the table has 3 seats"),
        ("makao --rule hand_size=4..6 --rule Hand-Size=5", "given twice"),
        ("prsi --rule one_deck_seats=2", "Add decks=automatic"),
        ("prsi --rule queen=plain", "queen=plain has no effect, since functions="),
        ("mau-mau --rule queen=wild", "since usual_functions=false decides"),
        ("mau-mau --rule five_cancels=true", "a pack of 32 has no 5"),
        ("crazy-eights --rule spade_king=forward", "spade_king=forward has no effect"),
        ("makao --rule functions=K:skip --rule plain_kings_cancel=true", "has no effect"),
        ("makao --rule pack=32 --rule five_cancels=true", "a pack of 32 has no 5"),
        ("mau-mau --rule jack_lasts=next", "no card of this game demands a rank"),
        ("crazy-eights --rule answer=any", "no card of this game gives a penalty"),
        ("makao --rule call=none --rule makao_penalty=3", "nobody is ever caught"),
    ],
)
def test_an_option_that_would_be_overridden_is_refused(line, reason):
    with pytest.raises(karty.KartyError, match=reason):
        run(f"simulate {line} random random")


@pytest.mark.parametrize(
    "game", [each for each in GAMES if each.area == "makao"], ids=lambda game: game.name
)
@pytest.mark.parametrize(
    ("option", "holds"),
    [
        ({"queen": "wild"}, lambda card: card("QH").is_wild),
        ({"queen": "plain"}, lambda card: not card("QH").function),
        ({"five_cancels": True}, lambda card: card("5H").can_follow(card("7H"), Effect(draw=2))),
        ({"plain_kings_cancel": True}, lambda card: card("KD").effect.cancels),
        ({"spade_king": "back"}, lambda card: card("KS").effect.whos_next == -1),
        ({"spade_king": "forward"}, lambda card: card("KS").is_battle),
    ],
)
def test_an_option_about_a_card_is_accepted_exactly_if_the_card_follows_it(game, option, holds):
    rules = game.rules.changed(option)
    if holds(lambda text: Card.parse(text, rules)):
        assert rules_for(game, option) == rules
    else:
        with pytest.raises(karty.KartyError, match="has no effect"):
            rules_for(game, option)


def test_stored_rules_still_open(tmp_path, capsys):
    game = game_named("prsi")
    assert rules_for(game, game.rules.as_dict()) == game.rules
    (tmp_path / "rules.toml").write_text('queen = "plain"\nspade_king = "back"')
    assert read_rules(game, tmp_path / "rules.toml").queen == "plain"
    assert capsys.readouterr().err.count("has no effect") == 1


@pytest.mark.parametrize("seed", range(22))
def test_the_advice_to_repeat_a_game_names_rules_that_give_the_same_games(seed):
    game, names = game_named("crazy-eights"), ["heuristic", "random"]
    rules = replace(random_table(seed)[0], hand_size_for_two=game.rules.hand_size_for_two)
    players = [read_player(game, name) for name in names]
    call = RepeatAdvice.for_table(game, rules, players, shuffled=True).table
    repeated = eval(f"{call}games=200, seed=1, engine='compiled')")
    played = karty.simulate(game.name, names, 200, 1, rules=rules, engine="compiled")
    assert repeated.tally == played.tally


def test_an_option_that_is_said_to_have_no_effect_has_none():
    def tally(rules, seats):
        players = ["heuristic"] + ["random"] * (seats - 1)
        return karty.simulate(
            "makao", players, 100, 1, rules=rules, engine="compiled", jobs=1
        ).tally

    game, refused = game_named("makao"), set()
    for rules, seats in map(random_table, range(40)):
        for name in changes_from(rules, game.rules):
            if game.why_overridden(rules, name):
                refused.add(name)
                without = replace(rules, **{name: getattr(game.rules, name)})
                assert tally(rules, seats) == tally(without, seats), (name, rules)
    assert refused >= {"spade_king", "one_deck_seats", "jack_lasts", "answer", "waiting_players"}
