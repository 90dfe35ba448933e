"""The command that lists the saved games: `history`."""

from argparse import Namespace
from itertools import islice

from noughts.console.history import show_history
from noughts.console.terminal import print_json
from noughts.rules import Mark
from noughts.store.database import OWNER, Database, default_path
from noughts.store.games import Games, SavedGame
from noughts.text import listed

RECENT = 10
MOST_NAMED = 20  # damaged games


def history(arguments: Namespace) -> None:
    """Show the recent games, or export them all. Damaged ones are named after the sound ones."""
    database = Database(default_path())
    damaged: list[int] = []
    games = Games(database, OWNER, damaged.append)
    if arguments.json:
        for game in games.oldest_first():
            print_json(_fields(game))
    else:
        recent = list(islice(games.newest_first(), RECENT))
        if recent or not damaged:
            show_history(recent[::-1], games.records(), database.path)
    if damaged:
        ids = [str(game_id) for game_id in sorted(damaged)[:MOST_NAMED]]
        ids += [f"{len(damaged) - MOST_NAMED:,} more"] if len(damaged) > MOST_NAMED else []
        which = f"games {listed(ids, 'and')} are" if len(ids) > 1 else f"game {ids[0]} is"
        raise database.error(f"{which} damaged")


def _fields(game: SavedGame) -> dict[str, object]:
    """Turn a game into JSON's terms."""
    names, rules = game.settings.names, game.settings.rules
    return {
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
