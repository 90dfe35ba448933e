"""Hints, reviews and puzzles: everything that they say must be true."""

import re
from collections import Counter
from random import Random

import pytest

from noughts import Mark, Position, Rules, analyse
from noughts.coach.hints import hint
from noughts.coach.puzzles import Course, Puzzle
from noughts.coach.review import losing_step, review
from noughts.engine.analysis import Move, Solution
from tests import reference

LINES = {
    "top row": {0, 1, 2},
    "middle row": {3, 4, 5},
    "bottom row": {6, 7, 8},
    "left column": {0, 3, 6},
    "middle column": {1, 4, 7},
    "right column": {2, 5, 8},
    "diagonal 1-5-9": {0, 4, 8},
    "diagonal 3-5-7": {2, 4, 6},
}


def named(text):
    lines = [line for name, line in LINES.items() if name in text]
    assert lines
    return lines


def threats(own, other):
    return {min(line - own) for line in LINES.values() if len(line - own) == 1 and not line & other}


def forks(own, other):
    return {s for s in set(range(9)) - own - other if len(threats(own | {s}, other)) > 1}


def check_hint(position, text):
    """Test each claim against the naive rules, and return the kinds of claim made."""
    own, other, _ = reference.squares(position)
    worths, square = reference.minimax(position), int(text[5]) - 1
    value, plies = worths[reference.name(Rules(), square)]
    mine = own | {square}
    assert (value, plies) == max(worths.values(), key=reference.preference)
    claims = {
        "every move draws": lambda: set(worths.values()) == {("draw", None)},
        "it wins, on (.*)": lambda lines: all(line <= mine for line in named(lines)),
        "blocks (.)'s threat on (.*?)(?: and makes|\\.)": lambda mark, lines: (
            mark.lower() == position.turn.other
            and all(line - other == {square} for line in named(lines))
        ),
        "makes (two|several) threats at once, on (.*)": lambda count, lines: (
            len(named(lines)) > 1
            and (count == "two") == (len(threats(mine, other)) == 2)
            and {s for line in named(lines) for s in line - mine} == threats(mine, other)
        ),
        "stops a fork.* on (.*?)\\.": lambda squares: (
            {int(s) - 1 for s in re.findall(r"\d", squares)} == forks(other, own)
            and not forks(other, mine)
        ),
        "threatens (.*), which forces . to reply on (.)": lambda lines, reply: (
            named(lines)[0] - mine == threats(mine, other) == {int(reply) - 1}
            and not threats(other, mine)
        ),
        "lies on (.) lines? still open to you, and closes (.)": lambda built, closed: (
            [int(built), int(closed)]
            == [sum(square in n and not n & side for n in LINES.values()) for side in (other, own)]
        ),
        "proven win in (.)": lambda moves: (value, plies) == ("win", 2 * int(moves) - 1),
        "holds the draw": lambda: value == "draw",
        "can force a win": lambda: value == "loss",
    }
    made = [pattern for pattern in claims if re.search(pattern, text)]
    for pattern in made:
        assert claims[pattern](*re.search(pattern, text).groups()), (position, text)
    assert set(made) & set(list(claims)[:7]), text
    return made


@pytest.mark.parametrize("first", Mark)
def test_every_3x3_hint_is_a_best_move_with_a_true_reason(first):
    claims = Counter()
    for position in reference.unfinished(Rules(), first):
        claims.update(check_hint(position, hint(position, 1).text))
    assert len(claims) == 10


def test_a_large_board_hint_separates_proof_from_opinion():
    position = Position(Rules(15, 15))
    assert "my opinion" in hint(position, 0.05).text
    for move in "h8", "a1", "i8", "a3", "j8", "a5":
        position = position.play(move)
    text = hint(position, 0.05).text
    assert re.search("two threats at once, on the line ..-.. and the line.* proven win", text)


def random_game(rng, position):
    moves = []
    while position.moves:
        moves.append(rng.choice(position.moves))
        position = position.play(moves[-1])
    return moves, position


def test_reviews_of_random_games_agree_with_minimax():
    rng = Random(0)
    for _ in range(300):
        start = Position(turn=rng.choice(list(Mark)))
        moves, end = random_game(rng, start)
        steps = review(start, moves, 1)
        for step in steps:
            worths, best = reference.minimax(step.position), reference.value_of(step.position)
            assert (step.before, step.after) == (best, worths[step.cell][0])
            assert step.went_wrong == (step.before != step.after) == ("gave away" in step.comment)
            if step.went_wrong:
                assert set(step.better) == {cell for cell in worths if worths[cell][0] == best}
                check_refutation(step.position.play(step.cell), step.punishment)
        if end.winner:
            lost = losing_step(steps, end.winner.other)
            assert lost.before != "loss"
            assert {step.after for step in steps[lost.number - 1 :: 2]} == {"loss"}


