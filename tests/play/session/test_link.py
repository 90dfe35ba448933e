"""A series between two screens."""

from random import Random

import pytest

from noughts.common.errors import RefusedError
from noughts.play.session import listing
from noughts.play.session.archive import Archive
from noughts.play.session.commands import Action, Change, Join, NewGame, Open, Play, ShowMove
from noughts.play.session.link import LinkGame
from noughts.play.session.link_seat import LinkSeat
from noughts.play.session.series import Series
from noughts.play.session.session import Session
from noughts.play.settings import Choices
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Friend
from tests.play.session.people import ANN, X_WINS, context_for, do, score, start, work


class Table:
    """Ann's invitation, with a session each for her, for the computer's owner, and for Eve."""

    def __init__(self, store, starter="me", board=ANN.board):
        settings = ANN._replace(board=board, seats=ANN.seats._replace(opponent=Friend.BY_LINK))
        self.game = LinkGame(Series(settings, Archive(store, "ann"), Random(0), NewGame(starter)))
        self.host, self.guest, self.watcher = (
            Session(LinkSeat(self.game, context), context)
            for context in (context_for(store, person=person) for person in ("ann", "", "eve"))
        )
        self.host.main.role = "host"

    def joined(self):
        self.guest.apply(Join("Bob"))
        self.guest.main.role = "guest"
        return self

    def play(self, moves):
        for move in moves.split():
            (self.host if self.host.view().scene.playable else self.guest).apply(Play(move))


@pytest.fixture
def table(store):
    return Table(store).joined()


def test_nobody_moves_before_a_guest_joins_and_each_seat_is_taken_once(store, table):
    waiting = Table(store)
    for session, command in (
        (waiting.host, Play("5")),
        (waiting.host, Join("Eve")),
        (waiting.watcher, Change(Choices(name="Eve"))),
        (table.watcher, Join("Eve")),
        (table.watcher, Play("5")),
        (table.watcher, Action.RESIGN),
    ):
        with pytest.raises(RefusedError):
            session.apply(command)


@pytest.mark.parametrize(
    "command", [Action.HINT, Action.VALUES, Action.REVIEW, Action.UNDO, ShowMove(1)]
)
def test_nobody_is_coached_during_a_game(table, command):
    table.play("5 1")
    for session in table.host, table.guest, table.watcher:
        with pytest.raises(RefusedError):
            session.apply(command)
        assert session.task() is None


def test_no_other_screen_coaches_it_either_until_it_ends(store, table, run):
    table.play("5 1")
    elsewhere = start(store)
    assert listing.history(Archive(store)).games == ()
    with pytest.raises(RefusedError, match="still on"):
        elsewhere.apply(Open(1))
    assert (run("review", 1).code, run("review").code) == (2, 2)
    table.guest.apply(Action.RESIGN)
    assert do(elsewhere, Open(1)).headline == "Move 2 of 2: O resigned"
    assert "O resigned after move 2" in run("review").out


def test_a_game_resigned_before_any_move_has_no_review(store, table):
    table.host.apply(Action.RESIGN)
    with pytest.raises(RefusedError, match="nothing to review"):
        start(store).apply(Open(1))


def test_a_take_back_needs_both(table):
    table.play("5 1")
    table.host.apply(Action.TAKE_BACK)
    for session in table.host, table.watcher:
        with pytest.raises(RefusedError):
            session.apply(Action.ACCEPT)
    assert table.guest.main.request_told == "Ann asks to take back 2 moves."
    assert Action.ACCEPT in table.guest.view().actions
    table.host.apply(Action.WITHDRAW)
    assert (table.guest.main.request_told, table.guest.view().actions[0]) == ("", "take_back")
    table.host.apply(Action.TAKE_BACK)
    table.guest.apply(Action.DECLINE)
    assert (table.host.main.request_told, len(table.host.view().part.moves)) == ("Bob said no.", 2)
    table.host.apply(Action.TAKE_BACK)
    assert do(table.guest, Action.ACCEPT).part.moves == ()


def test_two_calls_for_a_rematch_make_one_game_with_the_other_starter(table):
    table.play("5")
    table.guest.apply(Action.RESIGN)
    assert table.host.view().headline == "You win by resignation"
    table.host.apply(Action.REMATCH)
    table.guest.apply(Action.REMATCH)
    with pytest.raises(RefusedError):
        table.guest.apply(Action.REMATCH)
    view = table.guest.view()
    assert (view.headline, score(view)) == ("Your turn (O)", [1, 0, 0])


def test_a_rematch_ends_a_review_and_tells_of_no_toss(store):
    table = Table(store, "coin").joined()
    assert "coin" in table.guest.view().remark.prompt
    table.play(X_WINS)
    assert Action.REMATCH in do(table.host, Action.REVIEW).actions
    assert do(table.host, Action.REMATCH).part.kind == "review"
    table.guest.apply(Action.ACCEPT)
    view = work(table.host)
    assert (view.part.kind, "coin" in view.remark.prompt) == ("game", False)


def test_a_guests_record_is_told_from_their_side(store, table):
    table.play(X_WINS)
    assert Archive(store).totals() == [("Bob", "Ann", GameType.sized(), 0, 1, 0)]


def test_either_can_rename_but_a_finished_game_keeps_its_names(table):
    table.play("1 4")
    table.guest.apply(Action.TAKE_BACK)
    table.host.apply(Change(Choices(name="Anna")))
    with pytest.raises(RefusedError, match="Anna is playing already"):
        table.guest.apply(Change(Choices(name="anna")))
    assert table.host.main.request_told == "Bob asks to take back 1 move."
    table.play("2 5 3")
    table.host.apply(Change(Choices(name="Zoe")))
    assert table.guest.view().headline == "Anna wins this time"
    table.host.apply(Action.REMATCH)
    table.guest.apply(Action.ACCEPT)
    assert table.host.view().headline == "Bob's turn (O)"
    assert table.guest.view().part.sides[0].name == "Zoe"


def test_a_third_person_is_told_that_they_watch_and_how_to_get_a_seat_back(table):
    assert "Move to another device" in table.watcher.view().remark.text
    with pytest.raises(RefusedError, match="you are watching"):
        table.watcher.apply(Play("5"))


def test_a_rematch_can_be_of_another_game_and_keeps_the_score(table):
    another = Change(Choices(board=GameType.read("misere")))
    table.play("1")
    with pytest.raises(RefusedError, match="when this one is over"):
        table.guest.apply(another)
    table.play("4 2 5 3")
    table.guest.apply(another)
    assert table.host.main.request_told == "Bob asks to play Misère."
    view = do(table.host, Action.ACCEPT)
    assert (view.scene.position.variant, score(view)) == ("misere", [1, 0, 0])


def test_an_invitation_gives_the_rule_as_well_as_the_toss(store):
    prompt = Table(store, "coin", GameType.read("misere")).watcher.view().remark.prompt
    assert ("coin" in prompt, "three in a row loses" in prompt) == (True, True)
