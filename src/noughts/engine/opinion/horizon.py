"""A small game as somebody sees it who can think only so far ahead. Never a proof."""

from contextlib import suppress
from functools import cache

from noughts.engine.budget import Budget, OutOfTimeError
from noughts.position import Position

DEEPEST = 12  # plies


def best_in_sight(position: Position, budget: Budget) -> list[str]:
    """Look one ply further each time, and return the best moves of the last look that ended."""

    @cache  # many orders of moves lead to one position, which is searched and counted once
    def score(position: Position, plies: int) -> int:
        """Score it for the side to move. What does not end within `plies` counts as level."""
        budget.step()
        if position.winner:
            return plies + 1 if position.winner == position.turn else -plies - 1
        moves = position.moves if plies else ()
        return max((-score(position.play(move), plies - 1) for move in moves), default=0)

    best = list(position.moves)
    with suppress(OutOfTimeError):
        for plies in range(DEEPEST):
            scores = {move: -score(position.play(move), plies) for move in position.moves}
            best = [move for move in scores if scores[move] == max(scores.values())]
            if max(scores.values()):  # it has seen how the game ends
                break
    return best
