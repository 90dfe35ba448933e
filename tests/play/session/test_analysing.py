"""Looking at a game, which never touches the one that is on."""

import re
from contextlib import closing

import pytest

from noughts import Mark, NoughtsError, Position, Rules
from noughts.common.errors import RefusedError
from noughts.play.session.commands import (
    Action,
    Change,
    Load,
    Open,
    Play,
    ShowBranch,
    ShowLine,
    ShowMove,
)
from noughts.play.settings import Choices
from noughts.play.store.store import Store
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Level
from tests.play.session.people import X_WINS, do, play, practised, saved, score, start, work


def test_a_review_opens_on_the_first_mistake_and_draws_its_line(store):
    session = start(store)
    play(session, "5 2 1 9 7 3 4")
    view = do(session, Action.REVIEW)
    assert view.headline == "Move 2 of 7"
    assert view.scene.flags == (("b1", "??"),)
    assert (set(view.scene.rings), view.scene.ghosts) == ({"a1", "c1", "a3", "c3"}, ())
    assert (view.remark.winner, view.remark.line_length) == (Mark.X, 5)
    line = do(session, ShowLine(3))
    assert ([ghost.mark for ghost in line.scene.ghosts], line.scene.rings) == (list("xox"), ())
    assert "numbered marks" in line.remark.key
    assert do(session, ShowMove(99)).scene.position.winner == Mark.X


def test_a_missed_win_is_drawn_on_the_position_before(store):
    session = start(store)
    play(session, "5 2 8")
    assert do(session, ShowMove(3)).scene.ghosts == ()
    scene = do(session, ShowLine(1)).scene
    assert scene.position == Position.parse(".o./.x./...").play(scene.ghosts[0].cell)
    assert scene.ghosts[0].mark == Mark.X


def test_an_old_game_leaves_the_settings_the_tally_and_the_live_game_one_step_away(store):
    play(start(store), X_WINS)
    session = start(store, board=GameType.sized(Rules(4, 3)), name="Zed")
    play(session, "a1 a2 b1 b2 c1")
    session.apply(Action.NEW_GAME)
    before, settings, file = play(session, "a1 b1"), session.main.series.settings, saved(store)
    view = do(session, Open(1))
    assert (view.headline, view.actions[0]) == ("Move 2 of 5", Action.END_REVIEW)
    with pytest.raises(RefusedError):
        session.apply(Action.UNDO)
    for command in Play("9"), Action.HINT, Load(b"x../.../..."):
        do(session, command)
    assert (session.main.series.settings, saved(store)) == (settings, file)
    assert do(session, Action.END_REVIEW) == before


def test_a_new_name_keeps_a_review_open_and_a_new_game_ends_it(store):
    session = start(store)
    play(session, X_WINS)
    do(session, ShowMove(4))
    assert do(session, Change(Choices(name="Zed"))).headline == "Move 4 of 5"
    assert do(session, Action.NEW_GAME).headline == "Zed's turn (X)"


def test_a_retry_from_the_history_is_a_new_game_that_does_not_count(store):
    play(start(store), X_WINS)
    session = start(store, "easy")
    do(session, Open(1))
    assert do(session, Action.RETRY).scene.position == Position().play("1")
    assert score(play(session, "4 2 5 3")) == [0, 0, 0]
    assert [record.practice for record in saved(store)] == [False, True]


def test_a_review_that_failed_can_be_asked_for_again(store):
    session = start(store, board=GameType.sized(Rules(5, 5)))
    play(session, "a1 a5 b1 b5 c1 c5 d1")
    work(session)
    session.apply(Action.REVIEW)
    session.task().finish(RefusedError("Too busy."))
    view = session.view()
    assert (view.failure, bool(view.part.leads)) == ("Too busy.", True)
    session.apply(Action.ASK_AGAIN)
    assert (session.view().failure, session.task() is None) == ("", False)


LOST = "h8 a1 a15 a2 o15 a3 o13 a4 o1 a5"


def test_any_move_opens_a_branch_that_can_be_left_returned_to_and_deleted(store):
    session = start(store)
    play(session, X_WINS)
    do(session, ShowMove(1))
    view = do(session, Play("5"))
    assert (view.headline, view.remark.text) == (
        "Move 2 of 2, in a branch",
        "Well done! That was the only safe move.",
    )
    do(session, Play("9"))
    assert "gives away the draw" in do(session, Play("3")).remark.reasons
    view = do(session, ShowBranch(0))
    assert (view.headline, view.part.branches) == (
        "Move 1 of 5",
        ("The game", "1: O square 5, move 2"),
    )
    assert do(session, Play("4")).part.branch == 0
    assert do(session, ShowBranch(1)).headline == "Move 2 of 4, in a branch"
    assert do(session, Action.DELETE_BRANCH).part.branches == ("The game",)
    with pytest.raises(RefusedError):
        session.apply(Action.DELETE_BRANCH)
    assert [len(record.moves) for record in saved(store)] == [5]


