"""Playing at one screen."""

import pytest

from noughts import IllegalMoveError, Mark, Position, Rules
from noughts.coach.advice import ADVICE_SECONDS
from noughts.coach.words import BY_LETTER
from noughts.common.errors import RefusedError
from noughts.common.text import read_name
from noughts.play.session import listing
from noughts.play.session.commands import Action, Change, NewGame, Open, Play
from noughts.play.settings import Choices
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Level, read_opponent
from tests.play.session.people import TIE, X_WINS, context_for, do, play, saved, score, start, work

FIVE = GameType.sized(Rules(15, 15))


def test_a_refused_move_changes_nothing(store):
    session = start(store)
    before, after = session.view(), play(session, "5")
    with pytest.raises(IllegalMoveError):
        session.apply(Play("5"))
    with pytest.raises(RefusedError, match="moved on"):
        session.apply(Play("1", seen=str(before.scene.position)))
    assert session.view() == after


def test_the_computer_moves_through_a_job_and_nobody_moves_for_it(store):
    session = start(store, "expert")
    assert not play(session, "1").scene.playable
    with pytest.raises(RefusedError, match="not your turn"):
        session.apply(Play("2"))
    view = work(session)
    assert view.scene.last == "b2"
    assert view.headline == "Your turn (X)"
    assert [side.title for side in view.part.sides] == ["You", "Expert"]


@pytest.mark.parametrize(
    "command", [Action.UNDO, Action.NEW_GAME, Change(Choices(opponent=Level.EASY))]
)
def test_a_stale_result_or_failure_is_dropped(store, command):
    session = start(store, "expert")
    play(session, "1")
    task = session.task()
    session.apply(command)
    view = session.view()
    session.finish(task, "b2")
    task.finish(RefusedError("Too late."))
    assert session.view() == view


def test_a_move_that_fails_is_shown_and_can_be_asked_for_again(store):
    session = start(store, "easy", "opponent")
    session.task().finish(ZeroDivisionError())
    view = session.view()
    assert "Computer cannot go on. Something went wrong in Noughts: ZeroDivision" in view.failure
    assert session.task() is None
    assert len(do(session, view.default_action).part.moves) == 1


@pytest.mark.parametrize("action", [Action.HINT, Action.VALUES, Action.REVIEW])
def test_any_work_of_the_coach_that_fails_can_be_asked_for_again(store, action):
    session, twin = start(store), start(store)
    for each in session, twin:
        play(each, "5")
        each.apply(action)
    session.task().finish(RefusedError("It broke."))
    assert (session.view().failure, session.task()) == ("It broke.", None)
    again, first_time = do(session, Action.ASK_AGAIN), work(twin)
    assert again._replace(actions=()) == first_time._replace(actions=())


def test_undo_goes_back_to_the_persons_turn(store):
    session = start(store, "easy", "opponent")
    opening = work(session)
    assert Action.UNDO not in opening.actions
    do(session, Play(opening.scene.position.moves[0]))
    assert do(session, Action.UNDO).scene == opening.scene


def test_the_tally_follows_undo_games_and_settings(store):
    session = start(store)
    assert score(play(session, X_WINS)) == [1, 0, 0]
    session.apply(Action.UNDO)
    assert score(play(session, "9 6")) == [0, 1, 0]
    session.apply(Action.NEW_GAME)
    play(session, TIE)
    assert do(session, Change(Choices(starter="o"))).scene.position == Position(turn=Mark.O)
    play(session, "5")
    view = do(session, Change(Choices(name="Zed")))
    assert (score(view), view.scene.last, view.part.sides[0].name) == ([0, 0, 0], "b2", "Zed")
    assert score(do(session, Change(Choices(name="Ann")))) == [0, 1, 1]
    assert score(do(session, Change(Choices(board=GameType.sized(Rules(4, 4)))))) == [0, 0, 0]


def test_a_long_series_keeps_its_whole_score(store):
    session = start(store)
    for _ in range(25):
        play(session, X_WINS)
        session.apply(Action.NEW_GAME)
    assert score(session.view()) == [25, 0, 0]


def test_a_new_name_does_not_take_over_a_finished_game(store):
    session = start(store)
    play(session, X_WINS)
    assert do(session, Change(Choices(name="Zed"))).headline == "Ann wins!"
    session.apply(Action.NEW_GAME)
    play(session, "5")
    assert [record.seats.name for record in saved(store)] == ["Ann", "Zed"]


def test_the_winner_of_the_toss_starts_and_only_a_toss_is_told_of(store):
    told = set()
    for seed in range(10):
        session = start(store, starter="coin", mark=Mark.O, context=context_for(store, seed))
        told.add(session.view().remark.prompt.partition(" 3 in a row")[0])
    assert told == {"The coin shows heads, so O starts.", "The coin shows tails, so X starts."}
    assert "coin" not in do(session, NewGame("x")).remark.prompt


