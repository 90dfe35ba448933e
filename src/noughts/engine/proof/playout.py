"""Both sides' moves in a proven win that is shown: the winner hurries, and the loser resists."""

from contextlib import suppress
from math import inf

from noughts.engine.board import Board
from noughts.engine.budget import Budget, OutOfTimeError
from noughts.engine.patterns import FOUR
from noughts.engine.proof.distance import Race, plies_to_end
from noughts.engine.proof.sequences import threat_sequence
from noughts.engine.proof.tables import Tables
from noughts.rules.cells import Cell

GLANCE = 0.01  # seconds to measure one win exactly; a long one would take hours
DEFENCES_TRIED = 6  # the longest is nearly always among the hottest few
LONGEST_SEQUENCE = 12  # fours; past that, any proven move will do


def quicker_move(board: Board, proven: Cell, budget: Budget) -> Cell:
    """Look briefly for the quickest win, then the shortest run of fours; else keep `proven`."""
    race = Race(budget.extended(GLANCE))
    with suppress(OutOfTimeError):
        for moves in range(1, (board.empty.bit_count() + 1) // 2 + 1):
            if (cell := race.winning_move(board, moves)) is not None:
                return cell
    found = _shortest_sequence(board, budget.extended(GLANCE))
    return found[0] if found else proven


def stubborn_move(board: Board, tables: Tables, budget: Budget) -> Cell:
    """Return the move that seems to hold out longest in a lost position."""
    cells = board.blocks()
    if not cells:
        cells = board.empty
        with suppress(OutOfTimeError):
            if danger := threat_sequence(board.passed(), tables, budget):
                cells &= danger.zone
        cells = cells & ~board.my(FOUR) or cells  # a four only puts the same question off

    def resistance(cell: Cell) -> float:
        """Count the plies that the winner then needs, as far as a glance can tell."""
        after = board.play(cell)
        if plies := plies_to_end(after, budget.extended(GLANCE), winning=True):
            return plies
        found = _shortest_sequence(after, budget.extended(GLANCE))
        return 2 * found[1] + 1 if found else inf

    moves = board.ranked(cells)[:DEFENCES_TRIED]
    return max(moves, key=resistance) if len(moves) > 1 else moves[0]


def _shortest_sequence(board: Board, budget: Budget) -> tuple[Cell, int] | None:
    """Return the first move and the number of fours in a shortest threat sequence."""
    with suppress(OutOfTimeError):
        for fours in range(1, LONGEST_SEQUENCE + 1):
            # Fresh tables, as what fails within a limit might succeed without it.
            found = threat_sequence(board, Tables(), budget, fours)
            if found and found.cell is not None:
                return found.cell, fours
    return None
