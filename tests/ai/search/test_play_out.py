"""The search that users write for themselves: `play_out`, `StepwiseStrategy`, keys and states."""

import random

import pytest

import karty
from karty import makao, twentyone
from karty.makao import (
    Game,
    HeuristicStrategy,
    Player,
    RandomStrategy,
    Rules,
    State,
    StepwiseStrategy,
    play_out,
    sample_state,
)
from tests.makao.tables import random_table


class Search(StepwiseStrategy):
    def choose(self, view):
        return max(view.legal_actions(), key=lambda action: play_out(view, action, 500))


def midgame(seed, rules=None, seats=2, steps=12):
    state, rng = State.deal(seats, rules, seed), random.Random(seed)
    for _ in range(steps):
        following = state.copy()
        following.apply(rng.choice(state.legal_actions()))
        state = state if following.is_over or following.out else following
    return state


def is_close(share, expected, games):
    return abs(share - expected) < 4 * (max(expected * (1 - expected), 0.01) / games) ** 0.5


def test_the_three_line_bot_beats_heuristic():
    result = karty.simulate("makao", [Search, "heuristic"], 50, seed=1, jobs=1)
    assert result.players[0].rate > 0.5


@pytest.mark.parametrize("seed", range(4))
def test_the_share_is_that_of_whole_games_on_the_python_engine(seed):
    rules, seats = random_table(seed)
    state = midgame(seed, rules, min(seats, 3), steps=4)
    view, wins = state.view(state.seat), 0
    game, action = Game(rules, seed), view.legal_actions()[0]
    players = [Player(str(seat), RandomStrategy()) for seat in view.hand_sizes]
    for _ in range(150):
        possible = sample_state(view)
        possible.apply(action)
        wins += game.play(players, possible).winner is players[view.seat]
    assert is_close(wins / 150, play_out(view, action, 20_000, policy="random"), 150)


def test_the_players_that_are_named_are_those_that_play():
    view = State.deal(3, seed=1).view(0)

    def share(**players):
        return play_out(view, "pass", 2000, **players)

    assert share() == share(rivals="heuristic") == share(rivals=["heuristic", "heuristic"])
    assert share(rivals="random") > share(rivals=["random", "heuristic"]) > share()
    assert share(policy="learned", rivals="random") > share(policy="random") + 0.1


def test_one_view_always_meets_the_same_deals_and_another_stream_meets_others():
    state = midgame(3)
    view, other = state.view(state.seat), state.view(state.seat)
    action = view.legal_actions()[0]
    first = play_out(view, action, 3000)
    view.rng.random()
    play_out(State.deal(2, seed=1).view(0, view.rng), "pass", 10)
    assert play_out(view, action, 3000) == play_out(state.view(state.seat), action, 3000) == first
    other.rng.random()
    assert play_out(other, action, 3000) != first


def test_all_the_actions_of_a_view_meet_the_same_deals():
    # Nobody holds a 5 or a 6, so these two demands lead to the same games on the same deals.
    state = State.from_position(["JH 9D 2S 3D", "2C 3C 8D"], "7H", "7S 8S KD 9C 10H 4D AS QC")
    state.apply("JH")
    view = state.view(0)
    assert 0 < play_out(view, "ask:5", 3000) == play_out(view, "ask:6", 3000) < 1


def test_the_hidden_cards_do_not_matter():
    one = State.from_position(["7H 9S 2D", "5C 6C KH"], "7D", "8S 3H 4D 10C")
    other = State.from_position(["2D 7H 9S", "8S 3H 4D"], "7D", "KH 6C 10C 5C")
    assert one.view(0).key == other.view(0).key
    assert play_out(one.view(0), "7H", 500) == play_out(other.view(0), "7H", 500)


@pytest.mark.parametrize(
    ("action", "games", "players", "reason"),
    [
        ("9S", 5, {}, "9♠ does not fit on 7♦"),
        ("KH", 5, {}, "K♥ is not in the hand"),
        ("makao:0", 5, {}, "is a call"),
        (7, 5, {}, "is not an action"),
        ("7H", 0, {}, "number of games"),
        ("7H", 5, {"policy": "expert"}, "Choose from: random, heuristic, brisk, learned"),
        ("7H", 5, {"rivals": Search()}, "takes a player's name"),
        ("7H", 5, {"rivals": ["random"] * 2}, "1 at this table, not 2"),
    ],
)
def test_bad_arguments_are_explained(action, games, players, reason):
    view = State.from_position(["7H 9S", "5C"], "7D", "8S").view(0)
    with pytest.raises(karty.KartyError, match=reason):
        play_out(view, action, games, **players)


def test_only_the_view_of_the_seat_on_turn_in_the_same_game_will_do():
    with pytest.raises(karty.KartyError, match="seat on turn"):
        play_out(State.deal(2, seed=1).view(1), "pass", 5)
    with pytest.raises(karty.KartyError, match=r"Give a karty\.twentyone\.View"):
        twentyone.play_out(State.deal(2, seed=1).view(0), "take", 5)


@pytest.mark.parametrize("seed", range(25))
def test_a_key_is_that_of_every_state_that_the_seat_cannot_rule_out(seed):
    state = midgame(seed, *random_table(seed), steps=25)
    view = state.view(state.seat)
    assert {sample_state(view).view(view.seat).key for _ in range(3)} == {view.key}
    keys = {state.view(seat).key for seat in (None, *range(len(state.hands)))}
    for action in (actions := state.legal_actions()):
        following = state.copy()
        following.apply(action)
        keys.add(following.view(view.seat).key)
    assert len(keys) == 1 + len(state.hands) + len(actions)


