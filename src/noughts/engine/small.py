"""The solver for boards of up to 12 cells, on which every value and distance is known."""

from functools import cached_property
from typing import TYPE_CHECKING

from noughts.cells import ONLY
from noughts.engine.analysis import Analysis, Move, Solution, preference, summarise
from noughts.engine.budget import Budget
from noughts.engine.proof import minimax
from noughts.engine.solver import Glance, Solver
from noughts.position import Position, cell_sets, grid_of
from noughts.rules import STANDARD

if TYPE_CHECKING:
    from noughts.engine.proof.prover import Prover


class SmallSolver(Solver):
    """It never runs out of time. What 3x3 does not need is imported late, for a quick start."""

    def solve(self, position: Position, budget: Budget) -> Solution:
        """Give the value, and a move that wins soonest or loses latest."""
        if position.status != "playing":
            return Solution(None, None)
        best = self._perfect_moves(position, budget)[0]
        return Solution(best.value, best.cell)

    def analyse(self, position: Position, budget: Budget) -> Analysis:
        """Give each move's value and distance."""
        if position.status != "playing":
            return Analysis(None, None, ())
        judge = _by_minimax if position.rules == STANDARD else self._prover.exact_move
        return summarise([judge(position, cell) for cell in position.moves], "unknown")

    def best_moves(self, position: Position, budget: Budget) -> tuple[Move, ...]:
        """Return the perfect moves; on 3x3, those of them that set the most traps."""
        from noughts.engine.traps import trappiest

        best = self._perfect_moves(position, budget)
        return trappiest(position, best) if position.rules == STANDARD else best

    def stubborn_move(self, position: Position, budget: Budget) -> str:
        """Return the move that holds out longest."""
        return self._perfect_moves(position, budget)[0].cell

    def glance(self, position: Position) -> Glance:
        """Sort the moves by the lines that they lie on."""
        from noughts.engine.opinion.glance import glance

        return glance(position)

    def _perfect_moves(self, position: Position, budget: Budget) -> tuple[Move, ...]:
        """Return the equally best moves."""
        moves = self.analyse(position, budget).moves
        best = [move for move in moves if preference(move) == preference(moves[0])]
        if moves[0].plies == 2:  # all lose at once, but to block one threat is to have tried
            best = [move for move in best if _blocks(position, move.cell)]
        return tuple(best)

    @cached_property
    def _prover(self) -> "Prover":
        """The search for 4x3 and 3x4."""
        from noughts.engine.proof.prover import Prover

        return Prover()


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
