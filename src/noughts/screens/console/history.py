"""Saved games, for people."""

from collections.abc import Sequence
from pathlib import Path

from noughts.common.text import printable
from noughts.play.store.game_rows import SavedGame
from noughts.play.store.games import Totals
from noughts.rules import Mark
from noughts.screens.console.tables import fits, table
from noughts.screens.console.terminal import columns, say


def show_history(games: Sequence[SavedGame], totals: Sequence[Totals], path: Path) -> None:
    """List games and totals as tables or, where those would not fit, on two lines each."""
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
    if totals:
        print()
        _show_totals(totals)
    print()
    say(f"To delete every saved game, delete {printable(str(path))}")


def _show_totals(totals: Sequence[Totals]) -> None:
    rows = [(t.name, t.opponent, t.board.short_title, t.wins, t.losses, t.ties) for t in totals]
    wide = table(("Player", "Opponent", "Board", "Wins", "Losses", "Ties"), rows)
    if fits(wide, columns()):
        print(wide)
        return
    for name, opponent, board, wins, losses, ties in rows:
        say(f"{name} against {opponent}, {board}")
        say(f"Wins: {wins}  Losses: {losses}  Ties: {ties}", "dim", indent="   ")


def _row(game: SavedGame) -> list[str | int]:
    record, seats = game.record, game.record.seats
    started = f"{game.started.astimezone():%Y-%m-%d %H:%M}" if game.started else ""
    names = seats.name_of(Mark.X), seats.name_of(Mark.O)
    board, line = record.board.title.partition(",")[0], record.start.rules.line
    return [game.id or 0, started, *names, board, line, len(record.moves), game.outcome]
