"""Positions, moves and notation."""

import copy
import pickle
from collections import Counter
from functools import cache
from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noughts import (
    IllegalMoveError,
    Mark,
    NoughtsError,
    Position,
    PositionError,
    Rules,
    RulesError,
    UnreadableMoveError,
)
from tests import reference


def after(moves, start=None):
    position = start or Position()
    for move in moves.split():
        position = position.play(move)
    return position


def test_the_known_count_of_positions():
    statuses = Counter(position.status for position in reference.reachable(Rules()))
    assert statuses == {"playing": 4520, "x": 626, "o": 316, "draw": 16}


@pytest.mark.parametrize("first", Mark)
def test_the_known_count_of_games(first):
    @cache
    def games(position):
        if not position.moves:
            return Counter([position.status])
        return sum((games(position.play(move)) for move in position.moves), Counter())

    assert games(Position(turn=first)) == {first: 131_184, first.other: 77_904, "draw": 46_080}


def test_parse_accepts_exactly_the_positions_that_a_game_can_reach():
    accepted = set()
    for cells, turn in product(map("".join, product("xo.", repeat=9)), Mark):
        try:
            accepted.add(Position.parse(f"{cells[:3]}/{cells[3:6]}/{cells[6:]} {turn}"))
        except PositionError:
            continue
    assert accepted == {at for first in Mark for at in reference.reachable(Rules(), first)}


@pytest.mark.parametrize("rules", [*reference.SHAPES, Rules(20, 20), Rules(19, 3, 19)], ids=str)
def test_random_games_end_exactly_when_a_line_is_made(rules):
    rng = Random(0)
    for _ in range(5):
        position = Position(rules)
        while position.moves:
            own, _, empty = reference.squares(position)
            square, mover = rng.choice(sorted(empty)), position.turn
            position = position.play(reference.name(rules, square))
            assert position.winner == (mover if reference.completes(rules, own, square) else None)
        assert Position.parse(str(position)) == position
        assert Position.parse(str(position)).status == position.status


@pytest.mark.parametrize(
    ("start", "moves", "status"),
    [
        ("xoo/xox/.xo x", "7", "x"),
        ("xox/.xo/oxo x", "4", "draw"),
        (".../.../...", "3 1 5 2 7", "x"),
        ("xx.x/oo../..../.... o 3", "", "playing"),
        ("..../..../..../.... x 3", "b1 a1 c2 a2 d3", "x"),
        ("xx.xx/oo.oo/...../..... x 3", "c1", "x"),
    ],
)
def test_endings(start, moves, status):
    position = after(moves, Position.parse(start))
    assert position.status == status
    assert bool(position.moves) == (status == "playing")


def test_two_lines_at_once_are_both_reported():
    position = Position.parse(".xx/xoo/xoo x").play(1)
    assert position.winning_lines == (("a1", "b1", "c1"), ("a1", "a2", "a3"))


@pytest.mark.parametrize("move", ["c2", " C2\r\n", "c 2", "2 3", "2,3", "(2, 3)", "6", 6])
def test_every_spelling_of_a_move(move):
    assert str(Position().play(move)) == ".../..x/... o 3"


@pytest.mark.parametrize("move", ["", "abc", "²", "1 2 3", "1.5", "b", "9" * 5000, None])
def test_unreadable_moves(move):
    with pytest.raises(UnreadableMoveError, match="1 to 9"):
        Position().play(move)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        *[(move, "off the board") for move in ("0", "10", "99", "-1", "d1", "a0", "4,1", "1,-1")],
        ("5 b2", "5 is taken"),
        ("1 4 2 5 3 6", "game is over"),
    ],
)
def test_illegal_moves_name_the_cause_and_the_position(moves, cause):
    with pytest.raises(IllegalMoveError, match=cause) as caught:
        after(moves)
    assert str(after(moves.rpartition(" ")[0])) in caught.value.__notes__[0]


def test_numbers_name_squares_on_3x3_only():
    with pytest.raises(UnreadableMoveError, match="a1 to d4"):
        Position(Rules(4, 4)).play("5")


