"""Saved games, for people."""

from collections.abc import Sequence
from pathlib import Path

from noughts.console.tables import fits, table
from noughts.console.terminal import columns, say
from noughts.rules import Mark, short_name
from noughts.store.games import Record, SavedGame
from noughts.text import printable


def show_history(games: Sequence[SavedGame], records: Sequence[Record], path: Path) -> None:
    """List games and records as tables or, where those would not fit, on two lines each."""
    if not games:
        print("No games are saved yet.")
        return
    rows = [_row(game) for game in games]
    wide = table(("Game", "Started", "X", "O", "Board", "Line", "Moves", "Result"), rows)
    if fits(wide, columns()):
        print(wide)
    else:
        for number, started, x, o, board, _, _, result in rows:
            say(f"{number}. {x} (X) against {o} (O)")
            say(f"{started}, {board}, {result}", "dim", indent="   ")
    if records:
        print()
        _show_records(records)
    print()
    say(f"To delete every saved game, delete {printable(str(path))}")


def _show_records(records: Sequence[Record]) -> None:
    """Give the totals against each opponent."""
    rows = [(r.name, r.opponent, short_name(r.rules), r.wins, r.losses, r.ties) for r in records]
    wide = table(("Player", "Opponent", "Board", "Wins", "Losses", "Ties"), rows)
    if fits(wide, columns()):
        print(wide)
        return
    for name, opponent, board, wins, losses, ties in rows:
        say(f"{name} against {opponent}, {board}")
        say(f"Wins: {wins}  Losses: {losses}  Ties: {ties}", "dim", indent="   ")


def _row(game: SavedGame) -> list[str | int]:
    """Describe one game, in local time."""
    names, (width, height, line) = game.settings.names, game.settings.rules
    started = f"{game.started.astimezone():%Y-%m-%d %H:%M}"
    board = f"{width}x{height}"
    return [
        game.id or 0,
        started,
        names[Mark.X],
        names[Mark.O],
        board,
        line,
        len(game.moves),
        game.outcome,
    ]
