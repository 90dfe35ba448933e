"""Green does what it says, and only a person's own choosing changes what they have chosen."""

from contextlib import closing
from random import Random

import pytest

from noughts import Mark, Position
from noughts.coach.findings import Finding
from noughts.play.formats.files import as_text, read_anything
from noughts.play.formats.study import Study
from noughts.play.session.analysing import Analysing
from noughts.play.session.archive import Archive
from noughts.play.session.commands import (
    Action,
    Change,
    Load,
    Look,
    Play,
    PlayOn,
    ShowBranch,
    ShowMove,
    ShowStudy,
)
from noughts.play.session.session import Session
from noughts.play.settings import Choices
from noughts.play.store.database import default_path
from noughts.play.store.game_rows import SavedGame, new_token
from noughts.play.store.importing import add_games
from noughts.play.store.store import Store
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Friend, Ladder
from noughts.rules.record import Record, Seats
from tests.play.session.people import ANN, X_WINS, context_for, do, play, start, work
from tests.play.session.test_belongings import board

GAMES = "3x3-3", "misere", "vanishing", "4x4-3", "ultimate"


def careless(game, seed, most=40):
    record, rng = Record.begin(GameType.read(game).start()), Random(seed)
    while record.to_move and len(record.moves) < most:
        record = record.play(rng.choice(record.position.moves))
    return record


@pytest.mark.usefixtures("hasty_clock")
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("opened_as", ["own game", "link", "loaded", "branch"])
def test_every_green_square_is_played_by_the_side_that_it_is_advice_for(store, game, opened_as):
    tapped, context = 0, context_for(store)
    for seed in range(2 if game == "ultimate" else 3):
        record = careless(game, seed, 81)
        first = max(1, len(record.moves) - 9)
        record = Record.begin(record.positions[first - 1]).play(*record.moves[first - 1 :])
        look = Look(record, own=(Mark.X,) if opened_as == "own game" else ())
        session, line = Session(Analysing(look, context), context), int(opened_as == "branch")
        if opened_as == "loaded":
            (session := board(store)).apply(Load(as_text(record).encode()))
        elif line:
            (session := board(store)).apply(ShowStudy(Study(record.after(0), (record.moves,))))
        for number, before in enumerate(record.positions[:-1], start=1):
            session.apply(ShowBranch(line))
            for green in (scene := do(session, ShowMove(number)).scene).rings:
                session.apply(ShowBranch(line))
                assert do(session, ShowMove(number)).scene.playable
                session.apply(Play(green))
                assert session.view().scene.position == before.play(green)
                tapped += 1
            if number == len(record.moves) - 1:
                session.apply(ShowBranch(line))
                session.apply(ShowMove(number))
                (green,) = do(session, Action.HINT).scene.rings
                assert do(session, Play(green)).scene.position == scene.position.play(green)
    assert tapped


@pytest.mark.parametrize("game", ["misere", "vanishing", "ultimate"])
def test_a_tutorials_step_says_to_tap_if_it_waits_for_a_tap(game):
    assert [
        told for told, _, tap in GameType.read(game).tutorial if tap and "Tap" not in told
    ] == []


def test_practice_changes_no_setting_says_so_and_keeps_the_game_that_was_on(store):
    session = start(store, "level2")
    do(session, Play("5"))
    series, live = session.main.series, session.view().scene.position
    chosen = series.settings
    assert do(session, PlayOn(Record.begin(Position.parse("x../.../...")), Mark.O)).part.is_practice
    assert do(session, Change(Choices(name="Ann"))).part.is_practice
    assert series.settings == chosen
    assert do(session, Change(Choices(board=chosen.board))).scene.position == live
    assert not do(session, Action.NEW_GAME).part.is_practice
    assert series.record.seats == chosen.seats


@pytest.mark.parametrize(
    "then",
    [
        [],
        [Action.NEW_GAME],
        [Change(Choices(opponent=Ladder.LADDER)), Change(Choices(opponent=Friend.HERE))],
        [*map(Play, X_WINS.split()[1:]), Action.RETRY],
    ],
    ids=["a move", "a new game", "another opponent", "another try"],
)
def test_a_picture_brings_back_the_board_that_was_left(store, then):
    session = start(store)
    for command in Play("1"), *then:
        left = do(session, command).scene.position
    for game in "misere", "3x3-3":
        view = do(session, Change(Choices(board=GameType.read(game))))
    assert view.scene.position == left


def test_undo_on_the_analysis_board_takes_back_a_move(store):
    session = board(store)
    play(session, "5 1 9")
    for command in ShowMove(1), Play("2"), Play("3"), Action.UNDO, Action.UNDO:
        view = do(session, command)
    assert (view.headline, view.part.branches) == ("Move 1 of 3", ("The game",))
    session.apply(ShowMove(3))
    assert do(session, Action.UNDO).headline == "Move 2 of 2"


def test_a_game_that_was_lost_from_the_start_still_shows_a_threat_and_can_be_tried_again(store):
    lost = Record.begin(Position.parse(".o./.x./... x"), ANN.seats).play("a1", "a3", "c3")
    view = work(
        Session(Analysing(Look(lost, own=(Mark.O,)), context := context_for(store)), context)
    )
    assert (view.part.number, Action.RETRY in view.actions) == (2, True)
    assert view.scene.highlights


@pytest.mark.parametrize("game", ["3x3-3", "5x5-4", "6x6-4", "15x15-5", "19x19-5", "misere"])
def test_copied_moves_load_as_the_same_game(game):
    record = careless(game, 1, 6)
    loaded = read_anything(as_text(record).encode(), Record.begin(Position())).game
    assert loaded.positions == record.positions


def test_one_programs_advice_does_not_erase_anothers_refutation(store):
    position = GameType.read("15x15-5").start().play("h8")
    with closing(Store(default_path())) as other:
        one, two = Archive(store), Archive(other)
        one.learn(position, Finding(refuted=(("a1", "h9"),)))
        two.learn(position, Finding(advice="a1", tested=1))
        store.sync()
        other.sync()
    with closing(Store(default_path())) as later:
        found = Archive(later).finding(position)
    assert (found.refuted, found.advice) == ((("a1", "h9"),), None)


@pytest.mark.parametrize(("here", "brought"), [("ww", "ll"), ("ll", "ww"), ("", "ww"), ("ww", "w")])
def test_games_that_are_brought_in_lower_no_level(store, tmp_path, here, brought):
    game = GameType.sized()

    def climb(store, results):
        for result in results:
            seats = Seats("Player", Mark.X if result == "w" else Mark.O, Ladder.LADDER, "ladder")
            record = Record.begin(game.start(), seats).play(*X_WINS.split())
            record = record._replace(rung=Archive(store).ladder.level("Player", game))
            store.save(store.hold(SavedGame(record, new_token())), record)
            store.sync()

    climb(store, here)
    with closing(Store(tmp_path / "other")) as other:
        climb(other, brought)
    for added in len(brought), 0:
        assert add_games(store, tmp_path / "other") == added
        store.sync()
    assert Archive(store).ladder.level("Player", game) == 5
    climb(store, "l")
    assert Archive(store).ladder.level("Player", game) == 4
