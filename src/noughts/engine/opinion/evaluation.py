"""Who seems to be ahead, from the room and the patterns that each side has. Never a proof."""

from collections.abc import Callable
from math import sqrt
from operator import getitem

from noughts.engine.board import Board
from noughts.engine.opinion.weights import ASSETS, HEAT_LEAD, THE_MOVE
from noughts.engine.patterns import FOUR, OPEN_THREE, OPEN_TWO, THREE, Pattern
from noughts.rules.cells import ONLY, CellSet

# The first few cells of a kind are not worth the same as each one more, hence the square root.
_WORTH = [[each * n + root * sqrt(n) for n in range(len(ONLY) + 1)] for each, root in ASSETS]


def evaluate(board: Board) -> float:
    """Return the log of the odds on the side to move, where neither side has a fork to make."""
    counts = map(int.bit_count, assets(board))
    worth: float = sum(map(getitem, _WORTH, counts))
    return THE_MOVE + HEAT_LEAD * heat_lead(board) + worth


def heat_lead(board: Board) -> int:
    """Return how much hotter the whole board is for the side to move."""
    mine, theirs = board.heat()
    return sum(mine) - sum(theirs)


def assets(board: Board) -> tuple[CellSet, ...]:
    """Return the sets of cells that are counted: those of the side to move, then the other's."""
    by_mine = board.empty & board.layout.around(board.mine)
    by_theirs = board.empty & board.layout.around(board.theirs)
    return (
        *_assets(board.my, board.my_double, by_mine, by_theirs),
        *_assets(board.their, board.their_double, by_theirs, by_mine),
    )


def _assets(
    single: Callable[[Pattern], CellSet],
    double: Callable[[Pattern], CellSet],
    near: CellSet,
    contested: CellSet,
) -> tuple[CellSet, ...]:
    """List one side's. `near` cells touch its own marks, and `contested` ones the other side's."""
    fours, open_threes, two_twos = single(FOUR), single(OPEN_THREE), double(OPEN_TWO)
    return (
        near,
        near & ~contested,
        single(OPEN_TWO),
        two_twos,
        single(THREE),
        open_threes,
        open_threes & ~contested,
        open_threes & two_twos,
        fours,
        fours & two_twos,
        fours & double(OPEN_THREE),
    )
