"""The solver: the proven value of a position, and of each move in it."""

from functools import cached_property
from importlib import import_module
from math import inf
from typing import TYPE_CHECKING

from noughts.cells import ONLY
from noughts.engine import minimax
from noughts.engine.analysis import Analysis, Move, Solution, preference, summarise
from noughts.engine.budget import Budget
from noughts.position import Position, cell_sets, grid_of
from noughts.rules import STANDARD, Rules

if TYPE_CHECKING:
    from noughts.engine.prover import Prover

SMALL_BOARD = 12  # up to this many cells, a full analysis takes well under a second


def is_small(rules: Rules) -> bool:
    """Tell whether a board is always analysed in full, whatever the budget."""
    return rules.width * rules.height <= SMALL_BOARD


class Solver:
    """Answers for any board. Each builds on those before, in tables that are this solver's own."""

    @cached_property
    def prover(self) -> "Prover":
        """The search for boards larger than 3x3, which a 3x3 command need not even import."""
        from noughts.engine.prover import Prover

        return Prover()

    def get_ready(self, position: Position) -> None:
        """Load what a board needs, for a caller that wants to time the search alone."""
        if position.rules != STANDARD:
            import_module("noughts.engine.prover")

    def solve(self, position: Position, budget: Budget) -> Solution:
        """Prove a position's value, or call it `unknown` when the budget is spent."""
        if position.status != "playing":
            return Solution(None, None)
        if is_small(position.rules):
            best = self.perfect_moves(position)[0]
            return Solution(best.value, best.cell)
        return self.prover.solve(position, budget)

    def analyse(self, position: Position, budget: Budget) -> Analysis:
        """Prove each move's value. Those still `unknown` in the end are ranked by opinion."""
        if position.status != "playing":
            return Analysis(None, None, ())
        if not is_small(position.rules):
            return self.prover.analyse(position, budget)
        judge = _by_minimax if position.rules == STANDARD else self.prover.exact_move
        return summarise([judge(position, cell) for cell in position.moves], "unknown")

    def perfect_moves(self, position: Position) -> tuple[Move, ...]:
        """Return the equally best moves on a small board."""
        moves = self.analyse(position, Budget(inf)).moves
        best = [move for move in moves if preference(move) == preference(moves[0])]
        if moves[0].plies == 2:  # all lose at once, but to block one threat is to have tried
            best = [move for move in best if _blocks(position, move.cell)]
        return tuple(best)


def _by_minimax(position: Position, cell: str) -> Move:
    """Turn minimax's score for a 3x3 move into a value and a distance."""
    mine, theirs = cell_sets(position)
    score = -minimax.score(theirs, mine | ONLY[grid_of(position).cells[cell]])
    if score == 0:
        return Move(cell, "draw", None)
    empty_at_the_end = abs(score) - 1
    return Move(cell, "win" if score > 0 else "loss", len(position.moves) - empty_at_the_end)


def _blocks(position: Position, cell: str) -> bool:
    """Tell whether the other side would win on a cell."""
    grid, (_, theirs) = grid_of(position), cell_sets(position)
    at = grid.cells[cell]
    return any(line & ~theirs == ONLY[at] for line in grid.lines_through[at])
