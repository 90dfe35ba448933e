"""Puzzles: they are right, they are played out, and they follow the solver."""

import re
import time
from contextlib import closing
from itertools import pairwise

import pytest

from noughts import Position, Rules
from noughts.coach.puzzles import Attempt, Puzzle
from noughts.common import clock
from noughts.common.errors import RefusedError
from noughts.engine.budget import Budget
from noughts.engine.large import LargeSolver
from noughts.play.session.commands import Action, Play
from noughts.play.session.puzzling import Puzzling
from noughts.play.session.session import Session
from noughts.play.store.database import default_path
from noughts.play.store.store import Store
from noughts.rules.game_type import GameType
from tests import reference
from tests.conftest import two_people
from tests.play.session.people import (
    X_WINS,
    context_for,
    do,
    own_puzzles,
    play,
    practised,
    saved,
    start,
    work,
)
from tests.play.session.test_two_programs import locked


def begun(store, rules=None, seed=0):
    context = context_for(store, seed)
    return Session(Puzzling(rules and GameType.sized(rules), context), context)


def puzzles(store, rules=None, seed=0):
    work(session := begun(store, rules, seed))
    return session


def posed(store, text, level):
    session = begun(store)
    session.finish(session.task(), Puzzle(Position.parse(text), "win", level))
    return session


def best_move(position):
    if position.rules != Rules():
        return LargeSolver().quick_win(position, Budget(60))
    worths = reference.minimax(position)
    return max(sorted(worths), key=lambda cell: reference.preference(worths[cell]))


def solve_it(session):
    view = session.view()
    while view.scene.playable:
        view = do(session, Play(best_move(view.scene.position)))
    assert view.headline == "Solved!"
    return view


def images(position):
    """Each rotation and reflection, with the marks named by whose turn it is."""
    rows = str(position).split()[0].replace(position.turn, "+").replace(position.turn.other, "-")
    grid, found = [tuple(row) for row in rows.split("/")], set()
    for _ in range(4):
        grid = list(zip(*grid[::-1], strict=True))
        found |= {"".join(map("".join, image)) for image in (grid, grid[::-1])}
    return frozenset(found)


def test_3x3_puzzles_are_sound_never_repeat_and_never_follow_a_near_twin(store):
    session, seen = puzzles(store, Rules()), []
    for number in range(30):
        view = session.view()
        position = view.scene.position
        seen.append(images(position))
        values = [value for value, _ in reference.minimax(position).values()]
        if "win" in view.headline:
            assert "win" in values and set(values) != {"win"}
        else:
            assert (values.count("win"), values.count("draw")) == (0, 1)
        if number % 5 == 4:
            solve_it(session)
        do(session, Action.NEXT_PUZZLE)
    assert len(set(seen)) == 30
    for one, two in pairwise(seen):
        assert min(sum(map(str.__ne__, min(one), image)) for image in two) >= 2


def test_a_win_is_played_out_against_the_longest_defence(store):
    session = posed(store, ".o./.x./... x", 5)
    played = []
    while (view := session.view()).scene.playable:
        played.append(
            reference.minimax(view.scene.position)[move := best_move(view.scene.position)]
        )
        assert "stops" not in do(session, Play(move)).remark.reasons
    assert played == [("win", 5), ("win", 3), ("win", 1)]
    assert view.scene.position.winner == "x"
    assert (view.part.solved, view.part.posed) == (1, 1)


def test_a_slower_win_than_was_asked_for_is_accepted_and_called_slower(store):
    quick, slow = (
        do(posed(store, "xoo/..x/...", 3), Play(cell)).remark.reasons for cell in ("a2", "a3")
    )
    assert quick.startswith("Right: ")
    assert slow.startswith("That still wins, but there is a quicker way. O tries")


