"""The solver and the analysis, against the naive reference and against published values."""

from random import Random

import pytest

from noughts import Mark, Position, Rules, analyse, solve
from noughts.engine import memory
from noughts.engine.board import Board
from noughts.engine.pairing import find_pairing
from tests import crosscheck, reference


@pytest.mark.parametrize("first", Mark)
def test_every_3x3_position(first):
    for position in reference.unfinished(Rules(), first):
        crosscheck.compare_analysis(position)


def test_random_positions_of_many_shapes():
    seen = crosscheck.compare_random(300, seed=0, empties=range(5, 10))
    assert min(seen[kind] for kind in ("win", "draw", "loss", "hunt", "zone of a win")) > 20


def test_pruning_on_more_open_boards():
    rng, used = Random(0), []
    for _ in range(40):
        rules = rng.choice([Rules(4, 4), Rules(5, 4), Rules(4, 5), Rules(5, 5), Rules(3, 7, 4)])
        used += crosscheck.compare_pruning(reference.random_position(rng, rules, 12))
        reference.forget()
    assert {"pairing", "zone of a defence", "threat sequence", "hunt"} <= set(used)


@pytest.mark.parametrize("rules", [Rules(5, 5), Rules(8, 6, 5), Rules(7, 7), Rules(5, 9, 5)])
def test_pairings_on_larger_boards_really_cover_every_line(rules):
    rng, found = Random(0), 0
    for _ in range(60):
        position = reference.random_position(rng, rules, rules.width * rules.height * 2 // 3)
        if (paired := find_pairing(Board.of(position))) is not None:
            _, other, empty = reference.squares(position)
            cells = {square for square in empty if paired >> square & 1}
            lines = {line for through in reference.lines_through(rules) for line in through}
            assert reference.can_be_paired([line & cells for line in lines if not line & other])
            found += 1
    assert found > 5


@pytest.mark.parametrize(
    ("sizes", "value"),
    [
        *[(sizes, "draw") for sizes in ((4, 4, 4), (5, 4, 4), (5, 5, 4), (6, 6, 5), (7, 7, 5))],
        *[(sizes, "win") for sizes in ((4, 3, 3), (6, 5, 4), (5, 6, 4), (6, 6, 4), (7, 7, 4))],
    ],
)
def test_empty_boards(sizes, value):
    position = Position(Rules(*sizes))
    solution = solve(position)
    assert solution.value == value
    assert solve(position.play(solution.move)).value == {"win": "loss", "draw": "draw"}[value]


def test_tiny_tables_forget_but_never_mislead(monkeypatch):
    monkeypatch.setattr(memory, "GENERATION", 50)
    memory.memory_for.cache_clear()
    assert solve(Position(Rules(5, 4))).value == "draw"
    for table in memory.memory_for(Rules(5, 4)):
        assert len(table._young) + len(table._old) <= 100
    assert solve(Position(Rules(6, 6))).value == "win"


def test_out_of_time_is_unknown_and_the_moves_are_still_ranked():
    position = Position(Rules(19, 19))
    assert solve(position, seconds=0.05) == ("unknown", None)
    value, plies, moves = analyse(position, seconds=0.05)
    assert (value, plies, len(moves), moves[0].cell) == ("unknown", None, 361, "j10")
    assert {move.value for move in moves} == {"unknown"}


def test_with_no_time_nothing_false_is_said():
    rng, proven = Random(3), 0
    for _ in range(150):
        position = reference.random_position(rng, rng.choice(reference.SHAPES[4:]), 7)
        memory.memory_for.cache_clear()
        expected, analysis = reference.minimax(position), analyse(position, seconds=0)
        best = max(expected.values(), key=reference.preference)
        for (value, plies), truth in [
            (analysis[:2], best),
            *((move[1:], expected[move.cell]) for move in analysis.moves),
        ]:
            assert value in ("unknown", truth[0])
            assert plies in (None, truth[1])
            proven += value != "unknown"
    assert proven > 100


def test_a_finished_position_has_no_value():
    position = Position.parse("xxx/oo./...")
    assert analyse(position) == (None, None, ())
    assert solve(position) == (None, None)
