"""3x3, solved by plain minimax: try every move, and assume that the other side does the same.

A score is for the side to move: 0 for a draw, positive for a win and negative for a loss. The more
squares are left empty at the end, the further it is from 0, so the winner hurries and the loser
delays.
"""

from functools import cache

from noughts.rules import STANDARD
from noughts.rules.cells import ONLY, CellSet, union
from noughts.rules.grid import grid_for

LINES = grid_for(STANDARD).lines
SQUARES = ONLY[:9]


@cache  # many orders of moves lead to the same board, so each is scored just once
def score(mine: CellSet, theirs: CellSet) -> int:
    """Score a board on which the side with the cells `mine` is to move."""
    taken = mine | theirs
    if has_line(theirs):
        return taken.bit_count() - 10
    if winning_squares(mine) & ~taken:  # nothing beats winning now
        return 9 - taken.bit_count()
    threats = winning_squares(theirs) & ~taken
    worth_trying = threats or ~taken  # a threat must be blocked
    best = None
    for square in SQUARES:
        if square & worth_trying:
            result = -score(theirs, mine | square)  # what is good for them is bad for me
            if best is None or result > best:
                best = result
    return best or 0  # with no square left, it is a draw


@cache
def winning_squares(cells: CellSet) -> CellSet:
    """Return the squares that would complete a line of these cells."""
    return union([line & ~cells for line in LINES if (line & cells).bit_count() == 2])


@cache
def has_line(cells: CellSet) -> bool:
    return any(cells & line == line for line in LINES)
