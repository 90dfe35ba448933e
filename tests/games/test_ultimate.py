"""Ultimate's rules against a naive reference, and its proofs against plain minimax."""

from functools import cache

import pytest

from noughts import IllegalMoveError, Position, PositionError, analyse, expert, solve
from noughts.coach.findings import Finding
from noughts.coach.notes import hint_note
from noughts.coach.words import BY_LETTER
from noughts.play.session.commands import Action, Load, ShowMove
from noughts.rules.record import Record
from tests.games.test_every_game import random_game
from tests.play.session.people import do, start

EMPTY = Position.parse("ultimate")
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
BOARDS = [
    ["abcdefghi"[board % 3 * 3 + at % 3] + str(board // 3 * 3 + at // 3 + 1) for at in range(9)]
    for board in range(9)
]


def line_in(nine):
    triples = ({nine[int(at)] for at in line} for line in LINES)
    return next((marks.pop() for marks in triples if marks in ({"x"}, {"o"})), None)


def by_the_rules(moves):
    """Return the status, and the legal moves."""
    marks = {cell: "xo"[number % 2] for number, cell in enumerate(moves)}
    owners = [line_in([marks.get(cell) for cell in board]) for board in BOARDS]
    free = [
        set() if owner else set(board) - set(marks)
        for board, owner in zip(BOARDS, owners, strict=True)
    ]
    if line_in(owners) or not any(free):
        return line_in(owners) or "draw", set()
    sent = [free[board.index(moves[-1])] for board in BOARDS if moves and moves[-1] in board]
    return "playing", set().union(*(sent if any(sent) else free))


@cache
def minimax(position):
    """Score a win in n plies as 100 - n, a loss as n - 100, and a draw as 0."""
    if not position.moves:
        return -100 if position.winner else 0
    best = max(-minimax(position.play(move)) for move in position.moves)
    return best - (best > 0) + (best < 0)


def as_value(score):
    return ("draw", None) if score == 0 else ("win" if score > 0 else "loss", 100 - abs(score))


def late_positions():
    for seed in range(24):
        for position in random_game(EMPTY, seed)[1][:-1]:
            if sum(board.empty.bit_count() for board in position.boards) <= 9:
                yield position
                break


def test_random_games_follow_the_rules():
    results = set()
    for seed in range(60):
        moves, positions = random_game(EMPTY, seed)
        for count, position in enumerate(positions):
            assert (position.status, set(position.moves)) == by_the_rules(moves[:count])
        results.add(position.status)
    assert results == {"x", "o", "draw"}


def test_the_number_of_ways_to_begin():
    positions, counts = [EMPTY], []
    for _ in range(4):
        positions = [position.play(move) for position in positions for move in position.moves]
        counts.append(len(positions))
    assert counts == [81, 720, 6336, 55080]


def test_proofs_agree_with_minimax():
    values = set()
    for position in late_positions():
        analysis, (value, move) = analyse(position), solve(position)
        assert analysis[:2] == as_value(minimax(position))
        for cell, *found in analysis.moves:
            score = -minimax(position.play(cell))
            assert tuple(found) == as_value(score - (score > 0) + (score < 0))
        assert value == as_value(-minimax(position.play(move)))[0] == analysis.value
        assert as_value(-minimax(position.play(expert(position))))[0] == value
        values.add(value)
    assert values == {"win", "draw", "loss"}


def test_the_opening_is_opinion_and_not_proof():
    assert solve(EMPTY, seconds=0.05) == ("unknown", None)


def test_a_move_in_the_wrong_board_is_told_where_to_go():
    with pytest.raises(IllegalMoveError, match=r"e5 is in the centre.*top left board, a1 to c3"):
        EMPTY.play("d1").play("e5")


@pytest.mark.parametrize(
    ("rows", "rest", "cause"),
    [
        (["x........"], "o -", "needs its last move"),
        (["x........"], "o b1", "must be a mark of x's"),
        (["xx......."], "o a1", "take turns"),
        (["xxx......", "ooo......"], "x a2", "both sides have a line in the top left"),
        (["xxx...oo.", "x.....o.."], "o a2", "closed before the last move"),
        (["x..."], "o a1", "rows of one length"),
    ],
)
def test_a_position_that_no_game_reaches_gets_its_reason(rows, rest, cause):
    with pytest.raises(PositionError, match=cause):
        Position.parse(f"ultimate {'/'.join([*rows, *['.' * 9] * 9][:9])} {rest}")


def test_the_coach_speaks_of_boards(store):
    session = start(store)
    session.apply(Action.ANALYSE)
    session.apply(Load(b"ultimate: e5 d4 b2 e4 e2 f4 h2"))
    assert (
        "sends O to the centre board, which they can win" in do(session, ShowMove(5)).remark.reasons
    )
    assert "wins the centre board" in do(session, ShowMove(6)).remark.reasons
    assert "gives O a free move" in do(session, ShowMove(7)).remark.reasons


@pytest.mark.parametrize(
    ("moves", "move", "told"),
    [
        ("e5 d4 b2 e4", "e2", "e2, though it sends O to the centre board, which they can win."),
        ("e5 d4 b2 e4 e2", "f4", "f4: it wins the centre board."),
    ],
)
def test_a_hint_never_gives_a_drawback_as_its_reason(moves, move, told):
    position = Record.begin(Position.parse("ultimate")).play(*moves.split()).position
    assert hint_note(position, Finding(advice=move), BY_LETTER).text.startswith(f"Play {told}")
