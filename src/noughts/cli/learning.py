"""The commands that teach: `review` and `puzzle`."""

from argparse import Namespace
from random import Random

from noughts.cli.flags import rules_from
from noughts.cli.moves import recorded_game, typed_game
from noughts.cli.saved import numbered_game, own_games
from noughts.coach import notes
from noughts.coach import review as coach
from noughts.coach.steps import Step
from noughts.console.driver import Driver
from noughts.console.progress import watched_budget
from noughts.console.puzzle import set_puzzles
from noughts.console.review import show_review
from noughts.console.terminal import print_json, say
from noughts.engine.solver import Solver
from noughts.errors import AnswerError
from noughts.position import Position
from noughts.session.archive import Archive
from noughts.session.puzzles import PuzzleSession
from noughts.store.database import default_path
from noughts.store.games import SavedGame


def review(arguments: Namespace) -> None:
    """Review a saved game, a record or a list of moves."""
    if arguments.moves is not None or isinstance(arguments.game, str):
        game = recorded_game(arguments.game) if arguments.game else typed_game(arguments)
        start, moves = Position(game.position.rules, game.first), game.moves
    else:
        saved = _saved_game(arguments.game)
        start, moves = Position(saved.settings.rules, saved.first), saved.moves
        if not arguments.json:
            say(f"Game {saved.id}: {saved.settings.sides}, {saved.settings.rules}")
            print()
    if not moves:
        raise AnswerError("That game has no moves to review.")
    with watched_budget(arguments.time) as budget:
        steps = coach.review(Solver(), start, moves, budget)
    if arguments.json:
        for step in steps:
            print_json(_fields(step))
    else:
        show_review(steps)


def puzzle(arguments: Namespace) -> None:
    """Set puzzles."""
    rules = rules_from(arguments) if arguments.board or arguments.line else None
    with Driver(Archive.at(default_path())) as driver:
        session = PuzzleSession(rules, driver.archive, Random(arguments.seed), mine=arguments.mine)
        set_puzzles(session, driver)


def _saved_game(game_id: int | None) -> SavedGame:
    """Load a game, or the last one."""
    game = numbered_game(game_id) if game_id else next(own_games().played(), None)
    if game is None and game_id:
        raise AnswerError(f"There is no game {game_id}: noughts history lists them.")
    if game is None:
        raise AnswerError('No games are saved yet. Play one, or give --moves "5 2 1 9".')
    return game


def _fields(step: Step) -> dict[str, object]:
    """Turn a step into JSON's terms."""
    return {
        "number": step.number,
        "mark": step.position.turn,
        "cell": step.cell,
        "before": step.before,
        "after": step.after,
        "mistake": step.mistake,
        "better": step.better,
        "line": step.line,
        "comment": notes.step_note(step).text,
    }
