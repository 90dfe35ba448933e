"""The values of moves, for people: which of them matter, and how they are written."""

from collections.abc import Sequence

from noughts.engine.analysis import Move

EVERY_VALUE_FITS = 36  # moves; with more, a value on each is a wall of letters
FEW = 5


def values_that_matter(moves: Sequence[Move]) -> tuple[Move, ...]:
    """Pick the moves to mark on the board. Both they and the result come best first."""
    proven = tuple(move for move in moves if move.value != "unknown")
    if proven and len(moves) <= EVERY_VALUE_FITS:
        return proven
    best = [move for move in moves if move.value == moves[0].value]
    return tuple(best if len(best) <= FEW else best[:3])


def distance(move: Move) -> int | None:
    """Count the winner's moves to the end, as players do, in place of plies."""
    return move.plies and (move.plies + 1) // 2


def worth(move: Move) -> str:
    """Say 'win in 2', 'loss', 'draw' or 'unknown'."""
    return f"{move.value} in {distance(move)}" if move.plies else move.value


def badge(move: Move) -> str:
    """Say the same in the space of a square: W2, L, D or ?."""
    return "?" if move.value == "unknown" else f"{move.value[0].upper()}{distance(move) or ''}"
