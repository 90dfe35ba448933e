"""The commands `history` and `export`, and finding the saved game that a command names."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice

from noughts.common.errors import AnswerError
from noughts.common.text import listed
from noughts.play.store.database import OWNER, Database, default_path
from noughts.play.store.game_rows import SavedGame
from noughts.play.store.games import Games
from noughts.rules import Mark
from noughts.screens.console.terminal import print_json, warn

RECENT = 10
MOST_NAMED = 20  # damaged games


def history(arguments: Namespace) -> None:
    """Show the recent games, or export them all. Damaged ones are named after the sound ones."""
    from noughts.screens.console.history import show_history

    damaged: list[int] = []
    with own_games(damaged.append) as games:
        if arguments.json:
            for game in games.oldest_first():
                print_json(_fields(game))
        elif (recent := list(islice(games.newest_first(), RECENT))) or not damaged:
            show_history(recent[::-1], games.totals(), default_path())
    _refuse_if(damaged)


def export(arguments: Namespace) -> None:
    from noughts.play.formats import files
    from noughts.play.formats.study import Study

    form, game = files.format_of(arguments.file), numbered_game(arguments.id)
    if game is None:
        raise AnswerError(f"There is no game {arguments.id}: noughts history lists them.")
    record = game.record
    files.save(arguments.file, files.written(form, Study(record), record, record.position))


def numbered_game(game_id: int) -> SavedGame | None:
    """Return the game with that id, or raise StoreError if it is damaged."""
    damaged: list[int] = []
    with own_games(damaged.append) as games:
        game = games.with_id(game_id)
    _refuse_if(damaged)
    return game


@contextmanager
def own_games(on_damage: Callable[[int], None] | None = None) -> Iterator[Games]:
    """Lend the owner's games. By default, a damaged one that a search passes over is warned of."""
    with closing(Database(default_path())) as database:
        yield Games(database, OWNER, on_damage or (lambda id_: warn(database.skipping(id_))))


def _refuse_if(damaged: list[int]) -> None:
    """Name the damaged games, if there are any, in a StoreError."""
    if damaged:
        ids = [str(game_id) for game_id in sorted(damaged)[:MOST_NAMED]]
        ids += [f"{len(damaged) - MOST_NAMED:,} more"] if len(damaged) > MOST_NAMED else []
        which = f"games {listed(ids, 'and')} are" if len(ids) > 1 else f"game {ids[0]} is"
        raise Database(default_path()).error(f"{which} damaged")


def _fields(game: SavedGame) -> dict[str, object]:
    record, rules = game.record, game.record.start.rules
    return {
        "id": game.id,
        "started": game.started and game.started.isoformat(),
        "x": record.seats.name_of(Mark.X),
        "o": record.seats.name_of(Mark.O),
        "first": record.start.turn,
        "board": f"{rules.width}x{rules.height}",
        "line": rules.line,
        "moves": record.moves,
        "result": record.result,
        "retry": record.practice,
        "variant": record.start.variant,
        "start": None if record.starts_empty else str(record.start),
    }
