"""Which moves look most promising, before any search. An order is never a proof."""

from noughts.cells import Cell, CellSet, members
from noughts.engine.board import Board
from noughts.engine.shapes import OPEN_TWO, THREE

SELFISHNESS = 1.3  # having the move makes my lines worth a little more than theirs
# Heat adds up each direction apart, but shapes that cross are worth more than their sum.
DOUBLE_TWO_HEAT, DOUBLE_THREE_HEAT = 20, 40


def promise(board: Board, cells: CellSet, selfishness: float = SELFISHNESS) -> dict[Cell, float]:
    """Score moves by their heat, the mover's own counting `selfishness` times the other side's."""
    (mine, theirs), centrality = board.heat(), board.layout.centrality
    scores = {at: selfishness * mine[at] + theirs[at] + centrality[at] for at in members(cells)}
    for double, weight in (board.my_double, selfishness), (board.their_double, 1):
        for cell in members(cells & double(OPEN_TWO)):
            scores[cell] += weight * DOUBLE_TWO_HEAT
        for cell in members(cells & double(THREE)):
            scores[cell] += weight * DOUBLE_THREE_HEAT
    return scores


def by_promise(board: Board, cells: CellSet) -> list[Cell]:
    """Order moves, the most promising first."""
    scores = promise(board, cells)
    return sorted(scores, key=scores.__getitem__, reverse=True)