def test_a_loss_is_tallied_before_it_is_explained_and_a_retry_does_not_count(store):
    session = start(store)
    view = play(session, X_WINS)
    assert (view.part.over, view.remark.text, Action.RETRY in view.actions) == (True, "", False)
    assert work(session).remark.reasons.startswith("Move 2, O on square 4, lost the game.")
    session.apply(Action.RETRY)
    assert score(play(session, "5 9 2 8 7 3 6 4")) == [1, 0, 0]


def test_a_bots_deadline_is_never_the_time_to_think(store):
    for opponent, seconds in ("run:bot", 1), ("expert", 30):
        session = start(store, opponent, board=FIVE, seconds=30)
        session.apply(Action.HINT)
        assert session.task().job.seconds == seconds * ADVICE_SECONDS
    session = start(store, "run:bot", board=FIVE, seconds=30)
    session.apply(Change(Choices(opponent=Level.EXPERT, starter="opponent")))
    assert session.task().job.seconds == 1


def test_values_on_a_large_board_mark_only_a_few_squares(store):
    session = start(store, board=FIVE, seconds=0.2)
    assert len(do(session, Action.VALUES).scene.badges) == 3
    play(session, "h8 a1 i8 a15 j8")
    assert {badge.cell for badge in work(session).scene.badges} == {"g8", "k8"}


def test_one_screen_has_one_name_for_a_square(store):
    session = start(store, context=context_for(store, words=BY_LETTER))
    play(session, "1 3 5")
    view = do(session, Action.HINT)
    assert view.remark.reasons.startswith("Play c3: it blocks X's threat on the diagonal a1-b2-c3.")
    assert [move.place for move in view.part.moves] == ["a1", "c1", "b2"]


def test_resume_goes_back_to_the_game_just_left(store):
    play(start(store), "9")
    session = start(store)
    assert session.view().remark.text == "Your game of Tic-tac-toe against Bob is kept in History."
    left = play(session, "1 2")
    session.apply(Action.NEW_GAME)
    assert do(session, Action.RESUME).scene == left.scene
    assert Action.RESUME not in play(session, "3").actions
    assert [record.moves for record in saved(store)] == [("c3",), ("a1", "b1", "c1")]


def test_a_resumed_game_leaves_the_setting_of_who_starts(store):
    play(start(store, starter="o"), "5")
    session = start(store)
    session.apply(Open(1))
    assert do(session, Action.NEW_GAME).scene.position == Position()


def test_games_that_nobody_played_are_not_listed(store):
    session = start(store)
    play(session, "5")
    session.apply(Action.UNDO)
    do(session, Change(Choices(opponent=Level.EASY, starter="opponent")))
    do(session, Change(Choices(name="Zed", board=FIVE)))
    history = listing.history(context_for(store).archive)
    assert (history.games, history.notice) == ((), "No games are saved yet.")
    assert Action.RESUME not in start(store).view().actions


def test_opening_the_game_that_is_on_makes_no_second_copy(store):
    session = start(store)
    play(session, "1 4")
    session.apply(Open(1))
    assert score(play(session, "2 5 3")) == [1, 0, 0]
    assert Action.RESUME not in do(session, Action.NEW_GAME).actions
    assert len(saved(store)) == 1


def test_a_served_session_never_runs_a_bot(store, tmp_path):
    (bot := tmp_path / "bot.py").touch()
    play(start(store, str(bot)), "5")
    session = start(store, "easy", context=context_for(store, served=True))
    with pytest.raises(RefusedError):
        session.apply(Change(Choices(opponent=read_opponent(str(bot)))))
    assert Action.RESUME not in session.view().actions
    assert do(session, Open(1)).part.kind == "review"
    session.apply(NewGame("opponent"))
    assert session.task().job.player == Level.EASY


def test_passing_over_another_board_keeps_the_score(store):
    session = start(store)
    play(session, X_WINS)
    assert score(do(session, Change(Choices(board=FIVE)))) == [0, 0, 0]
    assert score(do(session, Change(Choices(board=GameType.sized())))) == [1, 0, 0]
    session.apply(Change(Choices(board=FIVE)))
    play(session, "h8")
    assert score(do(session, Change(Choices(board=GameType.sized())))) == [1, 0, 0]


def test_a_person_may_be_called_you_or_have_a_new_emoji(store):
    session = start(store, name=read_name("You"), friend=read_name("Ann \U0001fa77"))
    assert session.view().headline == "Your turn (X)"
    assert play(session, "1").headline == "Ann \U0001fa77's turn (O)"
    assert play(session, "4 2 5 3").headline == "You win!"


def test_going_back_to_a_board_goes_back_to_the_game_that_was_left_on_it(store):
    left = play(session := start(store), "5 1").scene
    for board in FIVE, GameType.read("misere"):
        session.apply(Change(Choices(board=board)))
        play(session, "b2")
    assert do(session, Change(Choices(board=GameType.sized()))).scene == left
