"""An opinion of the moves, from a short alpha-beta search that weighs open lines. Never a proof."""

from contextlib import suppress
from math import inf

from noughts.engine.board import Board, first, several
from noughts.engine.clock import Clock, OutOfTimeError

DEPTHS = (1, 3, 5)  # plies after the move in question; odd, so that both sides move equally often
ROOT_WIDTH, WIDTH = 12, 6  # how many of the best-ranked moves are looked at
INITIATIVE = 3  # lines are worth more to the side that moves next


def by_opinion(board: Board, moves: list[int], clock: Clock) -> list[int]:
    """Reorder ranked moves, none of which wins at once, by the deepest search that finishes."""
    leading = moves[:ROOT_WIDTH]
    with suppress(OutOfTimeError):
        for depth in DEPTHS:
            best, scores = -inf, {}
            for cell in leading:
                scores[cell] = -_score(board.play(cell), depth, -inf, -best, clock)
                best = max(best, scores[cell])
            leading.sort(key=scores.__getitem__, reverse=True)
    return leading + moves[ROOT_WIDTH:]


def _score(board: Board, depth: int, floor: float, ceiling: float, clock: Clock) -> float:
    """Score a board for a side that cannot win at once. Past either bound, a score is a bound."""
    clock.tick()
    if blocks := board.blocks():  # forced moves are followed past the depth
        if several(blocks):
            return -inf
        return -_score(board.play(first(blocks)), depth - 1, -ceiling, -floor, clock)
    if board.forks():
        return inf
    if depth <= 0 or not board.empty:
        return INITIATIVE * _worth(board, board.my_lines) - _worth(board, board.their_lines)
    best = -inf
    for cell in board.ranked(board.empty)[:WIDTH]:
        best = max(best, -_score(board.play(cell), depth - 1, -ceiling, -max(floor, best), clock))
        if best >= ceiling:
            break
    return best


def _worth(board: Board, stack: int) -> int:
    """Add up the worth of one side's open lines."""
    levels = zip(board.layout.levels(stack), board.layout.weights, strict=True)
    return sum(weight * lines.bit_count() for lines, weight in levels)
