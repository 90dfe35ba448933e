"""Looking at a game, which never touches the one that is on."""

import pytest

from noughts import Mark, Position, Rules
from noughts.errors import RefusedError
from noughts.game_type import GameType
from noughts.session.commands import Action, Change, Open, Play, ShowLine, ShowMove
from noughts.settings import Choices
from tests.session.people import X_WINS, do, play, saved, score, start, work


def test_a_review_opens_on_the_first_mistake_and_draws_its_line(store):
    session = start(store)
    play(session, "5 2 1 9 7 3 4")
    view = do(session, Action.REVIEW)
    assert view.headline == "Move 2 of 7"
    assert view.scene.flags == (("b1", "??"),)
    assert {*view.scene.rings, *view.scene.ticks} == {"a1", "c1", "a3", "c3"}
    assert [ghost.mark for ghost in view.scene.ghosts] == list("xoxox")
    assert do(session, ShowLine(2)).scene.ghosts == view.scene.ghosts[:2]
    assert do(session, ShowMove(99)).scene.position.winner == Mark.X


def test_a_missed_win_is_drawn_on_the_position_before(store):
    session = start(store)
    play(session, "5 2 8")
    assert do(session, ShowMove(3)).scene.ghosts == ()
    scene = do(session, ShowLine(1)).scene
    assert scene.position == Position.parse(".o./.x./...")
    assert scene.ghosts[0].mark == Mark.X


def test_an_old_game_leaves_the_settings_the_tally_and_the_live_game_one_step_away(store):
    play(start(store), X_WINS)
    session = start(store, board=GameType(Rules(4, 3)), name="Zed")
    play(session, "a1 a2 b1 b2 c1")
    session.apply(Action.NEW_GAME)
    before, settings, file = play(session, "a1 b1"), session.main.series.settings, saved(store)
    view = do(session, Open(1))
    assert (view.headline, view.actions) == ("Move 2 of 5", (Action.END_REVIEW, Action.RETRY))
    for command in Action.UNDO, Action.HINT, Play("9"):
        with pytest.raises(RefusedError):
            session.apply(command)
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
    session = start(store, board=GameType(Rules(5, 5)))
    play(session, "a1 a5 b1 b5 c1 c5 d1")
    work(session)
    session.apply(Action.REVIEW)
    session.task().fail(RefusedError("Too busy."))
    view = session.view()
    assert (view.failure, bool(view.part.leads)) == ("Too busy.", True)
    session.apply(Action.ASK_AGAIN)
    assert (session.view().failure, session.task() is None) == ("", False)
