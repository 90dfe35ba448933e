"""Misère, solved by plain minimax."""

from functools import cache

from noughts.engine.analysis import Value
from noughts.engine.exact import ExactSolver
from noughts.engine.proof.minimax import SQUARES, has_line
from noughts.engine.solver import Glance
from noughts.position import Position, cell_sets, grid_of
from noughts.rules.cells import CellSet


class MisereSolver(ExactSolver):
    """A solver that scores every board that can follow, when it is first asked."""

    def worth(self, position: Position) -> tuple[Value, int | None]:
        if not (found := score(*cell_sets(position))):
            return "draw", None
        return "win" if found > 0 else "loss", len(position.moves) - (abs(found) - 1)

    def glance(self, position: Position) -> Glance:
        """Prefer the squares that lie on the fewest lines."""
        grid = grid_of(position)
        moves = sorted(position.moves, key=lambda move: len(grid.lines_through[grid.cells[move]]))
        return self._at_sight(position, moves)


@cache
def score(mine: CellSet, theirs: CellSet) -> int:
    """Score a board for the side to move. The more squares a win leaves empty, the higher."""
    taken = mine | theirs
    if has_line(theirs):
        return 10 - taken.bit_count()
    scores = [-score(theirs, mine | square) for square in SQUARES if not square & taken]
    return max(scores, default=0)
