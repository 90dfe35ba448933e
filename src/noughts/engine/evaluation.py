"""Who seems to be ahead on a quiet board, from the shapes that each side can make. Never a proof."""

from collections.abc import Callable
from operator import mul

from noughts.cells import CellSet
from noughts.engine.board import Board
from noughts.engine.shapes import FOUR, OPEN_THREE, OPEN_TWO, THREE, Shape

# What each count of `features` adds to the log of the odds that the side to move wins. They were
# fitted to the results of self-play on 15x15, by `python -m benchmarks.fit`.
WEIGHTS = (
    0.303,
    0.074, 0.125, 0.036, 0.002, 0.492, -0.092, 0.090, 1.267, 0.094, 0.281,
    -0.102, -0.082, -0.042, 0.001, 0.053, 0.005, -0.060, -0.714, -0.222, -0.055,
)  # fmt: skip


def evaluate(board: Board) -> float:
    """Return the log of the odds on the side to move, where neither side has a fork to make."""
    return float(sum(map(mul, WEIGHTS, features(board))))


def features(board: Board) -> tuple[int, ...]:
    """Count what the evaluation weighs: having the move, my shapes, and theirs."""
    return 1, *_counts(board.my, board.my_double), *_counts(board.their, board.their_double)


def _counts(
    single: Callable[[Shape], CellSet], double: Callable[[Shape], CellSet]
) -> tuple[int, ...]:
    """Count one side's cells by their best shape, and by their best in another direction."""
    fours, open_threes = single(FOUR), single(OPEN_THREE)
    two_open_threes, two_threes, two_twos = double(OPEN_THREE), double(THREE), double(OPEN_TWO)
    return (
        fours.bit_count(),
        open_threes.bit_count(),
        single(THREE).bit_count(),
        single(OPEN_TWO).bit_count(),
        two_open_threes.bit_count(),
        two_threes.bit_count(),
        two_twos.bit_count(),
        (fours & two_open_threes).bit_count(),
        (fours & two_twos).bit_count(),
        (open_threes & two_twos).bit_count(),
    )