@pytest.mark.parametrize(
    ("text", "full"),
    [
        ("  X__/-O-/...  ", "x../.o./... x 3"),
        ("x../.../...", "x../.../... o 3"),
        ("o../.../...", "o../.../... x 3"),
        ("xxx/oo./o..", "xxx/oo./o.. o 3"),
        ("..../..../..../.... O", "..../..../..../.... o 4"),
    ],
)
def test_parse_fills_in_what_is_left_out(text, full):
    assert str(Position.parse(text)) == full


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "ROWS"),
        ("x../..", "one length"),
        ("x.z/.../...", "'z' is not a square"),
        (".../.../... z", "x or o"),
        (".../.../... x ²", "a number"),
        (".../.../... x 4", "3 long"),
        ("../..", "3 to 20"),
        ("xx./.../...", "take turns"),
        ("x../.../... x", "o's turn"),
        ("xxx/ooo/...", "both sides"),
        ("xxx/oo./o.. x", "after x had a line"),
        ("xxx./oo.o/xxx./oo.. o 3", "no one move"),
        ("." * 5000, "4,096"),
    ],
)
def test_parse_gives_the_reason_for_a_refusal(text, cause):
    with pytest.raises(PositionError, match=cause):
        Position.parse(text)


def test_default_lines_and_limits():
    assert [Rules(19, side).line for side in range(3, 9)] == [3, 4, 4, 4, 5, 5]
    for sizes in (2, 3), (3, 21), (5, 4, 6), (5, 5, 2):
        with pytest.raises(RulesError):
            Rules(*sizes)


def test_positions_are_values():
    position = after("1 5 9")
    assert {position, after("9 5 1"), pickle.loads(pickle.dumps(position))} == {position}
    assert copy.deepcopy(position) == eval(repr(position)) == position
    assert (position["a1"], position[5], position["b1"]) == (Mark.X, Mark.O, None)
    assert Position(turn=Mark.O) != Position() != Position(Rules(4, 3))
    with pytest.raises(AttributeError):
        position.turn = Mark.X


@settings(derandomize=True, database=None, max_examples=300, deadline=None)
@given(st.text() | st.text("xo./ 3-(,)a²\x1b"))
def test_any_text_is_read_or_refused_in_one_printable_line(text):
    for read in Position.parse, Position().play:
        try:
            assert isinstance(read(text), Position)
        except NoughtsError as error:
            assert not any(char in str(error) for char in "\n\r\x1b")


def test_every_way_of_making_rules_checks_them():
    assert Rules()._replace(width=5) == Rules._make([5, 3, 3]) == (5, 3, 3)
    with pytest.raises(RulesError):
        Rules()._replace(width=30)
    with pytest.raises(RulesError):
        Rules._make([3, 3, 4])


@pytest.mark.parametrize(
    "text",
    [
        "x..x.o.o.",
        "X  /X O/ O ",
        "X  /X O/ O",
        "  X  /X O/ O  x 3",
        "X  X O O ",
        "x..|x.o|.o.",
        "x.. / x.o / .o. x",
        "x..\r\nx.o\r\n.o.\r\n",
        "x,b,b,x,b,o,b,o,b",
        "x, b, b, x, b, o, b, o, b x 3",
        "x,,/x,,o/,o,",
        '["X  ","X O"," O "]',
        '[["X",null,null],["X",null,"O"],[null,"O",null]]',
        "[['X', None, None], ['X', None, 'O'], [None, 'O', None]] x",
        '["X", "", "", "X", " ", "O", null, "O", null]',
    ],
)
def test_boards_as_people_write_them(text):
    assert str(Position.parse(text)) == "x../x.o/.o. x 3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x00/000/000", "could be an O or an empty"),
        ("[[0, 0, 0], [0, 0, 0], [0, 0, 0]]", "could be an O or an empty"),
        ("x..", "on one line"),
        ("x..x.o.o..", "on one line"),
        ("x../.o./.. x 3", "one length"),
        ("xo/xox/oxo", "one length"),
    ],
)
def test_a_board_that_could_mean_two_things_is_refused(text, cause):
    with pytest.raises(PositionError, match=cause):
        Position.parse(text)


def test_every_3x3_board_survives_each_spelling():
    for position in reference.reachable(Rules(), Mark.O):
        rows, turn = str(position).split()[0], position.turn
        assert Position.from_rows(position.to_rows(), turn=turn) == position
        for text in rows.replace(".", " "), rows.replace("/", ""), str(position.to_rows()):
            assert Position.parse(f"{text} {turn}") == position, text


def test_rows_are_the_courses():
    rows = [["X", None, None], [None, "O", None], [None, None, None]]
    assert Position.parse("x../.o./...").to_rows() == rows
    assert Position.from_rows(["....."] * 5, line=3).rules == Rules(5, 5, 3)


def test_a_notebook_gets_a_drawing():
    drawing = ElementTree.fromstring(Position.parse("xxx/oo./...")._repr_svg_())
    kinds = Counter(part.get("class") for part in drawing)
    assert (kinds["x"], kinds["o"], kinds["strike"]) == (3, 2, 1)
