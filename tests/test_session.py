"""The session, with no front end, no thread and no waiting: jobs are run, or not, by hand."""

import pickle
import sqlite3
from contextlib import closing
from random import Random
from threading import Event

import pytest

from noughts import IllegalMoveError, Mark, Position, Rules
from noughts.errors import RefusedError
from noughts.session import jobs, listing
from noughts.session.archive import Archive
from noughts.session.commands import (
    HOST,
    Action,
    Change,
    Join,
    NewRound,
    Open,
    Play,
    Seat,
    ShowLine,
    ShowMove,
)
from noughts.session.link import LinkSession
from noughts.session.play import Session, chosen
from noughts.settings import Choices, Settings
from noughts.store.database import default_path
from noughts.store.puzzle_levels import save_level
from noughts.store.rooms import read_owners
from noughts.store.saver import Saver

GUEST, WATCHER = Seat("guest"), Seat("watcher")
X_WINS, TIE = "1 4 2 5 3", "1 5 9 2 8 7 3 6 4"


def start(opponent="human", starter="me", archive=None, seed=0, **choices):
    settings = chosen(Settings(name="Ann"), Choices(opponent=opponent, **choices))
    return Session(settings, archive or Archive(), Random(seed), NewRound(starter))


def work(session):
    """Do every job, sending it and its result through a pickle as a server would."""
    while job := session.pending():
        result = jobs.Workshop().do(pickle.loads(pickle.dumps(job)))
        session.finish(job, pickle.loads(pickle.dumps(result)))
    return session.view(HOST)


def play(session, moves):
    for move in moves.split():
        session.apply(HOST, Play(move))
    return session.view(HOST)


def score(view):
    return [side.wins for side in view.sides] + [view.ties]


def test_a_move_raises_the_revision_and_a_refused_one_changes_nothing():
    session = start()
    before, after = session.view(HOST), play(session, "5")
    assert after.revision > before.revision
    with pytest.raises(IllegalMoveError):
        session.apply(HOST, Play("5"))
    with pytest.raises(RefusedError, match="moved on"):
        session.apply(HOST, Play("1", seen=str(before.scene.position)))
    assert session.view(HOST) == after


def test_the_computer_moves_through_a_job_and_nobody_moves_for_it():
    session = start("expert")
    assert not play(session, "1").scene.playable
    with pytest.raises(RefusedError, match="not your turn"):
        session.apply(HOST, Play("2"))
    view = work(session)
    assert view.scene.last == "b2"
    assert view.headline == "Your turn (X)"
    assert [side.title for side in view.sides] == ["You", "Expert"]


@pytest.mark.parametrize(
    "command", [Action.UNDO, Action.NEW_GAME, Change(Choices(opponent="easy"))]
)
def test_a_stale_result_or_failure_is_dropped(command):
    session = start("expert")
    play(session, "1")
    job = session.pending()
    session.apply(HOST, command)
    view = session.view(HOST)
    session.finish(job, "b2")
    session.fail(job, "Too late.")
    assert session.view(HOST) == view


def test_a_move_that_fails_is_shown_and_can_be_asked_for_again():
    session = start("easy", "opponent")
    session.fail(session.pending(), jobs.why_it_failed(ZeroDivisionError()))
    view = session.view(HOST)
    assert "Computer cannot go on. Something went wrong in Noughts: ZeroDivision" in view.note.text
    assert not view.thinking
    session.apply(HOST, view.default_action)
    assert len(work(session).moves) == 1


@pytest.mark.parametrize("action", [Action.HINT, Action.VALUES, Action.REVIEW])
def test_a_failure_of_the_coach_is_shown_and_the_game_goes_on(action):
    session = start()
    play(session, "5")
    session.apply(HOST, action)
    session.fail(session.pending(), "It broke.")
    view = session.view(HOST)
    assert view.note.text == "It broke."
    assert not view.thinking
    if view.review:
        session.apply(HOST, Action.END_REVIEW)
    assert len(play(session, "1").moves) == 2


