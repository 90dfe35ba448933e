"""What the solver says of a position and of its moves."""

from math import inf
from typing import Literal, NamedTuple

Value = Literal["win", "draw", "loss", "unknown"]

OPPOSITE: dict[Value, Value] = {"win": "loss", "draw": "draw", "loss": "win", "unknown": "unknown"}
_WORST_FIRST = ("loss", "unknown", "draw", "win")


class Move(NamedTuple):
    """A move's value for the side that makes it. `plies` counts this move, and is exact or None."""

    cell: str
    value: Value
    plies: int | None


class Analysis(NamedTuple):
    """A position's value for the side to move (None once it is over), and its moves, best first."""

    value: Value | None
    plies: int | None
    moves: tuple[Move, ...]


class Solution(NamedTuple):
    """A position's value (None once it is over) and, if that is proven, a move that keeps it."""

    value: Value | None
    move: str | None


def preference(move: Move) -> tuple[int, float]:
    """Order moves, lowest first: quick losses, slow ones, unknown, draws, slow wins, quick ones."""
    plies = move.plies or inf
    return _WORST_FIRST.index(move.value), -plies if move.value == "win" else plies


def summarise(moves: list[Move], value: Value) -> Analysis:
    """Sort the moves, and draw from them the position's distance and, if unknown, its `value`."""
    moves = sorted(moves, key=preference, reverse=True)
    best = moves[0]
    complete = all(move.value != "unknown" for move in moves)
    if complete or best.value == "win":
        value = best.value
    # An unmeasured move might be the quickest win, but not in under five plies: wins that short
    # are found even with no time.
    measured = complete and all(move.plies for move in moves if move.value == value)
    exact = measured or (best.value == "win" and best.plies in (1, 3, 5))
    return Analysis(value, best.plies if exact else None, tuple(moves))
