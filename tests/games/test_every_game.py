"""One suite for all the games, the normal one too."""

import pickle
import re
from random import Random

import pytest

import noughts
from noughts import Game, IllegalMoveError, Position
from noughts.common.errors import RefusedError
from noughts.play.session.commands import Action, Load, Play, ShowMove
from noughts.play.session.puzzling import Puzzling
from noughts.play.session.session import Session
from noughts.position import grid_of
from noughts.rules.game_names import VARIANTS
from noughts.rules.game_type import GameType
from noughts.rules.opponents import NAMED_LEVELS
from tests.conftest import against, two_people
from tests.play.session.people import context_for, do, play, saved, start, work
from tests.play.session.test_link import Table

STARTS = {"normal": Position(), **{name: Position.parse(name) for name in VARIANTS}}
each_variant = pytest.mark.parametrize("variant", VARIANTS)


@pytest.fixture(params=STARTS)
def empty(request):
    return STARTS[request.param]


def random_game(position, seed):
    """Return a whole game's moves, and its positions."""
    rng, moves, positions = Random(seed), [], [position]
    while position.moves:
        moves.append(rng.choice(position.moves))
        positions.append(position := position.play(moves[-1]))
        assert len(moves) < 1000
    return moves, positions


def won_game(position):
    games = (random_game(position, seed) for seed in range(100))
    return next(game for game in games if game[1][-1].winner)


def test_random_play_ends_and_every_position_reads_back_the_same(empty):
    for seed in range(30):
        _, positions = random_game(empty, seed)
        assert positions[-1].status != "playing"
        for position in positions:
            again = Position.parse(f"  {str(position).upper()} \r\n")
            assert (again, hash(again), str(again)) == (position, hash(position), str(position))
            assert (again.variant, again.winner) == (empty.variant, position.winner)
            assert again.moves == position.moves or position.status == "draw"  # by repetition
            assert pickle.loads(pickle.dumps(position)).moves == position.moves


def test_no_illegal_move_is_accepted(empty):
    for seed in range(5):
        for position in random_game(empty, seed)[1]:
            for cell in set(grid_of(position).names) - set(position.moves):
                with pytest.raises(IllegalMoveError):
                    position.play(cell)


def test_undo_goes_back_through_the_same_positions(empty):
    moves, positions = random_game(empty, 1)
    game = Game(start=empty)
    for move in moves:
        game.play(move)
    for position in positions[:0:-1]:
        assert (game.position, game.position.moves) == (position, position.moves)
        game.undo()
    assert game.position == empty


@pytest.mark.parametrize("level", NAMED_LEVELS)
def test_every_level_plays_a_whole_game(empty, level):
    position, rng = empty, Random(0)
    limit = {"seconds": 0.005} if level == "expert" else {}
    while position.moves:
        move = getattr(noughts, level)(position, rng=rng, **limit)
        assert move in position.moves
        position = position.play(move)


@each_variant
def test_the_ladders_levels_play_whole_games(run, variant):
    flags = "--variant", variant, "--games", 10, "--seed", 1, "--json"
    (score,) = run("match", "level1", "level5", *flags).json
    assert score["wins"][0] < score["wins"][1]
    assert score["forfeits"] == [0, 0]


def test_a_game_is_saved_undone_and_replayed_the_same(store, empty):
    moves, positions = random_game(empty, 2)
    session = start(store, board=GameType.of(empty))
    play(session, " ".join(moves))
    assert [list(record.positions) for record in saved(store)] == [positions]
    session.apply(Action.UNDO)
    assert session.view().scene.position == saved(store)[0].position == positions[-2]


@each_variant
@pytest.mark.usefixtures("hasty_clock")
def test_a_loss_is_reviewed_tried_again_and_comes_back_as_a_puzzle(store, variant):
    moves, positions = won_game(STARTS[variant])
    session = start(store, board=GameType.of(positions[0]))
    play(session, " ".join(moves))
    assert "move " in work(session).remark.text.lower()
    for number in range(len(moves), max(0, len(moves) - 8), -1):
        view = do(session, ShowMove(number))
        assert view.scene.position == positions[number]
    branch = do(session, Play(other := view.scene.position.moves[-1]))
    assert branch.scene.position == view.scene.position.play(other)
    assert do(session, Load(str(positions[2]).encode())).scene.position == positions[2]

    context = context_for(store)
    lesson = work(Session(Puzzling(None, context, mine=True), context))
    assert lesson.scene.playable
    assert lesson.scene.position in positions