def test_undo_goes_back_to_the_persons_turn():
    session = start("easy", "opponent")
    opening = work(session)
    assert Action.UNDO not in opening.actions
    play(session, opening.scene.position.moves[0])
    work(session)
    session.apply(HOST, Action.UNDO)
    assert session.view(HOST).scene == opening.scene


def test_the_tally_follows_undo_rounds_and_settings():
    session = start()
    assert score(play(session, X_WINS)) == [1, 0, 0]
    session.apply(HOST, Action.UNDO)
    assert score(play(session, "9 6")) == [0, 1, 0]
    session.apply(HOST, Action.NEW_GAME)
    play(session, TIE)
    session.apply(HOST, Change(Choices(starter="o")))
    assert session.view(HOST).scene.position == Position(turn=Mark.O)
    play(session, "5")
    session.apply(HOST, Change(Choices(name="Zed")))
    view = session.view(HOST)
    assert score(view) == [0, 1, 1]
    assert view.scene.last == "b2"
    assert view.sides[0].name == "Zed"
    session.apply(HOST, Change(Choices(rules=Rules(4, 4))))
    assert score(session.view(HOST)) == [0, 0, 0]


def test_the_winner_of_the_toss_starts():
    views = [start(starter="coin", mark=Mark.O, seed=seed).view(HOST) for seed in range(10)]
    assert {(view.toss, view.scene.position.turn) for view in views} == {
        ("heads", "o"),
        ("tails", "x"),
    }


def test_a_loss_is_tallied_before_it_is_explained_and_a_retry_does_not_count():
    session = start()
    view = play(session, X_WINS)
    assert view.over
    assert view.note.text == ""
    assert Action.RETRY not in view.actions
    assert work(session).note.text.startswith("Move 2, O on square 4, lost the game.")
    session.apply(HOST, Action.RETRY)
    assert score(play(session, "5 9 2 8 7 3 6 4")) == [1, 0, 0]


def test_a_bots_deadline_is_not_the_coachs_time():
    for opponent, seconds in ("run:bot", 1), ("expert", 30):
        session = start(opponent, rules=Rules(15, 15), seconds=30)
        session.apply(HOST, Action.HINT)
        assert session.pending().seconds == seconds


def test_a_review_opens_on_the_first_mistake_and_draws_its_line():
    session = start()
    play(session, "5 2 1 9 7 3 4")
    session.apply(HOST, Action.REVIEW)
    view = work(session)
    assert view.headline == "Move 2 of 7"
    assert view.scene.flags == (("b1", "??"),)
    assert {*view.scene.rings, *view.scene.ticks} == {"a1", "c1", "a3", "c3"}
    assert [ghost.mark for ghost in view.scene.ghosts] == list("xoxox")
    session.apply(HOST, ShowLine(2))
    assert session.view(HOST).scene.ghosts == view.scene.ghosts[:2]
    with pytest.raises(RefusedError):
        session.apply(HOST, Play("8"))
    session.apply(HOST, ShowMove(99))
    assert session.view(HOST).scene.position.winner == Mark.X
    assert session.view(WATCHER).review is None


def test_a_missed_win_is_drawn_on_the_position_before():
    session = start()
    play(session, "5 2 8")
    session.apply(HOST, ShowMove(3))
    assert work(session).scene.ghosts == ()
    session.apply(HOST, ShowLine(1))
    scene = session.view(HOST).scene
    assert scene.position == Position.parse(".o./.x./...")
    assert scene.ghosts[0].mark == Mark.X


def test_a_large_board_is_reviewed_quickly_and_then_in_depth():
    session = start(rules=Rules(15, 15))
    play(session, "h8 a1 i8 a2 j8 a3 k8 a4 l8")
    quick = session.pending()
    session.finish(quick, jobs.Workshop().do(quick._replace(seconds=0.1)))
    assert session.pending() is None
    session.apply(HOST, Action.REVIEW)
    assert (quick.seconds, session.pending().seconds) == (1, 10)


