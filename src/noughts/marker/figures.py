"""What can be counted in a computer's moves."""

from collections.abc import Callable
from typing import NamedTuple

from noughts.engine.analysis import Move, preference
from noughts.marker.evidence import Shares
from noughts.marker.positions import Solved
from noughts.position import Position


class Mistake(NamedTuple):
    """A position, the player's worst answer there, and a best move."""

    position: Position
    played: Move
    best: Move

    @property
    def foresight(self) -> int:
        """How many moves ahead, counting this one, a game ends that shows it to be wrong."""
        return min(move.plies for move in (self.played, self.best) if move.plies)


def mistakes_in(shares: Shares) -> tuple[tuple[Mistake, ...], tuple[Mistake, ...]]:
    """Return the blunders and the slow wins among the worst answers, the fullest boards first."""
    blunders, slow_wins = [], []
    for board, cells in shares.items():
        best = board.best
        worst = min((move for move in board.values.values() if move.cell in cells), key=preference)
        if worst.value != best.value:
            blunders.append((board, Mistake(board.position, worst, best)))
        elif worst.value == "win" and worst.plies != best.plies:
            slow_wins.append((board, Mistake(board.position, worst, best)))
    return _in_order(blunders), _in_order(slow_wins)


def wins_taken(shares: Shares) -> int | None:
    """A move that keeps a forced win counts, so a sound search gets 100."""
    return _percentage(shares, lambda board: board.wins)


def blocks_made(shares: Shares) -> int | None:
    return _percentage(shares, lambda board: board.block)


def _in_order(found: list[tuple[Solved, Mistake]]) -> tuple[Mistake, ...]:
    found.sort(key=lambda pair: (-pair[0].marks, pair[1].foresight, pair[0].number))
    return tuple(mistake for _, mistake in found)


def _percentage(shares: Shares, is_a_chance: Callable[[Solved], object]) -> int | None:
    """Give each chance the same weight, however it came up. Any miss at all brings it under 100."""
    taken, is_flawless = [], True
    for board, cells in shares.items():
        if is_a_chance(board):
            right = sum(share for cell, share in cells.items() if cell in board.right)
            taken.append(right / (sum(cells.values()) or 1))
            is_flawless &= board.right.issuperset(cells)
    if not taken:
        return None
    return 100 if is_flawless else min(99, int(100 * sum(taken) / len(taken)))
