"""The solver for the usual game on boards of up to 12 cells."""

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING

from noughts.engine.analysis import Move, Value
from noughts.engine.budget import Budget
from noughts.engine.exact import ExactSolver
from noughts.engine.proof import minimax
from noughts.engine.solver import Glance
from noughts.position import Position, cell_sets, grid_of
from noughts.rules import STANDARD
from noughts.rules.cells import ONLY

if TYPE_CHECKING:
    from noughts.engine.proof.prover import Prover


class SmallSolver(ExactSolver):
    """The solver for small boards. What 3x3 does not need is imported late, for a quick start."""

    def worth(self, position: Position) -> tuple[Value, int | None]:
        if position.rules != STANDARD:
            return self._prover.exactly(position)
        if not (score := minimax.score(*cell_sets(position))):
            return "draw", None
        empty_at_the_end = abs(score) - 1
        return "win" if score > 0 else "loss", len(position.moves) - empty_at_the_end

    def best_moves(
        self, position: Position, budget: Budget, refuted: Collection[str] = ()
    ) -> tuple[Move, ...]:
        """Return the perfect moves; on 3x3, those of them that set the most traps."""
        from noughts.engine.traps import trappiest

        best = self.perfect_moves(position)
        return trappiest(position, best) if position.rules == STANDARD else best

    def perfect_moves(self, position: Position) -> tuple[Move, ...]:
        """If all the moves lose at once, to block one threat is at least to have tried."""
        best = super().perfect_moves(position)
        return tuple(move for move in best if move.plies != 2 or _blocks(position, move.cell))

    def glance(self, position: Position) -> Glance:
        from noughts.engine.opinion.glance import glance

        return glance(position)

    @cached_property
    def _prover(self) -> "Prover":
        """The search for 4x3 and 3x4."""
        from noughts.engine.proof.prover import Prover

        return Prover()


def _blocks(position: Position, cell: str) -> bool:
    grid, (_, theirs) = grid_of(position), cell_sets(position)
    at = grid.cells[cell]
    return any(line & ~theirs == ONLY[at] for line in grid.lines_through[at])
