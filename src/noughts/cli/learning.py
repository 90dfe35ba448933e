"""The commands that look back or teach: `review`, `puzzle` and `history`."""

import re
from argparse import Namespace
from collections.abc import Sequence
from random import Random

from noughts.cli.flags import rules_from
from noughts.coach import review as coach
from noughts.coach.puzzles import Course
from noughts.console.history import show_history
from noughts.console.progress import showing_progress
from noughts.console.puzzle import set_puzzles
from noughts.console.review import show_review
from noughts.console.terminal import print_json
from noughts.errors import AnswerError, NoughtsError
from noughts.game import Game
from noughts.position import Position
from noughts.rules import Mark
from noughts.store import Store, default_path


def review(arguments: Namespace) -> None:
    """Review a saved game, or a list of moves."""
    start, moves = _saved_game(arguments.id) if arguments.moves is None else _typed_game(arguments)
    if not moves:
        raise AnswerError("That game has no moves to review.")
    with showing_progress():
        steps = coach.review(start, moves, arguments.time)
    show_review(steps)


def puzzle(arguments: Namespace) -> None:
    """Set puzzles."""
    rules = rules_from(arguments) if arguments.board or arguments.line else None
    set_puzzles(Course(rules, Random(arguments.seed)))


def history(arguments: Namespace) -> None:
    """Show the saved games, or export them all."""
    store = Store(default_path())
    if not arguments.json:
        show_history(store)
        return
    for game in store.games():
        names, rules = game.settings.names, game.settings.rules
        fields: dict[str, object] = {
            "id": game.id,
            "started": game.started.isoformat(),
            "x": names[Mark.X],
            "o": names[Mark.O],
            "first": game.first,
            "board": f"{rules.width}x{rules.height}",
            "line": rules.line,
            "moves": game.moves,
            "result": game.result,
            "retry": game.retry,
        }
        print_json(fields)


def _saved_game(game_id: int | None) -> tuple[Position, Sequence[str]]:
    """Load a game, and print who played it."""
    store = Store(default_path())
    game = store.game(game_id) if game_id else store.last()
    if game is None and game_id:
        raise AnswerError(f"There is no game {game_id}: noughts history lists them.")
    if game is None:
        raise AnswerError('No games are saved yet. Play one, or give --moves "5 2 1 9".')
    print(f"Game {game.id}: {game.settings.sides}, {game.settings.rules}\n")
    return Position(game.settings.rules, game.first), game.moves


def _typed_game(arguments: Namespace) -> tuple[Position, Sequence[str]]:
    """Play through `--moves`. A comma separates moves, except between a row and its column."""
    game = Game(rules_from(arguments), first=Mark(arguments.first or "x"))
    start = game.position
    pair = r"\([^)]*\)|(?<![^\s])\d+,\d+(?![^\s])"
    for number, move in enumerate(re.findall(rf"{pair}|[^\s,]+", arguments.moves), start=1):
        try:
            game.play(move)
        except NoughtsError as error:
            raise AnswerError(f"Move {number}: {error}") from None
    return start, game.moves
