"""What has been released. Add to these lists freely; never take from them or change them.

One stored file of each format is pinned beside its reader's tests: `lab/records/format-1.jsonl`,
`classroom/play/format_*.sql`, `web/schema-*.sql`, `ai/network/format-1.weights` and
`ai/training/format-1.checkpoint.xz`. The rules file is here.
"""

import importlib
import inspect
import json
import pkgutil

import pytest
import typer

import karty
from karty.catalogue import game_named
from karty.cli.app import app
from karty.lab.rules_files import read_rules
from karty.makao import State
from tests.cli import running

NAMES = {
    "karty": "IllegalMoveError KartyError NotationError Script StrategyError simulate "
    "check coach compare rank tournament tune verify",
    "karty.makao": """CRAZY_EIGHTS MAU_MAU PRSI
        BriskMasterStrategy BriskStrategy
        Ace Card Deck Effect ExpertStrategy Five Four Game HeuristicStrategy Human
        Jack Joker King LearnedStrategy MasterStrategy Player Queen
        RandomStrategy Rank Rules State StepwiseStrategy Strategy Suit Three Two View
        analyse legal_cards play_out sample_state""",
    "karty.twentyone": """BLACKJACK OCZKO Card CautiousPlayer CoinPlayer CountingPlayer Croupier
        Dealer Deck Game HumanPlayer LimitPlayer OptimalPlayer Player RandomPlayer Rules
        SleepingPlayer State StepwiseStrategy TabulatedPlayer View play_out solve""",
    "karty.pl": """BLACKJACK OCZKO Gra Gracz GraczLosowy GraczZLimitem GraczZliczajacy
        GraczZliczający Karta Krupier Limitowy Losowy Optymalny Ostrozny Ostrożny Rozdajacy
        Rozdający Spiacy Talia Widok Zasady Śpiący""",
    "karty.env": "as_player make make_single make_vector",
    "karty.text": "Words",
}
ARGUMENTS = {
    "karty:simulate": "game players games seed rules seating jobs engine only record rows moves",
    "karty.env:make": "game seats rules render_mode observation",
    "karty.env:as_player": "game policy observation batched",
    "karty.env:make_single": "game opponents rules observation seating illegal render_mode",
    "karty.env:make_vector": """game num_envs opponents rules observation seating illegal
        autoreset_mode render_mode""",
    "karty:compare": "game first second games seed against margin rules jobs engine",
    "karty:rank": "game players games seed table_size rules jobs engine",
    "karty:tune": "game player parameters games seed against rules jobs engine",
    "karty:coach": "game player games seed against effort rules jobs lang",
    "karty:tournament": """game entrants out games seed rules table_size against grades roster
        previous file assignment build run sandbox move_time load_time memory max_faults jobs
        cluster notify progress lang""",
    "karty:check": """game work games seed rules table_size roster file assignment build run sandbox
        move_time load_time memory notify lang""",
    "karty:verify": """game work rules lang seed out grades roster file assignment build run sandbox
        move_time load_time memory jobs notify""",
    "karty:Script": "names answers",
    "karty:Script.play": "self hands stock top",
    "karty.makao:MasterStrategy.__init__": "self play_outs",
    "karty.makao:Game": "rules seed",
    "karty.makao:State.from_position": "hands top stock rules seat effect waits seed",
    "karty.makao:Game.play": "self players state",
    "karty.makao:play_out": "view action games policy rivals",
    "karty.makao:State.deal": "seats rules seed",
    "karty.makao:legal_cards": "cards effect top played",
    "karty.makao:analyse": "view play_outs",
    "karty.makao:ExpertStrategy.__init__": "self play_outs",
    "karty.twentyone:Game": "rules seed",
    "karty.twentyone:Game.play": "self players rounds state",
    "karty.twentyone:State.from_position": "hands deck rules seats seed",
    "karty.twentyone:play_out": "view action games policy rivals",
    "karty.twentyone:solve": "rules players",
    "karty.pl:Gra.gra_z_graczami": "self gracze liczba_tur",
}
FLAGS = {
    "simulate": """-n --seed --rule --rules --seating --jobs --cluster --engine --format --plot
        --record --only --moves --rows""",
    "compare": """--against --margin -n --seed --rule --rules --jobs --cluster --engine --format
        --plot""",
    "rank": "-n --table-size --seed --rule --rules --jobs --cluster --engine --format --plot",
    "tune": "--against -n --seed --rule --rules --jobs --cluster --engine --format --plot",
    "coach": """--against -n --effort --seed --rule --rules --jobs --cluster --format --plot
        --lang""",
    "train": """--out --minutes --seats --other-rules --against --from --turn-cost --seed --rule
        --rules --format --plot""",
    "solve": "--rule --rules --chart --format --plot",
    "tournament": """--out -n --table-size --move-time --load-time --memory --max-faults --seed
        --rule --rules --jobs --cluster --format --against --grades --roster --previous --file
        --assignment --build --run --sandbox --lang""",
    "play": "-n --rounds --seat --name --rule --rules --seed --record --resume --lang --pace",
    "serve": "--host --port --database --bot",
    "replay": "--only --seat --step --analyse --format --record --lang",
    "exercise": "--lang --language --rule --rules",
    "verify": """--lang --rule --rules --out --grades --roster --file --assignment --build --run
        --sandbox --move-time --load-time --memory --seed --jobs --format""",
    "new": "",
    "check": """-n --table-size --move-time --load-time --memory --seed --rule --rules --roster
        --file --assignment --build --run --sandbox --lang""",
    "players": "--format",
    "rules": "--rule --rules --format --explain --lang",
}
JSON_FIELDS = [
    (
        "simulate makao random random -n 2",
        "version game rules seed seating games engine decisions seconds players turns by_seat "
        "at_limit",
        ("players", "name wins rate low high mean_place by_seat"),
    ),
    (
        "solve oczko limit:17",
        "version game rules players",
        ("players", "name seat rate totals bust"),
    ),
    (
        "tournament oczko random coin -n 4 --out results",
        """version game rules seed table_size games counted_games engine decisions seconds players
        move_seconds fault_log against sandbox left_out similar borrowed borrowed_share
        head_to_head to_decide""",
        (
            "players",
            """rank name games wins rate low high best_rank worst_rank level_with_next faults
            disqualified file class id""",
        ),
    ),
    (
        "replay games.jsonl",
        "version games",
        ("games", "game rules players seed number rounds faults turns result"),
    ),
    (
        "compare oczko coin random -n 200",
        """version game rules seed against players games deals difference low high verdict margin
        engine seconds""",
        ("players", "name rate"),
    ),
    (
        "rank oczko coin random -n 20",
        """version game rules seed table_size games deals engine seconds cycle upsets players
        head_to_head""",
        ("players", "name rating low high rate"),
    ),
    (
        "coach oczko coin -n 60 --seed 1",
        "version game rules seed against player games wins decisions seconds habits",
        ("habits", "kind description advice count per_game cost error examples"),
    ),
    ("players makao", "version game players", ("players", "name usage description")),
    (
        "rules makao",
        "version game rules options",
        ("options", "name value default allowed description"),
    ),
]
MEMBERS = {
    "karty.makao:Card": """rank suit effect can_follow parse is_battle goes_on_anything is_wild
        asks_rank asks_suit demands is_joker""",
    "karty.makao:Strategy": "best_move ask_rank ask_suit play_drawn name_joker start_game view",
    "karty.makao:StepwiseStrategy": "choose",
    "karty.makao:View": """seat hand top effect hand_sizes waits stock_size pile history rules rng
        direction key legal_actions""",
    "karty.twentyone:StepwiseStrategy": "choose",
    "karty.twentyone:View": """total hand earlier_totals earlier_hands best_so_far unseen seat seats
        rules rng key legal_actions oczka ręka niewidziane najlepszy_wynik klucz dozwolone_ruchy""",
}
PLAYERS = {
    "makao": "random heuristic expert brisk brisk-master learned master human",
    "oczko": "limit croupier counting cautious coin random sleeper optimal human",
}
RULES_FILE = """format = 1
game = "makao"
hand_size = 6
decks = 2
jokers = 1
multiple = "no-pairs"
stairs = false
answer = "same-rank"
plain_kings_cancel = true
five_cancels = true
spade_king = "back-resume"
waiting_players = "passed-over"
queen = "plain"
jack_lasts = "next"
ace_lasts = "covered"
play_drawn = false
first_card_saves = false
play_on = true
makao_penalty = 3
max_turns = 500
"""


