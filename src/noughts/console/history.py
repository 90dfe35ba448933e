"""Saved games, for people."""

from noughts.console.drawing import table
from noughts.rules import Mark
from noughts.store import SavedGame, Store
from noughts.text import printable

RECENT = 10


def show_history(store: Store) -> None:
    """List the recent games, and the record against each opponent."""
    rows = []
    try:
        for game in store.games(newest=RECENT):
            rows.append(_row(game))
    finally:  # a damaged game is reported after the sound ones
        if rows:
            print(table(("Game", "Started", "X", "O", "Board", "Line", "Moves", "Result"), rows))
    if not rows:
        print("No games are saved yet.")
        return
    if records := store.records():
        print(f"\n{table(('Player', 'Opponent', 'Wins', 'Losses', 'Ties'), records)}")
    print(f"\nTo delete every saved game, delete {printable(str(store.path))}")


def _row(game: SavedGame) -> list[str | int]:
    """Describe one game, in local time."""
    names, (width, height, line) = game.settings.names, game.settings.rules
    result = {"playing": "unfinished", "draw": "tie", "x": "X won", "o": "O won"}[game.result]
    return [
        game.id or 0,
        f"{game.started.astimezone():%Y-%m-%d %H:%M}",
        names[Mark.X],
        names[Mark.O],
        f"{width}x{height}",
        line,
        len(game.moves),
        f"{result} (retry)" if game.retry else result,
    ]
