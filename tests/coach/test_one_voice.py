"""Review, hint, puzzle and judge agree, on every game and however long the coach may think."""

import re
from itertools import count
from random import Random

import pytest

from noughts import Mark, easy, medium
from noughts.coach.words import BY_LETTER
from noughts.common import clock
from noughts.play.session.archive import Archive
from noughts.play.session.commands import Action, Load, Play, ShowLine, ShowMove
from noughts.rules.game_type import GameType
from noughts.rules.notation import split_moves
from tests.conftest import SECONDS_A_STEP
from tests.play.session.people import (
    context_for,
    do,
    own_puzzles,
    play,
    practised,
    result_of,
    start,
    work,
)

GAMES = "3x3-3", "5x5-4", "15x15-5", "misere", "vanishing", "ultimate"


@pytest.fixture(params=[10, 60], ids=["long", "short"])
def budget(request, monkeypatch):
    """The faster the clock, the less any search can do."""
    monkeypatch.setattr(clock, "elapsed", count(step=request.param * SECONDS_A_STEP).__next__)


def careless_loss(game, seed):
    for rng in map(Random, count(100 * seed)):
        position, moves = game.start(), []
        while position.moves and len(moves) < 60:
            moves.append((easy if position.turn == Mark.X else medium)(position, rng=rng))
            position = position.play(moves[-1])
        if position.winner == Mark.O:
            break
    return moves


def reviewing(store, code, moves, starter="me"):
    context = context_for(store, words=BY_LETTER)
    session = start(store, starter=starter, context=context, board=GameType.read(code))
    play(session, " ".join(split_moves(moves)))
    work(session)
    do(session, Action.REVIEW)
    return session


def nothing_lost_is_advised(store, position, rings):
    archive = Archive(store)
    known = archive.finding(position)
    for move in rings if known.value != "loss" else ():
        assert known.refutation(move) is None
        assert not position.play(move).moves or archive.finding(position.play(move)).value != "win"


def follow_the_advice(store, review):
    """Play the hint in the game's first puzzle, and see that every screen agrees with it."""
    record = review.analysis.branches.game
    puzzles = practised(store, review)
    if not (view := puzzles.view()).scene.playable:
        return None
    position = view.scene.position
    work(review)
    told = do(review, ShowMove(record.positions.index(position) + 1)).scene.rings
    do(puzzles, Action.HINT)
    (hinted,) = do(puzzles, Action.HINT).scene.rings
    assert hinted in told or not told
    nothing_lost_is_advised(store, position, (hinted, *told))
    assert do(puzzles, Play(hinted)).headline != "Not that one"
    return position


@pytest.mark.usefixtures("budget")
@pytest.mark.parametrize("code", GAMES)
def test_a_careless_loss_goes_through_review_hint_puzzle_and_answer(store, code):
    game, puzzles = GameType.read(code), 0
    for seed in range(4 if game.is_solved else 2):
        review = reviewing(store, code, " ".join(careless_loss(game, seed)))
        record, number = review.analysis.branches.game, review.view().part.number
        for at in range(max(1, number - 2), min(number + 2, len(record.moves))):
            view = do(review, ShowMove(at))
            assert len(view.remark.text) <= 70
            assert "opinion" not in view.remark.reasons
            nothing_lost_is_advised(store, record.positions[at - 1], view.scene.rings)
            hint = do(review, Action.HINT)
            nothing_lost_is_advised(store, record.positions[at], hint.scene.rings)
        puzzles += follow_the_advice(store, review) is not None
        answers = own_puzzles(store)
        if (position := answers.view().scene.position).moves and answers.view().scene.playable:
            nothing_lost_is_advised(store, position, do(answers, Action.SHOW_ANSWER).scene.rings)
    assert puzzles


