"""Who seems to be ahead, from the shapes that each side can make. Never a proof."""

from collections.abc import Callable
from operator import mul

from noughts.cells import CellSet
from noughts.engine.board import Board
from noughts.engine.shapes import FOUR, OPEN_THREE, OPEN_TWO, THREE, Shape

# What each count of `features` adds to the log of the odds that the side to move wins. They were
# fitted to self-play on 15x15, by `python -m benchmarks.fit`.
WEIGHTS = (
    0.346,
    0.090, 0.200, 0.064, 0.015, 0.224, -0.035, 0.114, -0.040, -0.033, 0.315, -0.266,
    -0.040, 0.130, 0.322, -0.036, 0.246,
    -0.220, -0.150, -0.059, -0.003, -0.018, -0.004, -0.089, -0.466, -0.253, -0.047, -0.022,
    -0.447, 0.022, 0.135, 0.020, -0.327,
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
    four_and_three, three_and_two = fours & two_open_threes, open_threes & two_twos
    return (
        fours.bit_count(),
        open_threes.bit_count(),
        single(THREE).bit_count(),
        single(OPEN_TWO).bit_count(),
        two_open_threes.bit_count(),
        two_threes.bit_count(),
        two_twos.bit_count(),
        four_and_three.bit_count(),
        (fours & two_twos).bit_count(),
        three_and_two.bit_count(),
        (open_threes & two_threes).bit_count(),
        # The first of a kind is not worth the same as each one more.
        bool(four_and_three),
        bool(two_open_threes),
        bool(fours),
        bool(open_threes),
        bool(three_and_two),
    )
