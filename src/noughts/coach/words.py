"""Squares, lines and values in a player's words."""

from collections.abc import Iterable

from noughts.engine.analysis import Move
from noughts.grid import Grid, grid_of, members
from noughts.position import Position
from noughts.text import listed

_LINES_3X3 = {
    "123": "the top row",
    "456": "the middle row",
    "789": "the bottom row",
    "147": "the left column",
    "258": "the middle column",
    "369": "the right column",
    "159": "the diagonal 1-5-9",
    "357": "the diagonal 3-5-7",
}
_MOST_SQUARES = 6


def square(position: Position, cell: str) -> str:
    """Name one square."""
    return grid_of(position.rules).label(cell)


def any_of(position: Position, cells: Iterable[str]) -> str:
    """Name a few alternatives in reading order, as in '2, 4 or 6'."""
    grid = grid_of(position.rules)
    return listed([grid.label(cell) for cell in sorted(cells, key=grid.read)[:_MOST_SQUARES]])


def lines(grid: Grid, cell_sets: Iterable[int]) -> str:
    """Name lines, as in 'the top row and the left column'."""
    names = []
    for line in cell_sets:
        labels = [grid.label(grid.names[cell]) for cell in members(line)]
        ends = f"the line {labels[0]}-{labels[-1]}"
        names.append(_LINES_3X3["".join(labels)] if grid.numbered else ends)
    return listed(names, "and")


def distance(move: Move) -> int | None:
    """Count the winner's moves to the end, as players do, in place of plies."""
    return move.plies and (move.plies + 1) // 2


def worth(move: Move) -> str:
    """Say 'win in 2', 'loss', 'draw' or 'unknown'."""
    return f"{move.value} in {distance(move)}" if move.plies else move.value


def badge(move: Move) -> str:
    """Say the same in the space of a square: W2, L, D or ?."""
    return "?" if move.value == "unknown" else f"{move.value[0].upper()}{distance(move) or ''}"
