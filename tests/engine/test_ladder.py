"""Levels 1 to 10, and the ladder that finds a person's."""

from itertools import count, pairwise
from random import Random

import pytest

from noughts import Position, Rules, analyse
from noughts.common import clock
from noughts.engine.budget import Budget
from noughts.engine.levels import level_move
from noughts.engine.solvers import Solvers
from noughts.rules.opponents import RUNGS, Level
from noughts.rules.record import Record
from tests.conftest import against

SOLVERS = Solvers()


def move_of(level, record, seed):
    return level_move(level, record.position, Random(seed), SOLVERS, Budget(1), record.last)


@pytest.mark.parametrize(
    "game", [("--board", "3x3"), ("--board", "9x9"), ("--variant", "ultimate")], ids=str
)
def test_a_seed_repeats_a_game_however_slow_the_machine(run, monkeypatch, game):
    match = "match", "level6", "Level 2", *game, "--games", 2, "--seed", 5, "--list", "--json"
    usual = run(*match).json
    monkeypatch.setattr(clock, "elapsed", count(step=100).__next__)
    assert run(*match).json == usual
    assert usual[0]["moves"] != usual[1]["moves"]


def test_a_level_owes_nothing_to_what_was_asked_before():
    record = Record.begin(Position(Rules(15, 15))).play("h8", "i9", "h9", "h7", "g8", "i8")
    before = move_of(Level.LEVEL7, record, 0)
    SOLVERS.of(record.start).analyse(record.position, Budget(0.2))
    assert move_of(Level.LEVEL7, record, 0) == before


@pytest.mark.parametrize("start", [".../.../...", "misere"])
def test_losing_mistakes_grow_rarer_with_each_level_and_end_at_the_top(start):
    rng, cases = Random(0), []
    while len(cases) < 80:
        record = Record.begin(Position.parse(start))
        while record.to_move:
            value, _, moves = analyse(record.position)
            if losing := {move.cell for move in moves if move.value == "loss" != value}:
                cases.append((record, losing))
            record = record.play(rng.choice(record.position.moves))
    errors = [
        sum(move_of(level, it, seed) in losing for seed, (it, losing) in enumerate(cases))
        for level in (*RUNGS[:7:2], RUNGS[-1])
    ]
    assert all(weaker > stronger for weaker, stronger in pairwise(errors))
    assert errors[-1] == 0


def test_a_weak_level_misses_a_diagonal_or_a_far_threat_more_than_a_plain_one():
    def misses(moves, block):
        record = Record.begin(Position(Rules(15, 15))).play(*moves.split())
        return sum(move_of(Level.LEVEL2, record, seed) != block for seed in range(200))

    plain = misses("e8 d8 f8 a1 g8 o1 h8", "i8")
    assert 0 < 1.4 * plain < misses("e5 d4 f6 a1 g7 o1 h8", "i9")
    assert 1.4 * plain < misses("h8 d8 g8 a1 f8 o1 e8", "i8")


def play_out(run, result, *flags):
    """Play the ladder on 3x3 with one seed after another, until a game ends as wanted."""
    for seed in count():
        typed = "|".join("513792468")
        game = *against("ladder", "--seed", seed, *flags), "--games", 1
        out = run(*game, typed=typed).out
        yield out
        if result in out:
            return


def test_the_ladder_follows_each_persons_results_on_each_board(run):
    level = 3
    for out in (*play_out(run, "Ann wins!"), *play_out(run, "Computer wins!")):
        assert f"plays at level {level}." in out
        step = ("Ann wins!" in out) - ("Computer wins!" in out and level > 1)
        level += step
        assert (f"Up to level {level}." in out, "Down to" in out) == (step > 0, step < 0)
    for other in ("--name", "Bob"), ("--board", "5x5"):
        assert "plays at level 3." in run(*against("ladder"), *other).out
    assert f"plays at level {level}." in run(*against("LADDER"), "--name", "ann").out


def test_the_ladder_is_for_people_only(run):
    code, _, err = run("match", "ladder", "easy")
    assert code == 2
    assert "level1 to level10" in err


@pytest.mark.parametrize("game", [(), ("--variant", "vanishing")], ids=str)
def test_random_play_beats_level_1_in_most_games(run, game):
    (score,) = run("match", "random", "level1", *game, "--games", 200, "--seed", 1, "--json").json
    assert score["wins"][0] > 100