@pytest.mark.parametrize("module", NAMES)
def test_public_names(module):
    imported = importlib.import_module(module)
    assert sorted(imported.__all__) == sorted(NAMES[module].split())
    assert all(getattr(imported, name) is not None for name in imported.__all__)


@pytest.mark.parametrize("function", ARGUMENTS)
def test_arguments(function):
    parameters = inspect.signature(pkgutil.resolve_name(function)).parameters
    assert list(parameters) == ARGUMENTS[function].split()


@pytest.mark.parametrize("kind", MEMBERS)
def test_members(kind):
    assert set(MEMBERS[kind].split()) <= set(dir(pkgutil.resolve_name(kind)))


@pytest.mark.parametrize("game", PLAYERS)
def test_built_in_players(game):
    assert {each.name for each in game_named(game).built_ins} == set(PLAYERS[game].split())


def test_environments():
    import gymnasium

    import karty.env  # noqa: F401 (importing it registers the games)

    names = ("Makao", "CrazyEights", "MauMau", "Prsi", "Oczko", "Blackjack")
    assert {f"karty/{name}-v0" for name in names} <= set(gymnasium.registry)


def test_commands_and_flags():
    offered = {
        name: {flag for each in command.params for flag in each.opts if flag.startswith("-")}
        for name, command in typer.main.get_command(app).commands.items()
    }
    assert offered == {name: set(flags.split()) for name, flags in FLAGS.items()}