def test_the_branches_have_a_limit(store):
    session = start(store)
    session.apply(Action.ANALYSE)
    session.apply(Load(b"h8"))
    with pytest.raises(RefusedError, match="50 branches"):
        for cell in Position(Rules(15, 15)).moves[:51]:
            session.apply(ShowMove(0))
            session.apply(Play(cell))
    assert len(session.view().part.branches) == 51


def test_hints_values_and_flipping_work_and_a_bad_paste_changes_nothing(store):
    session = start(store)
    session.apply(Action.ANALYSE)
    assert "X can force a win" in do(session, Load(b".o./.x./...")).remark.reasons
    assert len(do(session, Action.VALUES).scene.badges) == 7
    assert do(session, Action.HINT).remark.reasons.endswith("That is a win in 3.")
    before = do(session, Action.FLIP)
    with pytest.raises(NoughtsError, match="Impossible"):
        session.apply(Load(b"xxx/.../..."))
    assert (session.view(), before.scene.flipped) == (before, True)


def test_marks_are_set_up_by_hand_and_played_on_against_any_opponent(store):
    session = start(store)
    for command in Action.ANALYSE, Action.SET_UP, Play("1"), Play("5"):
        session.apply(command)
    assert "the sides take turns" in session.view().remark.text
    with pytest.raises(NoughtsError, match="the sides take turns"):
        session.apply(Action.DONE)
    for command in Play("5"), Action.OTHER_SIDE, Action.DONE, Action.PLAY_FROM_HERE:
        session.apply(command)
    view = do(session, Change(Choices(opponent=Level.EXPERT)))
    assert (view.headline, str(view.scene.position)) == ("Your turn (O)", "x../.o./... o 3")
    do(session, Play("2"))
    (game,) = saved(store)
    assert (game.practice, game.moves, str(game.start)) == (True, ("b1", "b3"), "x../.o./... o 3")


@pytest.mark.usefixtures("hasty_clock")
def test_the_result_line_review_retry_and_the_puzzle_go_to_one_move(store):
    session = start(store, board=GameType.sized(Rules(15, 15)))
    assert Action.RETRY not in play(session, LOST).actions
    number = int(re.search(r"lost by move (\d+)", work(session).remark.reasons)[1])
    session.apply(Action.REVIEW)
    assert session.view().part.number == number
    work(session)
    number = session.view().part.number
    lesson = practised(store, session).view().scene
    session.apply(Action.RETRY)
    assert session.view().scene.position == lesson.position
    assert len(session.view().part.moves) == number - 1


@pytest.mark.usefixtures("hasty_clock")
def test_a_deeper_look_shows_progress_keeps_the_readers_place_and_is_kept(store):
    session = start(store, board=GameType.sized(Rules(9, 9)))
    play(session, "e5 a1 a9 a2 i9 a3 i7 a4 i1 a5")
    work(session)
    session.apply(ShowMove(7))
    session.apply(ShowLine(1))
    before = session.view()
    after = work(session)
    assert (before.part.progress is None, after.part.progress is None) == (False, True)
    assert (after.part.number, after.scene.ghosts) == (7, before.scene.ghosts)
    with closing(Store(store.database.path)) as another:
        later = start(another)
        later.apply(Open(1))
        later.apply(ShowMove(7))
        assert later.task() is None
        assert (later.view().part, later.view().remark.text) == (after.part, after.remark.text)


def test_changing_sides_in_a_game_played_on_has_the_computer_move_and_saves_one_game(store):
    session = start(store, "medium")
    for command in Action.ANALYSE, Load(b"b2 a1"), Action.PLAY_FROM_HERE:
        do(session, command)
    do(session, Change(Choices(opponent=Level.EXPERT)))
    view = do(session, Change(Choices(mark=Mark.O)))
    assert (view.scene.playable, view.scene.position.turn) == (True, Mark.O)
    assert [len(record.moves) for record in saved(store)] == [3]


@pytest.mark.parametrize("text", [b"z99", b"<svg></svg>"])
def test_text_that_is_like_nothing_is_told_what_can_be_loaded(store, text):
    session = start(store)
    session.apply(Action.ANALYSE)
    with pytest.raises(NoughtsError, match=r"not a position .* moves .* record"):
        session.apply(Load(text))


def test_the_green_square_beside_your_mistake_is_played_in_its_place(store):
    play(session := start(store), "1 4 2 5 9 6")
    (green,) = do(session, ShowMove(5)).scene.rings
    view = do(session, Play(green))
    assert (view.headline, view.scene.position.winner) == ("Move 5 of 5, in a branch", Mark.X)