def test_values_on_a_large_board_mark_only_a_few_squares():
    session = start(rules=Rules(15, 15), seconds=0.2)
    session.apply(HOST, Action.VALUES)
    assert len(work(session).scene.badges) == 3
    play(session, "h8 a1 i8 a15 j8")
    assert {badge.cell for badge in work(session).scene.badges} == {"g8", "k8"}


def test_resume_goes_back_to_the_game_just_left():
    archive = Archive.at(default_path())
    play(start(archive=archive), "9")
    session = start(archive=archive)
    session.offer_to_resume()
    left = play(session, "1 2")
    session.apply(HOST, Action.NEW_GAME)
    session.apply(HOST, Action.RESUME)
    assert session.view(HOST).scene == left.scene
    assert Action.RESUME not in play(session, "3").actions
    assert [game.moves for game in archive.recent(9)] == [("a1", "b1", "c1"), ("c3",)]
    archive.close()


def test_a_finished_game_opens_for_review_and_stays_as_it_was():
    archive = Archive.at(default_path())
    play(start(archive=archive), X_WINS)
    session = start("easy", archive=archive)
    session.apply(HOST, Open(archive.game(1)))
    view = work(session)
    assert view.review.number == 2
    assert score(view) == [0, 0, 0]
    session.apply(HOST, Action.END_REVIEW)
    with pytest.raises(RefusedError):
        session.apply(HOST, Action.UNDO)
    archive.close()


def test_a_served_session_never_runs_a_bot(tmp_path):
    (bot := tmp_path / "bot.py").touch()
    archive = Archive.at(default_path())
    play(start(str(bot), archive=archive), "5")
    session = start("easy", archive=Archive(served=True))
    with pytest.raises(RefusedError):
        session.apply(HOST, Change(Choices(opponent=str(bot))))
    session.apply(HOST, Open(archive.game(1)))
    assert not session.pending().is_a_move
    session.apply(HOST, NewRound("opponent"))
    assert session.pending().arguments[0] == "easy"
    archive.close()


@pytest.mark.parametrize(
    "command", [Play("1"), Action.UNDO, Action.NEW_GAME, Change(Choices(name="A"))]
)
def test_a_watcher_cannot_touch_the_game(command):
    session = start()
    play(session, "5")
    with pytest.raises(RefusedError):
        session.apply(WATCHER, command)


@pytest.fixture
def link():
    session = LinkSession(Settings(name="Ann"), Archive(), Random(0))
    session.apply(WATCHER, Join("Bob"))
    session.seat_guest("bob")
    return session


def take_turns(session, moves):
    for move in moves.split():
        session.apply(HOST if session.view(HOST).scene.playable else GUEST, Play(move))


def test_by_link_nobody_moves_before_a_guest_joins_and_each_seat_is_taken_once(link):
    waiting = LinkSession(Settings(), Archive(), Random(0))
    with pytest.raises(RefusedError):
        waiting.apply(HOST, Play("5"))
    for session, seat in (waiting, HOST), (link, GUEST), (link, WATCHER):
        with pytest.raises(RefusedError):
            session.apply(seat, Join("Eve"))


@pytest.mark.parametrize(
    "command", [Action.HINT, Action.VALUES, Action.REVIEW, Action.UNDO, ShowMove(1)]
)
@pytest.mark.parametrize("seat", [HOST, GUEST, WATCHER])
def test_by_link_nobody_is_coached_during_a_game(link, seat, command):
    take_turns(link, "5 1")
    with pytest.raises(RefusedError):
        link.apply(seat, command)
    assert link.pending() is None


def test_by_link_a_take_back_needs_both(link):
    take_turns(link, "5 1")
    link.apply(HOST, Action.TAKE_BACK)
    for seat in HOST, WATCHER:
        with pytest.raises(RefusedError):
            link.apply(seat, Action.ACCEPT)
    assert link.view(GUEST).note.text == "Ann asks to take a move back."
    link.apply(GUEST, Action.DECLINE)
    assert len(link.view(HOST).moves) == 2
    link.apply(HOST, Action.TAKE_BACK)
    link.apply(GUEST, Action.ACCEPT)
    assert link.view(HOST).moves == ()


