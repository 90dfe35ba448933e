"""Which moves the threat search tries for the attacker, and in what order.

These numbers were each varied on positions with a known win. None is delicate: halving or doubling
one changes the number proven in a second by a few in sixty.
"""

from noughts.engine.board import Board
from noughts.engine.patterns import FOUR, OPEN_THREE, OPEN_TWO, THREE
from noughts.rules.cells import NOWHERE, ONLY, Cell, CellSet, members

SELFISHNESS = 3  # an attack is built from the attacker's own lines
# Heat adds up each direction apart, but patterns that cross are worth more than their sum.
DOUBLE_TWO_HEAT, DOUBLE_THREE_HEAT = 20, 40
FOUR_HEAT, OPEN_THREE_HEAT = -90, 60  # a four is hot, but the useful ones are found as sequences
FOLLOW_UP = 1.3  # multiplies the promise of a move on a line with the attacker's last
DEFENCES_TO_A_FOUR, DEFENCES_TO_AN_OPEN_THREE, DEFENCES_TO_A_QUIET_MOVE = 1, 2, 4


def promise(board: Board, cells: CellSet) -> dict[Cell, float]:
    """Score moves as attacks."""
    (mine, theirs), centrality = board.heat(), board.layout.centrality
    scores = {at: SELFISHNESS * mine[at] + theirs[at] + centrality[at] for at in members(cells)}
    fours = board.my(FOUR)
    for marked, heat in (
        (board.my_double(OPEN_TWO), SELFISHNESS * DOUBLE_TWO_HEAT),
        (board.my_double(THREE), SELFISHNESS * DOUBLE_THREE_HEAT),
        (board.their_double(OPEN_TWO), DOUBLE_TWO_HEAT),
        (board.their_double(THREE), DOUBLE_THREE_HEAT),
        (board.my(OPEN_THREE) & ~fours, OPEN_THREE_HEAT),
        (fours, FOUR_HEAT),
    ):
        for cell in members(cells & marked):
            scores[cell] += heat
    _, last = board.last_moves()
    for cell in members(NOWHERE if last is None else cells & board.layout.in_line_with[last]):
        scores[cell] *= FOLLOW_UP
    return scores


def defences_to(board: Board, cell: Cell) -> int:
    """Guess how many defences to a move will need real work."""
    if board.my(FOUR) & ONLY[cell]:
        return DEFENCES_TO_A_FOUR
    if board.my(OPEN_THREE) & ONLY[cell]:
        return DEFENCES_TO_AN_OPEN_THREE
    return DEFENCES_TO_A_QUIET_MOVE
