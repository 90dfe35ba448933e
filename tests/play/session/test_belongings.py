"""What a person has earned or made stays theirs: a level, a score, a study."""

import sqlite3
from contextlib import closing, nullcontext

import pytest

from noughts import Mark, Position
from noughts.common.errors import RefusedError
from noughts.play.session import listing
from noughts.play.session.archive import Archive
from noughts.play.session.commands import Action, Change, Load, Open, OpenStudy, Play, ShowMove
from noughts.play.settings import Choices
from noughts.play.store.database import default_path
from noughts.play.store.store import Store
from noughts.play.store.studies import MOST_OF_A_VISITOR
from noughts.rules.opponents import Friend, Ladder
from tests.play.session.people import X_WINS, context_for, do, play, saved, score, start, work
from tests.play.session.test_two_programs import locked

ENDINGS = {"win": ("a1 b1 c1", "a2 b2"), "loss": ("a1 b1 c3", "a2 b2 c2")}


def finish(session, ending):
    """End the game as wanted, by making the computer's moves for it too."""
    own, theirs = (moves.split() for moves in ENDINGS[ending])
    for at in range(len(session.view().part.moves) // 2, len(own)):
        session.apply(Play(own[at]))
        if at < len(theirs):
            session.finish(session.task(), theirs[at])
    return session.view().part


def level(session):
    return int(work(session).part.sides[1].title.removeprefix("Level "))


def climb(session, *endings):
    """Return the level of each game, and of the next, checking it against what was announced."""
    levels = [level(session)]
    for ending in endings:
        announced = finish(session, ending).next_level or levels[-1]
        session.apply(Action.NEW_GAME)
        levels.append(level(session))
        assert levels[-1] == announced
    return levels


def test_an_old_game_that_is_won_lowers_no_level_and_one_that_is_lost_raises_none(store):
    session = start(store, "ladder")
    session.apply(Play("a1"))
    session.finish(session.task(), "a2")
    session.apply(Action.NEW_GAME)
    assert climb(session, "win", "win", "win") == [3, 4, 5, 6]
    session.apply(Open(1))
    assert finish(session, "win").ladder_step == ""
    session.apply(Action.NEW_GAME)
    session.apply(Play("a1"))
    session.finish(session.task(), "a2")
    left = session.main.series.game.saved.id
    session.apply(Action.NEW_GAME)
    assert climb(session, "loss", "loss", "loss") == [6, 5, 4, 3]
    session.apply(Open(left))
    finish(session, "loss")
    session.apply(Action.NEW_GAME)
    assert level(session) == 3


@pytest.mark.parametrize("is_locked", [False, True])
def test_the_level_moves_as_announced_whether_or_not_it_can_be_saved(is_locked):
    with closing(Store(default_path(), patience=0)) as store:
        play(start(store), "5")
        session = start(store, "ladder")
        with locked(default_path()) if is_locked else nullcontext():
            assert climb(session, "win", "win", "win", "loss") == [3, 4, 5, 6, 5]
        store.sync()
    with closing(Store(default_path())) as later:
        assert level(start(later, "ladder")) == 5


def test_a_new_best_level_is_noticed_once(store):
    session, bests = start(store, "ladder"), []
    for ending in "win", "loss", "win", "win":
        bests.append(finish(session, ending).is_best_level)
        session.apply(Action.NEW_GAME)
    assert bests == [True, False, False, True]


def test_an_empty_game_follows_a_loss_in_another_program(store):
    page = start(store, "ladder")
    with closing(Store(default_path())) as other:
        finish(start(other, "ladder"), "loss")
    assert level(page) == 2


def test_naming_yourself_keeps_your_level_and_another_name_switches_and_says_so(store):
    session = start(store, "ladder", name="Player")
    climb(session, "win", "win")
    session.apply(Change(Choices(name="Ann")))
    assert climb(session, "win") == [5, 6]
    assert do(session, Change(Choices(name="Bob"))).remark.text == "Hello, Bob! Your level is 3."
    assert do(session, Change(Choices(name="ann"))).remark.text == "Hello, ann! Your level is 6."


def test_the_score_follows_the_people(store):
    session = start(store)
    for _ in range(2):
        play(session, X_WINS)
        session.apply(Action.NEW_GAME)
    play(session, "5")
    session.apply(Change(Choices(opponent=Ladder.LADDER)))
    view = do(session, Action.RESUME)
    assert (score(view), [side.name for side in view.part.sides]) == ([2, 0, 0], ["Ann", "Bob"])
    assert score(do(session, Change(Choices(mark=Mark.O)))) == [0, 2, 0]
    assert score(do(session, Change(Choices(name="Cat")))) == [0, 0, 0]
    assert score(do(session, Change(Choices(name="Ann")))) == [0, 2, 0]


def test_a_name_that_is_not_taken_up_is_refused_or_explained(store):
    session = start(store)
    with pytest.raises(RefusedError, match="Bob is playing already"):
        session.apply(Change(Choices(name="bob", opponent=Friend.HERE)))
    play(session, X_WINS)
    session.apply(Change(Choices(name="Cat")))
    assert "still the game of Ann" in do(session, Action.UNDO).remark.text
    assert session.main.series.settings.seats.name == "Ann"


def test_a_game_that_cannot_be_written_fails_alone(store):
    play(bad := start(store, "run:bot\udcff"), "5")
    assert "cannot be saved" in bad.view().warnings[0]
    play(start(store), X_WINS)
    assert [record.result for record in saved(store)] == ["x"]


def test_a_games_branches_stay_with_it(store):
    play(session := start(store), X_WINS)
    do(session, ShowMove(1))
    branches = do(session, Play("5")).part.branches
    session.apply(Action.PLAY_FROM_HERE)
    with closing(Store(default_path())) as later:
        assert do(start(later), Open(1)).part.branches == branches
    assert len(branches) == 2


def test_play_from_here_after_a_better_move_gives_you_your_own_side(store):
    finish(session := start(store, "ladder"), "loss")
    do(session, ShowMove(4))
    session.apply(Play("c2"))
    view = do(session, Action.PLAY_FROM_HERE)
    assert (view.headline, len(view.part.moves)) == ("Your turn (X)", 6)


def board(store, **archive):
    session = start(store, context=context_for(store, **archive))
    session.apply(Action.ANALYSE)
    return session


def test_the_analysis_board_is_as_it_was_left_and_nothing_is_lost_by_one_tap(store):
    session = board(store)
    play(session, "5 1 9")
    for command in ShowMove(1), Play("2"), Action.FLIP:
        left = do(session, command)
    with closing(Store(default_path())) as later:
        assert work(board(later)) == left
    for commands in [Load(b"15x15")], [Action.SET_UP, Action.DONE], [Action.DELETE_BRANCH]:
        for command in commands:
            session.apply(command)
        assert session.view().part.branches == ("The game",)
        view = do(session, Action.BRING_BACK)
        assert (view.scene, view.part.branches) == (left.scene, left.part.branches)


def test_a_study_that_was_replaced_is_in_history(store):
    session = board(store)
    play(session, "5 1")
    session.apply(Load(b"ultimate"))
    (old,) = (it for it in listing.studies(Archive(store)) if it.title == "Tic-tac-toe")
    assert do(session, OpenStudy(old.name)).scene.position == Position().play("5").play("1")


def test_two_screens_on_one_study_lose_no_branch(store):
    play(one := board(store), "5 1")
    with closing(Store(default_path())) as other:
        two = board(other)
        for session, cell in (one, "2"), (two, "3"), (one, "4"):
            session.apply(ShowMove(1))
            session.apply(Play(cell))
        assert len(work(two).part.branches) == 4


def test_a_visitor_keeps_so_many_studies(store):
    session = board(store, person="eve")
    for _ in range(MOST_OF_A_VISITOR + 3):
        session.apply(Load(b"b2"))
    with closing(sqlite3.connect(default_path())) as file:
        assert file.execute("SELECT count(*) FROM studies").fetchone() == (MOST_OF_A_VISITOR,)


def test_a_game_left_while_nameless_and_won_under_a_name_lowers_nothing(store):
    session = start(store, "ladder", name="Player")
    session.apply(Play("a1"))
    session.finish(session.task(), "a2")
    session.apply(Action.NEW_GAME)
    climb(session, "win", "win", "win")
    for command in Change(Choices(name="Ann")), Open(1):
        session.apply(command)
    finish(session, "win")
    session.apply(Action.NEW_GAME)
    assert level(session) == 6


def test_a_game_taken_over_and_lost_does_not_raise_a_newcomers_level(store):
    climb(session := start(store, "ladder"), "win", "win", "win")
    session.apply(Play("a1"))
    session.finish(session.task(), "a2")
    session.apply(Change(Choices(name="Cat")))
    finish(session, "loss")
    session.apply(Action.NEW_GAME)
    assert level(session) == 3


def test_a_review_from_earlier_in_a_game_writes_over_no_later_branch(store):
    play(one := start(store), "5 1")
    one.apply(ShowMove(1))
    one.apply(Play("2"))
    with closing(Store(default_path())) as other:
        two = start(other)
        for command in Open(1), Play("9"), ShowMove(2), Play("3"), Action.END_REVIEW:
            two.apply(command)
        one.apply(ShowMove(0))
        assert len(do(two, Action.REVIEW).part.branches) == 3
