"""A small game as somebody sees it who can think only so far ahead. Never a proof."""

from contextlib import suppress

from noughts.engine.budget import Budget, OutOfTimeError
from noughts.position import Position

DEEPEST = 12  # plies


def best_in_sight(position: Position, budget: Budget) -> list[str]:
    """Look one ply further each time, and return the best moves of the last look that ended."""
    best = list(position.moves)
    with suppress(OutOfTimeError):
        for plies in range(DEEPEST):
            scores = {it: -_score(position.play(it), plies, budget) for it in position.moves}
            best = [move for move in scores if scores[move] == max(scores.values())]
    return best


def _score(position: Position, plies: int, budget: Budget) -> int:
    """Score a position for the side to move. What does not end within `plies` counts as level."""
    budget.step()
    if position.winner:
        return plies + 1 if position.winner == position.turn else -plies - 1
    if not plies:
        return 0
    return max((-_score(position.play(it), plies - 1, budget) for it in position.moves), default=0)