@each_variant
def test_puzzles_are_found_and_perfect_play_solves_them(store, variant):
    context = context_for(store)
    session = Session(Puzzling(GameType.of(STARTS[variant]), context), context)
    view = work(session)
    assert view.scene.position.variant == variant
    while view.scene.playable:
        view = do(session, Play(noughts.solve(view.scene.position).move))
    assert view.headline == "Solved!"


@each_variant
def test_a_game_by_link(store, variant):
    moves, positions = won_game(STARTS[variant])
    table = Table(store, board=GameType.of(positions[0])).joined()
    table.play(" ".join(moves))
    assert table.guest.view().scene.position == saved_by("ann", store) == positions[-1]


def saved_by(person, store):
    return context_for(store, person=person).archive.recent(1)[0].record.position


@each_variant
def test_the_console_tells_the_rules_draws_a_narrow_board_and_resumes(run, variant):
    moves, positions = won_game(STARTS[variant])
    first = run("play", "--variant", variant, *two_people(), typed="|".join(moves[:3]))
    assert GameType.of(positions[0]).goal in " ".join(first.out.split())
    rows = [line for line in first.out.splitlines() if " | " in line or "│" in line]
    assert len(rows) >= 4 * positions[0].rules.height
    assert max(map(len, rows)) < 50
    assert "wins!" in run("--resume", typed="|".join([*moves[3:], "no"])).out
    (game,) = run("history", "--json").json
    assert (game["variant"], game["start"], game["moves"]) == (variant, None, moves)


@each_variant
def test_the_commands_read_and_write_its_line(run, variant):
    _, positions = won_game(STARTS[variant])
    line, moves = str(positions[-3]), positions[-3].moves
    (analysis,) = run("analyse", line, "--json").json
    assert (analysis["position"], analysis["value"] != "unknown") == (line, True)
    assert sorted(move["cell"] for move in analysis["moves"]) == sorted(moves)
    assert run("solve", line, "--json").json[0]["value"] == analysis["value"]
    assert run("bot", "medium", typed=line).out.strip() in moves


@each_variant
def test_a_match_of_bots_that_choose(run, bot, variant):
    plain = bot("def choose(board, moves):\n    return moves[0]\n", "plain.py")
    told = f"def choose(board, moves, line):\n    assert {variant!r} in line\n    return moves[-1]"
    result = run("match", plain, bot(told), "--variant", variant, "--games", 2, "--json")
    assert result.json[0]["forfeits"] == [0, 0]


@each_variant
def test_what_stays_with_the_normal_game_says_so(run, variant, tmp_path):
    run("play", "--variant", variant, *against("easy"), typed="b2")
    for argv in (
        ("check", "expert", "--variant", variant),
        ("classic", "--variant", variant),
        ("export", 1, tmp_path / "game.sgf"),
    ):
        result = run(*argv)
        assert result.code == 2
        assert re.search("normal (3x3 )?game", result.err)


def test_misere_may_have_its_accent(run):
    assert Position.parse("Misère") == STARTS["misere"]
    assert run("solve", "--variant", "misère", "--json").json[0]["move"] == "b2"


@each_variant
def test_a_tutorial_is_done_by_tapping_ends_in_a_win_and_leaves_the_game_alone(store, variant):
    session = start(store, board=GameType.of(STARTS[variant]))
    before, view = play(session, "b2"), do(session, Action.HOW_TO_PLAY)
    while Action.START_PLAYING not in view.actions:
        assert len(view.remark.text) < 70
        assert set(view.scene.rings) <= set(view.scene.position.moves)
        wrong = next(it for it in grid_of(STARTS[variant]).names if it not in view.scene.rings)
        with pytest.raises(RefusedError):
            session.apply(Play(wrong))
        view = do(session, Play(view.scene.rings[0]) if view.scene.rings else Action.NEXT)
    assert view.scene.position.winner == "x"
    assert do(session, Action.START_PLAYING) == before
    do(session, Action.HOW_TO_PLAY)
    assert do(session, Action.SKIP) == before


def test_a_new_game_can_build_on_another():
    from noughts.games.normal import NormalGame

    class NoCentre(Position):
        variant = "no centre"

        @property
        def moves(self):
            return tuple(move for move in super().moves if move != "b2")

    class NoCentreGame(NormalGame):
        variant = "no centre"

    game = GameType.of(NoCentre())
    after = game.start().play("a1")
    assert (type(game), type(after), len(after.moves)) == (NoCentreGame, NoCentre, 7)
