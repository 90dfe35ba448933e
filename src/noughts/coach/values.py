"""The values of moves, for people: which of them matter, and how they are written."""

from noughts.engine.analysis import Analysis, Move
from noughts.position import Position

EVERY_VALUE_FITS = 36  # squares; on larger boards a value on each is a wall of letters
FEW = 5


def values_that_matter(analysis: Analysis, position: Position) -> tuple[Move, ...]:
    """Pick the moves to mark on the board, best first: on a large one, only the best few."""
    moves, (width, height, _) = analysis.moves, position.rules
    if width * height <= EVERY_VALUE_FITS:
        proven = tuple(move for move in moves if move.value != "unknown")
        if proven:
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