@pytest.mark.parametrize(("line", "fields", "rows"), JSON_FIELDS, ids=lambda each: each[:6])
def test_json_fields(tmp_path, line, fields, rows):
    karty.simulate("oczko", ["coin"], 1, record=tmp_path / "games.jsonl")
    document = json.loads(
        running.karty_here(*line.split(), "--format", "json", cwd=tmp_path).stdout
    )
    assert set(document) == set(fields.split())
    assert set(document[rows[0]][0]) == set(rows[1].split())


def test_json_fields_of_verify_and_tune(tmp_path):
    def printed(line):
        return json.loads(
            running.karty_here(*line.split(), "--format", "json", cwd=tmp_path).stdout
        )

    running.karty_here("exercise", "oczko", tmp_path)
    verified = printed("verify oczko oczko.py")
    assert {"score", "checks"} <= set(verified)
    assert set(verified["checks"][0]) == {"name", "result", "points", "message"}
    tuned = "best player rate low high fresh_deals start gain verdict"
    assert set(tuned.split()) <= set(printed("tune oczko limit N=15..16 -n 1100"))


def test_a_rules_file_of_format_1(tmp_path):
    (tmp_path / "rules.toml").write_text(RULES_FILE)
    rules = read_rules(game_named("makao"), tmp_path / "rules.toml")
    written = [f"{name} = {json.dumps(value)}" for name, value in rules.as_dict().items()]
    assert set(RULES_FILE.splitlines()[2:]) <= set(written)


def test_a_seed_gives_the_same_deal_for_ever():
    hands = [" ".join(map(str, hand)) for hand in State.deal(2, seed=1).hands]
    assert hands == ["JD 3D 5D 3C KC", "QS JS 4C 5C AC"]


@pytest.mark.parametrize(
    ("table", "wins", "decisions"),
    [
        ("makao random random random", [63, 62, 75], 10154),
        ("oczko coin counting random", [31, 147, 39], 1527),
        ("blackjack cautious limit:15", [88, 133], 1294),
    ],
)
def test_the_simple_players_play_the_same_games_for_ever(table, wins, decisions):
    game, *players = table.split()
    result = karty.simulate(game, players, games=200, seed=1)
    assert ([player.wins for player in result.players], result.decisions) == (wins, decisions)