def test_one_wrong_move_is_forgiven_and_the_second_shows_the_answer(store):
    session = posed(store, "xx./oo./... x", 1)
    start = session.view().scene.position
    view = do(session, Play("a3"))
    assert view.remark.reasons == "No. O can now win on square 6."
    assert do(session, view.default_action).scene.position == start
    view = do(session, Play("b3"))
    assert "The answer was square 3" in view.remark.reasons
    assert view.scene.rings == ("c1",)
    assert (view.part.solved, view.part.posed) == (0, 1)


def test_a_hint_is_a_clue_first_and_then_the_move(store):
    session = posed(store, "x.o/.o./..x x", 3)
    clue = do(session, Action.HINT)
    assert clue.remark.text == "One move makes two threats at once."
    assert clue.scene.rings == ()
    assert do(session, Action.HINT).scene.rings == ("a3",)


@pytest.mark.usefixtures("hasty_clock")
def test_an_answer_that_cannot_be_proven_is_never_called_wrong(store):
    session = puzzles(store, Rules(15, 15))
    position = session.view().scene.position
    for cell in position.moves[:3]:
        session.apply(Play(cell))
        session.finish(session.task(), Attempt(position, cell, "unknown"))
        view = session.view()
        assert view.remark.reasons.startswith("I can prove neither")
        assert view.scene.position == position
    solve_it(session)
    assert "level 3" not in do(session, Action.NEXT_PUZZLE).remark.title


@pytest.mark.parametrize("side", [5, 9, 15])
@pytest.mark.usefixtures("hasty_clock")
def test_larger_boards_have_puzzles_that_end_in_a_win(store, side):
    session = puzzles(store, Rules(side, side))
    for _ in range(2):
        mover = session.view().scene.position.turn
        assert solve_it(session).scene.position.winner == mover
        do(session, Action.NEXT_PUZZLE)


def test_the_level_is_remembered_and_leads_on_to_a_larger_board():
    titles = []
    for seed in range(7):
        with closing(Store(default_path())) as store:
            view = (session := puzzles(store, seed=seed)).view()
            titles.append((view.scene.position.rules.width, view.remark.title))
            solve_it(session)
    assert titles[:6] == [(3, f"Puzzle 1, level {level}") for level in range(1, 7)]
    assert titles[6][0] == 5


def test_two_screens_move_one_level(store):
    with closing(Store(default_path())) as other:
        waiting, busy = puzzles(other), puzzles(store, Rules())
        for _ in range(4):
            solve_it(busy)
            do(busy, Action.NEXT_PUZZLE)
        solve_it(waiting)
    assert puzzles(store, Rules()).view().remark.title == "Puzzle 1, level 6"


def test_steps_made_while_the_file_cannot_be_read_add_to_its_level(store):
    solve_it(puzzles(store))
    with closing(Store(default_path(), patience=0)) as other, locked(default_path()):
        solve_it(puzzles(other))
    assert puzzles(store).view().remark.title == "Puzzle 1, level 3"


@pytest.mark.parametrize("command", [Action.HINT, Action.SHOW_ANSWER, Play("a3")])
def test_work_that_fails_can_be_asked_for_again(store, command):
    session, twin = (posed(store, "x.o/.o./..x x", 3) for _ in range(2))
    session.apply(command)
    session.task().finish(RefusedError("Too busy."))
    assert session.view().failure == "Too busy."
    assert do(session, Action.ASK_AGAIN) == do(twin, command)


def test_puzzles_in_the_console(store, run):
    first = puzzles(store, seed=5).view().scene.position
    out = run("puzzle", "--seed", 5, typed=f"abc|{best_move(first)}|hint|answer|skip").out
    assert re.search(
        "not a move.*Right: it wins.*Solved: 1 of 1.*level 2.*The answer was.*Puzzle 4", out, re.S
    )


def test_mine_serves_the_chances_missed_in_your_own_games(run):
    assert "no missed chances" in run("puzzle", "--mine").out
    run(*two_people(), typed="1|5|2|3|7|4|8|9")  # O passes over 6
    out = run("puzzle", "--mine", typed="6|answer|answer|answer").out
    assert re.search(
        "Puzzle 1, from game 1.*O to move: find the win in 1.*Right.*no more missed", out, re.S
    )