def test_a_key_tells_apart_two_ways_to_one_position():
    states = [State.from_position(["7H 7S 7C 2D", "5C 6C"], "7D", "8S") for _ in range(2)]
    states[0].apply_move(["7H", "7S", "7C"])
    states[1].apply_move(["7S", "7H", "7C"])
    assert str(states[0].view(1)) == str(states[1].view(1))
    assert states[0].view(1).key != states[1].view(1).key


@pytest.mark.parametrize("seed", range(6))
def test_a_game_from_the_deal_is_the_game_itself_and_leaves_the_state_alone(seed):
    rules, seats = random_table(seed)
    state = State.deal(seats, rules, seed)
    players = [Player(str(seat), RandomStrategy()) for seat in range(seats)]
    assert Game(rules, seed).play(players, state) == Game(rules, seed).play(players)
    assert state.view(0).key == State.deal(seats, rules, seed).view(0).key


def test_a_game_goes_on_in_the_middle_of_a_turn_and_nobody_is_caught_for_it():
    asked = []

    class Last(StepwiseStrategy):
        def choose(self, view):
            asked.append(view)
            return view.legal_actions()[0]

    state = State.from_position(["7H 7S 9H", "5C 6C"], "7D", "8D 8H 10D")
    state.apply("7S")
    players = [Player("Ala", Last()), Player("Ola", HeuristicStrategy())]
    assert Game(seed=1).play(players, state).winner is players[0]
    assert asked[0].legal_actions() == ["7H", "end"]
    assert "caught" not in [event.kind for event in asked[-1].history]


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        (State.deal(3), "3 seats, and the table has 2"),
        (State.deal(2, Rules(stairs=True)), r"other rules than the table \(stairs=true\)"),
        (State.deal(2).view(0), r"must be a karty\.makao\.State"),
    ],
)
def test_a_state_that_does_not_suit_the_game_is_refused(state, reason):
    with pytest.raises(karty.KartyError, match=reason):
        Game().play([Player(name, RandomStrategy()) for name in "AB"], state)


@pytest.mark.parametrize("engine", ["python", "compiled"])
@pytest.mark.parametrize(
    ("game", "answer", "reason"),
    [
        ("makao", None, "choose must return one of view.legal_actions.*return statement"),
        ("makao", ["pass"], "choose must return one of"),
        ("makao", "end", "played an illegal move: There is nothing to end"),
        ("oczko", True, 'choose must return "take" or "stand"'),
    ],
)
def test_a_wrong_answer_is_blamed_on_choose(engine, game, answer, reason):
    class Wrong((makao if game == "makao" else twentyone).StepwiseStrategy):
        def choose(self, view):
            return answer

    with pytest.raises(karty.StrategyError, match=f"(?s){reason}.*in choose"):
        karty.simulate(game, [Wrong, "random"], 3, seed=1, engine=engine, jobs=1)


def test_a_misspelt_choose_is_named():
    class Typo(StepwiseStrategy):
        def chose(self, view):
            return "pass"

    with pytest.raises(karty.StrategyError, match="Rename chose to choose"):
        karty.simulate("makao", [Typo, "random"], 1)


@pytest.mark.parametrize(
    ("game", "hook"),
    [
        (makao, "best_move"),
        (makao, "ask_suit"),
        (twentyone, "wants_card"),
        (twentyone, "chce_karte"),
    ],
)
def test_a_hook_that_would_hide_choose_is_refused(game, hook):
    methods = {"choose": lambda self, view: "pass", hook: lambda *_: False}
    with pytest.raises(karty.KartyError, match=f"Old has both choose and {hook}"):
        type("Old", (game.StepwiseStrategy,), methods)


def test_choose_under_the_wrong_base_class_is_named():
    class Early(makao.Strategy):
        def choose(self, view):
            return "pass"

    with pytest.raises(karty.StrategyError, match="derive the class from StepwiseStrategy"):
        karty.simulate("makao", [Early, "random"], 1)


def test_cards_that_choose_did_not_pick_get_the_usual_demands():
    def best_move(self, cards, effect, top):
        return [card for card in cards if card.can_follow(top, effect)][:1]

    hooks = {"best_move": best_move, "play_drawn": makao.Strategy.play_drawn}
    stepwise, plain = (
        karty.simulate("makao", [type("Own", (base,), hooks), "random"], 30, 1, jobs=1).tally
        for base in (Search, makao.Strategy)
    )
    assert stepwise == plain


def test_an_illegal_step_is_shown_after_the_steps_before_it_and_self_view_keeps_up():
    class Forgetful(StepwiseStrategy):
        def choose(self, view):
            assert self.view is view
            return "pass" if view.played else "JH"

    strategy = Forgetful()
    strategy.view = start = State.from_position(["JH 9C", "5C"], "7H").view(0)
    with pytest.raises(karty.KartyError, match=r"demand.* \(choose returned pass after JH\)"):
        strategy.plan_move()
    assert strategy.view is start


@pytest.mark.parametrize(
    ("game", "state", "action"),
    [
        (makao, State.deal(2, seed=1), "pass"),
        (twentyone, twentyone.State.from_position(["10H 4S"], seats=3), "take"),
    ],
)
def test_a_view_with_a_seed_gives_an_independent_repeat(game, state, action):
    shares = [game.play_out(state.view(0, rng=seed), action, 5000) for seed in (1, 2, 3, 1)]
    assert len(set(shares)) == 3
    assert shares[0] == shares[3]


def test_a_file_or_a_view_of_the_other_game_is_named():
    with pytest.raises(karty.KartyError, match="Its class Patient plays Makao"):
        karty.simulate("oczko", ["examples/makao_strategy.py", "random"], 1)
    with pytest.raises(karty.KartyError, match=r"not a karty\.twentyone\.View"):
        play_out(twentyone.State.from_position(["2H"]).view(0), "pass", 1)