@pytest.mark.usefixtures("hasty_clock")
@pytest.mark.parametrize(
    ("code", "starter", "moves"),
    [
        ("15x15-5", "o", "h8h7i7g9i9i8j8j9g6k10l11h10j10k11k9l10g5h6g7f6g4g3g8"),
        (
            "ultimate",
            "x",
            "d9c8g4b1e3e7d2b4e2e5d5b6e9f9h7f2i6i7g1c1i3i8h6f8g5b5f6i9a1c2i4i2h4f1i1h1f3f7g2c7h3c9",
        ),
    ],
    ids=["five", "ultimate"],
)
def test_advice_that_was_once_refused_by_the_judge(store, code, starter, moves):
    assert follow_the_advice(store, reviewing(store, code, moves, starter))


def test_a_move_is_not_advised_where_the_next_note_proves_it_lost(store):
    moves = "d1c1i2g5c4h2e5f4i3i7g3c8i5i6h9d8c6g7a1c2h6e7f1h3"
    moves += "f7h1f3i9h7e3f8g4b1e1d2a5a6a8b6e8e6d7b3f9g8h8f5h5"
    board = analysed(store, f"ultimate: {moves}")
    do(board, ShowMove(40))
    assert set(do(board, Action.HINT).scene.rings) <= {"d4", "f5"}


@pytest.mark.usefixtures("hasty_clock")
def test_a_puzzle_that_proves_lost_is_withdrawn_at_no_cost_for_an_earlier_one(store):
    review = reviewing(store, "15x15-5", "h8 h9 a15 i9 o15 j9 o1 k9 a1 l9")
    puzzles = practised(store, review)
    position = puzzles.view().scene.position
    Archive(store).learn(position, Archive(store).finding(position)._replace(value="loss"))
    view = work(puzzles)
    assert len(view.scene.position.moves) > len(position.moves)
    assert ("does not count" in view.remark.footnote, view.part.posed) == (True, 1)


def analysed(store, text):
    session = start(store, context=context_for(store, words=BY_LETTER))
    session.apply(Action.ANALYSE)
    session.apply(Load(text.encode()))
    return session


def test_a_position_that_comes_again_in_vanishing_is_not_told_from_another_time(store):
    cycle = ["a1", "b1", "c1", "a2", "b2", "c2", "b3", "a3"]
    board = analysed(store, f"vanishing: {' '.join((cycle * 3)[:22])}")
    first, second, last = (do(board, ShowMove(number)) for number in (6, 14, 21))
    assert first.scene.position == second.scene.position
    assert first.remark.caption != second.remark.caption
    assert not re.search("hold the draw with c2, which leaves X a win", last.remark.reasons)


def test_misere_gives_its_real_reason(store):
    board = analysed(store, "misere: a1b1c3c1a2a3c2b3b2")
    remark = do(board, ShowMove(1)).remark
    assert "X runs out of safe squares first." in remark.reasons
    assert "no two in a row" not in remark.reasons + do(board, ShowMove(7)).remark.reasons


def test_each_step_of_a_shown_win_is_the_real_position_and_the_last_has_its_line(store):
    board = analysed(store, "misere: a1")
    view = do(board, ShowMove(1))
    for moves in range(1, view.remark.line_length + 1):
        scene = do(board, ShowLine(moves)).scene
        assert sum(bool(mark) for row in scene.position.to_rows() for mark in row) == 1 + moves
    assert (scene.position.winner, len(scene.position.winning_lines)) == ("o", 1)


def test_the_boards_of_ultimate_are_named_as_they_are_drawn(store):
    board = analysed(store, "ultimate: d4")
    assert "top left" in board.view().remark.caption
    board.apply(Action.FLIP)
    assert "bottom left" in board.view().remark.caption
    assert "middle right" in analysed(store, "ultimate: f5").view().remark.caption


def test_a_hint_in_a_lost_game_says_that_first(store):
    board = analysed(store, "15x15\nh8h9g8i8f11j7g10l5k6g11i9k11f10e10f8f12e8d8f6g7i7")
    board.apply(Action.HINT)
    while not board.view().scene.rings:
        board.finish(task := board.task(), result_of(task))
    remark = board.view().remark
    assert remark.text.startswith("X can win, whatever O does.")
    assert remark.reasons.startswith("The game is lost")


def test_a_position_that_is_set_up_already_won_is_given_its_result(store):
    assert work(analysed(store, "xxx/oo./...")).remark.text == "X has won."