def test_by_link_two_calls_for_a_rematch_make_one_game_with_the_other_starter(link):
    take_turns(link, "5")
    link.apply(GUEST, Action.RESIGN)
    assert link.view(HOST).headline == "You win by resignation"
    link.apply(HOST, Action.REMATCH)
    link.apply(GUEST, Action.REMATCH)
    with pytest.raises(RefusedError):
        link.apply(GUEST, Action.REMATCH)
    view = link.view(GUEST)
    assert view.headline == "Your turn (O)"
    assert score(view) == [1, 0, 0]


def test_by_link_each_side_sees_who_is_there(link):
    for screen in 1, 2:
        link.arrive(Seat("guest", screen))
    link.leave(Seat("guest", 1))
    assert link.view(HOST).sides[1].present
    link.leave(Seat("guest", 2))
    assert not link.view(HOST).sides[1].present


@pytest.fixture
def archive():
    yield (archive := Archive.at(default_path()))
    archive.close()


def test_opening_the_game_in_play_makes_no_second_copy_and_a_new_name_is_saved(archive):
    session = start(archive=archive)
    play(session, "1 4")
    session.apply(HOST, Open(archive.game(1)))
    session.apply(HOST, Change(Choices(name="Zed")))
    play(session, "2 5 3")
    session.apply(HOST, Action.NEW_GAME)
    assert Action.RESUME not in session.view(HOST).actions
    assert [game.settings.name for game in archive.recent(9)] == ["Zed"]


def test_reviewing_an_old_game_keeps_the_settings_the_tally_and_the_game_in_play(archive):
    play(start(archive=archive), X_WINS)
    session = start(archive=archive, rules=Rules(4, 3), name="Zed")
    play(session, "a1 a2 b1 b2 c1")
    session.apply(HOST, Action.NEW_GAME)
    before = play(session, "a1 b1")
    session.apply(HOST, Open(archive.game(1)))
    session.apply(HOST, Action.RESUME)
    assert session.view(HOST)[1:] == before[1:]


def test_a_review_that_failed_can_be_asked_for_again():
    session = start()
    play(session, X_WINS)
    session.fail(session.pending(), "Too busy.")
    session.apply(HOST, Action.REVIEW)
    assert Action.RETRY in work(session).actions


def test_a_bots_deadline_goes_with_the_bot():
    session = start("run:bot", seconds=30)
    session.apply(HOST, Change(Choices(opponent="expert")))
    assert session.settings.seconds is None


def test_a_guests_record_is_told_from_their_side(archive):
    session = LinkSession(Settings(name="Ann"), Archive(archive._saver, "ann"), Random(0))
    session.apply(WATCHER, Join("Me"))
    session.seat_guest(archive.person)
    take_turns(session, X_WINS)
    assert archive.records() == [("Me", "Ann", Rules(), 0, 1, 0)]


def test_a_lock_is_not_taken_for_an_empty_file(archive):
    archive.puzzle_level(Rules())
    archive.save_puzzle_level(Rules(), 6)
    play(start(archive=archive), "5")
    later = Archive.at(default_path())
    with closing(sqlite3.connect(default_path(), isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "cannot be read" in listing.history(later).if_empty
        assert later.puzzle_level(Rules()) is None
        later.save_puzzle_level(Rules(), 2)
    assert later.puzzle_level(Rules()) == 6
    later.close()


def test_a_file_that_fails_between_commits_leaves_nobody_waiting():
    saver, settled = Saver(default_path(), gather_seconds=0.2), Event()
    save_level(saver, "", Rules(), 1)
    saver.settle(30)
    save_level(saver, "", Rules(), 2)
    saver.when_settled(settled.set)
    default_path().write_text("garbage" * 100)
    assert saver.read(read_owners, 1) is None
    assert settled.wait(30)