def test_a_slower_win_is_no_clean_solve_and_a_level_that_moves_is_told(store):
    session = posed(store, "xoo/..x/...", 3)
    do(session, Play("a3"))
    assert solve_it(session).remark.footnote == ""
    do(session, Action.NEXT_PUZZLE)
    assert solve_it(session).remark.footnote.endswith("Your level rises to 2.")
    assert do(session, Action.NEXT_PUZZLE).remark.title == "Puzzle 3, level 2"
    assert do(session, Action.SHOW_ANSWER).remark.footnote.endswith("Your level falls to 1.")


def test_a_new_loss_comes_at_once_and_a_failed_one_on_a_later_day_until_solved(store, monkeypatch):
    waiting = own_puzzles(store)
    assert waiting.view().headline == "No more puzzles"
    play(start(store), X_WINS)
    assert work(waiting).scene.position == Position().play("1")
    assert do(waiting, Action.SHOW_ANSWER).remark.footnote == "This one comes back tomorrow."
    assert own_puzzles(store).view().scene.position != Position().play("1")
    for days, comes in (1, True), (2, False):
        monkeypatch.setattr(clock, "wall", lambda days=days: time.time() + days * 90_000)
        session = own_puzzles(store)
        assert (session.view().scene.position == Position().play("1")) == comes
        if comes:
            solve_it(session)


@pytest.mark.usefixtures("hasty_clock")
def test_with_no_proven_way_out_a_move_that_is_not_refuted_is_accepted_as_opinion(store):
    play(start(store, board=GameType.sized(Rules(15, 15))), "h8 h9 a15 i9 o15 j9 o1 k9 a1 l9")
    session = own_puzzles(store)
    view = session.view()
    assert view.headline == "X to move: avoid the loss."
    lost_it = saved(store)[0].moves[225 - len(view.scene.position.moves)]
    assert do(session, Play(lost_it)).headline == "Not that one"
    do(session, Action.TRY_AGAIN)
    do(session, Action.HINT)
    view = do(session, Play(do(session, Action.HINT).scene.rings[0]))
    assert (view.headline, view.remark.certainty) == ("Solved!", "opinion")


def test_a_skipped_mistake_can_be_reached_again(store):
    play(start(store), X_WINS)
    session = own_puzzles(store)
    skipped, later = session.view().scene.position, []
    while do(session, Action.NEXT_PUZZLE).scene.position != skipped:
        later.append(do(session, Action.SHOW_ANSWER))
        assert len(later) < 5
    assert session.view().scene.playable


def test_a_mistake_whose_answer_was_shown_comes_back_though_it_is_then_solved(store, monkeypatch):
    play(game := start(store), X_WINS)
    do(game, Action.REVIEW)
    do(practised(store, game), Action.SHOW_ANSWER)
    assert solve_it(practised(store, game)).remark.footnote == "This one comes back tomorrow."
    monkeypatch.setattr(clock, "wall", lambda: time.time() + 90_000)
    assert own_puzzles(store).view().scene.position == Position().play("1")


def test_a_title_keeps_its_level_and_a_new_board_says_why_it_has_another(store):
    session = puzzles(store)
    for _ in range(6):
        assert session.view().remark.title == solve_it(session).remark.title
        view = do(session, Action.NEXT_PUZZLE)
    assert "has levels of its own, and you start at 3." in view.remark.footnote


@pytest.mark.usefixtures("hasty_clock")
def test_a_corner_is_no_win_in_two(store):
    position = Position(Rules(15, 15))
    for move in ["h8", "a1", "i8", "a3", "j8", "o5"]:
        position = position.play(move)
    view = do(posed(store, str(position), 3), Play("o15"))
    assert (view.headline, view.remark.text) == ("Not that one", "That is too slow.")
