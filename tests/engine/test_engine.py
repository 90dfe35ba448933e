"""The solver and the analysis, against the naive reference and against published values."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count
from math import inf
from random import Random

import pytest

from noughts import Mark, Position, Rules, analyse, solve
from noughts.engine.board import Board
from noughts.engine.budget import Budget
from noughts.engine.large import LargeSolver
from noughts.engine.proof.exhaustive import ExhaustiveSearch
from noughts.engine.proof.pairing import find_pairing
from noughts.engine.proof.sequences import threat_sequence
from noughts.engine.proof.tables import Tables
from noughts.engine.proof.threats import WON, ThreatSearch
from tests import reference
from tests.engine import crosscheck


@pytest.mark.parametrize("first", Mark)
def test_every_3x3_position(first):
    for position in reference.unfinished(Rules(), first):
        crosscheck.compare_analysis(position)


def test_random_positions_of_many_shapes():
    seen = crosscheck.compare_random(200, seed=0, empties=range(5, 10))
    kinds = "win", "draw", "loss", "threat search", "zone of a win"
    assert min(seen[kind] for kind in kinds) > 12


def test_pruning_on_more_open_boards():
    rng, used = Random(0), []
    for _ in range(40):
        rules = rng.choice([Rules(4, 4), Rules(5, 4), Rules(4, 5), Rules(5, 5), Rules(3, 7, 4)])
        used += crosscheck.compare_pruning(reference.random_position(rng, rules, 12))
        reference.forget()
    assert {"pairing", "zone of a defence", "threat sequence", "threat search alone"} <= set(used)


@pytest.mark.parametrize("rules", [Rules(5, 5), Rules(8, 6, 5), Rules(7, 7), Rules(5, 9, 5)])
def test_pairings_on_larger_boards_really_cover_every_line(rules):
    rng, found = Random(0), 0
    for _ in range(60):
        position = reference.random_position(rng, rules, rules.width * rules.height * 2 // 3)
        board = Board.of(position)
        if (paired := find_pairing(board.layout.grid, board.mine, board.theirs)) is not None:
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


@pytest.mark.parametrize("first", Mark)
def test_the_proof_search_agrees_with_plain_minimax(first):
    prover = LargeSolver().prover
    for position in reference.unfinished(Rules(), first):
        assert prover.exactly(position) == analyse(position)[:2]


def test_tiny_tables_forget_but_never_mislead():
    solver = LargeSolver()
    tables = solver.prover.tables = Tables(generation=100)
    for rules, value in (Rules(5, 4), "draw"), (Rules(6, 6), "win"), (Rules(4, 5), "draw"):
        assert solver.solve(Position(rules), Budget(60)).value == value
    assert max(map(len, vars(tables).values())) <= 200


def steps_to_solve(solver, rules):
    steps = count()
    search = ExhaustiveSearch(solver.prover.tables, Budget(inf, steps.__next__))
    assert not search.attack(Board.of(Position(rules))).won
    return next(steps)


def test_a_solver_keeps_what_it_knows_of_one_board_while_it_works_on_another():
    solver, boards = LargeSolver(), (Rules(5, 4), Rules(4, 5))
    alone = [steps_to_solve(LargeSolver(), rules) for rules in boards]
    assert [steps_to_solve(solver, rules) for rules in boards] == alone
    assert min(alone) > 0
    assert [steps_to_solve(solver, rules) for rules in boards] == [0, 0]


def test_threads_may_share_the_librarys_solver():
    boards = [Rules(6, 5), Rules(5, 6), Rules(5, 5), Rules(6, 5)]
    with ThreadPoolExecutor(4) as pool:
        values = [solution.value for solution in pool.map(solve, map(Position, boards))]
    assert values == ["win", "win", "draw", "win"]


def test_the_caller_can_cancel_a_search():
    def cancel():
        raise KeyError

    with pytest.raises(KeyError):
        LargeSolver().solve(Position(Rules(15, 15)), Budget(inf, cancel))


def after(moves, side=15):
    position = Position(Rules(side, side))
    for move in moves.split():
        position = position.play(move)
    return position


WINS_BY_THREES = [
    after("g6 g7 h7 i7 h8 g9 i8 h9 i9 j9"),
    after("e5 d6 f5 e6 f6 e7", side=10),
    after("h8 i9 i7 g9 j7 k7 j8 i8 h6 g5 j9 j6 j10 j11 l10 k9"),
    after("h8 a1 i8 o1 j9 a15 j10 o15"),
]  # fmt: skip


@pytest.mark.parametrize("position", WINS_BY_THREES, ids=["15x15", "10x10", "a game", "two threes"])
def test_a_win_by_threes_is_found_and_beats_every_sensible_defence(position):
    assert threat_sequence(Board.of(position), Tables(), Budget(inf)) is None
    assert ThreatSearch(Tables(), Budget(60)).attack(Board.of(position)) == WON
    seen = set()
    crosscheck.beats_every_defence(position, seen)
    assert len(seen) > 15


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
        expected, analysis = reference.minimax(position), LargeSolver().analyse(position, Budget(0))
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