def check_refutation(position, text):
    goal, move = re.search(r"could then (force a win|hold the draw) with (\w+)", text).groups()
    value, _ = reference.minimax(position)[reference.name(Rules(), int(move) - 1)]
    assert value == ("win" if goal == "force a win" else "draw")
    if line := re.search(r"Play might go (.*?)\.", text):
        end = position
        for move in line[1].split(", "):
            end = end.play(move)
        assert end.winner == position.turn


def test_review_command(run):
    out = run("review", "--moves", "B2, (1, 2) 1,1 9 3 7").out
    assert "Move 2, O on 2: a mistake." in out
    assert "gave away the draw. X could then force a win with 1" in out
    assert "Playing 1, 3, 7 or 9 would have held the draw." in out
    assert "Move 5, X on 3: a mistake." in out
    assert "gave away the win" in out
    assert "Nobody made a mistake." in run("review", "--moves", "1 5", "--first", "o").out


def test_a_large_board_review_says_what_is_not_proven(run):
    moves = "h8 h9 i8 a1 j8 a3 k8 a5 l8"
    out = run("review", "--moves", moves, "--board", "15x15", "--time", 0.3).out
    assert "Move 1, X on h8: Nothing is proven here." in out
    assert "loses by force; it is not proven that any move held" in out
    assert "gave away" not in out


def images(position):
    rows = str(position).split()[0].replace(position.turn, "+").replace(position.turn.other, "-")
    grid, found = [tuple(row) for row in rows.split("/")], set()
    for _ in range(4):
        grid = list(zip(*grid[::-1], strict=True))
        found |= {tuple(grid), tuple(grid[::-1])}
    return frozenset(found)


def test_3x3_puzzles_are_right_and_never_repeat():
    course, seen = Course(Rules(), Random(0)), []
    for _ in range(60):
        puzzle = course.next_puzzle()
        seen.append(images(puzzle.position))
        worths, value = reference.minimax(puzzle.position), reference.value_of(puzzle.position)
        right = {cell for cell in worths if worths[cell][0] == value}
        assert right < set(worths)
        assert "win" in puzzle.task if value == "win" else (value, len(right)) == ("draw", 1)
        for cell in worths:
            assert puzzle.response(cell).startswith("Right") == (cell in right)
            if cell not in right:
                check_refutation(puzzle.position.play(cell), puzzle.response(cell))
        if len(seen) % 10 == 0:
            course.solved()
    assert len(set(seen)) == 60


def test_puzzles_get_harder_and_move_to_a_larger_board():
    course, met = Course(None, Random(1)), []
    for _ in range(8):
        puzzle = course.next_puzzle()
        met.append((puzzle.position.rules.width, puzzle.level))
        course.solved()
    assert met[:6] == [(3, level) for level in range(1, 7)]
    assert [width for width, _ in met[6:]] == [5, 5]
    for cell in puzzle.position.moves:
        assert puzzle.response(cell).startswith("Right" if cell in puzzle.answers else "No. ")


def test_puzzle_command(run):
    first = Course(None, Random(5)).next_puzzle()
    wrong = next(cell for cell in first.position.moves if cell not in first.answers)
    right = run("puzzle", "--seed", 5, typed=f"abc|{first.answers[0]}").out
    assert re.search("not a move.*Right: it wins.*Solved: 1 of 1.*level 2", right, re.S)
    missed = run("puzzle", "--seed", 5, typed=wrong).out
    assert re.search("No. . could then.*Solved: 0 of 1\n\nPuzzle 2, level 1", missed, re.S)


def test_a_forced_block_is_not_called_an_opinion():
    position = Position(Rules(15, 15))
    for move in "h8", "g8", "i8", "a1", "j8", "a15", "k8":
        position = position.play(move)
    assert hint(position, 0.01).text.endswith("Any other move loses at once.")


def test_a_proof_carries_forwards_through_a_review(monkeypatch):
    start, moves = Position(Rules(9, 9)), ["e5", "a1", "e6"]

    def proves_only_the_start(position, seconds):
        return Solution("win", "e5") if position == start else Solution("unknown", None)

    monkeypatch.setattr("noughts.coach.review.solve", proves_only_the_start)
    steps = review(start, moves, 0.01)
    assert steps[-1].better == ()  # no winning move is known there, so none is claimed
    values = [(step.before, step.after) for step in steps]
    assert values == [("win", "win"), ("loss", "loss"), ("win", "unknown")]


def test_a_win_of_unknown_length_is_not_called_slower():
    position = Position(Rules(6, 6))
    puzzle = Puzzle(position, (Move("c3", "win", 11), Move("d4", "win", None)), 11)
    assert puzzle.response("d4") == "Right: that is a win."


def test_losing_a_won_game_is_named_as_such(run):
    assert "X on 6, turned a win into a loss" in run("review", "--moves", "5 2 8 4 6 1 9 3").out


def test_a_missed_puzzle_gives_the_quickest_answer_only():
    position = Position.parse("xx./oo./... o")  # 3 wins too, a move later
    assert Puzzle(position, analyse(position).moves, 1).response("a3").endswith("answer is 6.")
