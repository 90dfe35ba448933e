"""The four levels."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise, product
from random import Random

import pytest

from noughts import IllegalMoveError, Mark, Position, Rules, easy, expert, medium, random, solve
from noughts.rules.opponents import NAMED_LEVELS
from tests import reference


class EveryChoice(Random):
    """Records the options that a player was about to draw from."""

    def choice(self, options):
        self.options = options
        return options[0]


@cache
def expert_moves(position):
    rng = EveryChoice()
    expert(position, rng=rng)
    return [move.cell for move in rng.options]


@cache
def win_chances(position, mark):
    """The expert's chance against a random opponent, for each way that it may break its ties."""
    if not position.moves:
        assert position.winner != mark.other
        return {Fraction(position.winner == mark)}
    if position.turn == mark:
        return set().union(*(win_chances(position.play(m), mark) for m in expert_moves(position)))
    replies = [win_chances(position.play(move), mark) for move in position.moves]
    return {sum(chances) / len(replies) for chances in product(*replies)}


@pytest.mark.parametrize("first", Mark)
def test_expert_never_loses_and_wins_all_that_can_be_won(first):
    assert win_chances(Position(turn=first), first) == {Fraction(191, 192)}
    assert win_chances(Position(turn=first), first.other) == {Fraction(866, 945)}


def test_expert_wins_fastest_and_loses_slowest_everywhere():
    for position in reference.unfinished(Rules()):
        worths = reference.minimax(position)
        best = max(worths.values(), key=reference.preference)
        assert {worths[move] for move in expert_moves(position)} == {best}


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("x../.o./.x. o", {"a2", "c2", "a3", "c3"}),
        ("x../.o./..x o", {"b1", "a2", "c2", "b3"}),
        ("xxo/ox./o.. x", {"b3", "c3"}),
        ("xox/.o./x.. o", {"b3"}),
    ],
)
def test_expert_avoids_the_usual_mistakes(text, right):
    assert set(expert_moves(Position.parse(text))) <= right


def test_easy_takes_wins_and_medium_also_blocks():
    rng, easy_blocked = Random(0), Counter()
    for position in reference.unfinished(Rules()):
        own, other, empty = reference.squares(position)
        wins, blocks = (
            {reference.name(Rules(), s) for s in empty if reference.completes(Rules(), side, s)}
            for side in (own, other)
        )
        assert medium(position, rng=rng) in (wins or blocks or position.moves)
        move = easy(position, rng=rng)
        assert move in (wins or position.moves)
        if blocks and not wins:
            easy_blocked[move in blocks] += 1
    assert easy_blocked[True] > easy_blocked[False] > 50


def test_medium_can_be_forked():
    position = Position.parse("x../.o./..x o")
    assert "c1" in {medium(position, rng=Random(seed)) for seed in range(20)}


def test_random_draws_from_all_the_empty_squares():
    rng, position = EveryChoice(), Position.parse("xx./oo./...")
    random(position, rng=rng)
    assert rng.options == position.moves


@pytest.mark.parametrize("player", [random, easy, medium, expert])
def test_no_move_in_a_finished_game(player):
    with pytest.raises(IllegalMoveError):
        player(Position.parse("xox/xxo/oxo"))


def level_player(level, rng, seconds):
    players = {"random": random, "easy": easy, "medium": medium}
    return partial(players.get(level) or partial(expert, seconds=seconds), rng=rng)


def play_out(position, players):
    while position.moves:
        position = position.play(players[position.turn](position))
    return position.status


@pytest.mark.parametrize(("rules", "games"), [(Rules(), 300), (Rules(5, 5), 12), (Rules(9, 9), 6)])
@pytest.mark.usefixtures("hasty_clock")
def test_each_level_beats_the_one_below(rules, games):
    rng = Random(0)
    for weaker, stronger in pairwise(NAMED_LEVELS):
        players = {"x": level_player(stronger, rng, 0.05), "o": level_player(weaker, rng, 0.05)}
        score = Counter(play_out(Position(rules, "xo"[n % 2]), players) for n in range(games))
        assert score["x"] > score["o"], (stronger, score)


def results_against_every_reply(position, mark):
    if not position.moves:
        return {position.status}
    moves = [expert(position, seconds=5)] if position.turn == mark else position.moves
    return set().union(*(results_against_every_reply(position.play(m), mark) for m in moves))


@pytest.mark.parametrize("rules", [Rules(4, 3), Rules(4, 4, 3)])
def test_expert_wins_against_every_defence(rules):
    assert results_against_every_reply(Position(rules), "x") == {"x"}


@pytest.mark.parametrize(
    ("rules", "mark", "results"),
    [
        (Rules(4, 4), "o", {"o", "draw"}),
        (Rules(5, 5), "o", {"o", "draw"}),
        (Rules(5, 5), "x", {"x", "draw"}),
        (Rules(6, 6), "x", {"x"}),
    ],
)
@pytest.mark.usefixtures("hasty_clock")
def test_expert_keeps_the_value_of_larger_boards(rules, mark, results):
    rng = Random(0)
    for level in "medium", "medium", "expert":
        players = dict.fromkeys("xo", level_player(level, rng, 0.05))
        players[mark] = level_player("expert", rng, 10)
        assert play_out(Position(rules), players) in results


@pytest.mark.parametrize("seconds", [0, 0.1])
@pytest.mark.parametrize(
    ("moves", "right"),
    [
        ("h8 a1 i8 a2 j8 a3 k8 a4", {"g8", "l8"}),
        ("h8 g8 i8 a1 j8 a19 k8", {"l8"}),
        ("h8 a1 i9 s1 j10", {"g7", "k11"}),
        ("h8 a1 i8 s1 k8", {"g8", "j8", "l8"}),
    ],
)
def test_expert_wins_blocks_and_stops_an_open_three_even_with_no_time(moves, right, seconds):
    position = Position(Rules(19, 19))
    for move in moves.split():
        position = position.play(move)
    assert expert(position, seconds=seconds) in right


@pytest.mark.parametrize(("moves", "right"), [("", "h8"), ("h8 g8 i8 a1 j8 a15 k8", "l8")])
def test_expert_does_not_think_when_there_is_nothing_to_think_about(moves, right):
    position = Position(Rules(15, 15))
    for move in moves.split():
        position = position.play(move)
    assert expert(position, seconds=86_400) == right


def test_expert_makes_a_threat_of_its_own_in_a_lost_game():
    position = Position(Rules(6, 6)).play("d3").play("c4").play("c3")
    assert solve(position).value == "loss"
    assert expert(position, seconds=10) == "b3"  # blocks, as e3 would, and lines up with c4
