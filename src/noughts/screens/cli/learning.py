"""The commands that teach: `review` and `puzzle`."""

from argparse import Namespace
from contextlib import closing
from random import Random

from noughts.coach import move_notes
from noughts.coach import review as coach
from noughts.coach.steps import Step
from noughts.coach.words import BY_NUMBER
from noughts.common.errors import AnswerError
from noughts.engine.solvers import Solvers
from noughts.play.session.archive import Archive
from noughts.play.session.puzzling import Puzzling
from noughts.play.session.review import Review
from noughts.play.session.session import Session
from noughts.play.store.database import default_path
from noughts.play.store.game_rows import SavedGame
from noughts.play.store.store import Store
from noughts.screens.cli.flags import chosen_board
from noughts.screens.cli.history import numbered_game, own_games
from noughts.screens.cli.moves import recorded_game, typed_game
from noughts.screens.console.driver import Driver
from noughts.screens.console.progress import watched_budget
from noughts.screens.console.puzzle import set_puzzles
from noughts.screens.console.review import show_review
from noughts.screens.console.terminal import print_json, say


def review(arguments: Namespace) -> None:
    """Review a saved game, a record or a list of moves."""
    saved = None
    if arguments.moves is not None:
        record = typed_game(arguments, arguments.first)
    elif isinstance(arguments.game, str):
        if arguments.variant:
            raise AnswerError("A .psq or SGF record holds the normal game only: give --moves.")
        record = recorded_game(arguments.game)
    else:
        record = (saved := _saved_game(arguments.game)).record
        if not arguments.json:
            say(f"Game {saved.id}: {record.seats}, {record.board.title}")
            print()
    if not record.moves:
        ending = f": {record.outcome}" if record.resigned else ""
        raise AnswerError(f"That game has no moves to review{ending}.")
    with closing(Store(default_path())) as store, watched_budget(arguments.time) as budget:
        lessons_for = None if record.board.is_solved else saved  # a solved game's review only reads
        kept, solver = Review(record, Archive(store), lessons_for), Solvers().of(record.start)
        kept.add(coach.review(solver, record, kept.found, coach.Plan(arguments.time), budget))
    steps = kept.steps
    if arguments.json:
        for step in steps:
            print_json(_fields(step))
    else:
        show_review(record, steps)


def puzzle(arguments: Namespace) -> None:
    board = chosen_board(arguments)
    with Driver(Store(default_path()), Random(arguments.seed)) as driver:
        puzzling = Puzzling(board, driver.context, mine=arguments.mine)
        set_puzzles(Session(puzzling, driver.context), driver)


def _saved_game(game_id: int | None) -> SavedGame:
    """Load a game, or the last one that may be coached."""
    if game_id is None:
        with own_games() as games:
            last = next((game for game in games.newest_first() if game.record.may_be_coached), None)
        if last is None:
            raise AnswerError('No games are saved yet. Play one, or give --moves "5 2 1 9".')
        return last
    if (game := numbered_game(game_id)) is None:
        raise AnswerError(f"There is no game {game_id}: noughts history lists them.")
    if not game.record.may_be_coached:
        raise AnswerError(f"Game {game_id} is still on, by link. It can be reviewed when it ends.")
    return game


def _fields(step: Step) -> dict[str, object]:
    return {
        "number": step.number,
        "mark": step.position.turn,
        "cell": step.cell,
        "before": step.before,
        "after": step.after,
        "mistake": step.mistake,
        "better": step.better,
        "line": step.line,
        "comment": move_notes.step_note(step, BY_NUMBER).text,
    }
