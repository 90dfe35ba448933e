"""The values of moves, for people: which of them matter, and how they are written."""

from noughts.coach.findings import NOTHING, Finding
from noughts.engine.analysis import Analysis, Move, preference

EVERY_VALUE_FITS = 36  # moves; with more, a value on each is a wall of letters
FEW = 5


def values_that_matter(analysis: Analysis, known: Finding = NOTHING) -> tuple[Move, ...]:
    """Pick the moves to mark on the board, best first, with what else is `known` of them."""

    def corrected(move: Move) -> Move:
        if move.value == "unknown" and known.refutation(move.cell) is not None:
            return move._replace(value="loss")
        is_best = move.value == "unknown" and move.cell in known.best
        return move._replace(value=known.value) if is_best else move

    moves = list(map(corrected, analysis.moves))
    moves.sort(key=lambda move: (preference(move), move.cell == known.advice), reverse=True)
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
