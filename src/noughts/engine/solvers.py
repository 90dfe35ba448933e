"""Which solver answers for which position."""

from functools import cached_property

from noughts.engine.solver import Solver
from noughts.position import Position
from noughts.rules import Rules
from noughts.variants import NORMAL, part_of

SMALL_BOARD = 12  # up to this many cells, a full analysis takes well under a second


def is_small(rules: Rules) -> bool:
    """Tell whether a board is always analysed in full, whatever the budget."""
    return rules.width * rules.height <= SMALL_BOARD


class Solvers:
    """One solver of each kind, with tables of their own. Each is imported when first needed."""

    def __init__(self) -> None:
        """Start with none."""
        self._of_variants: dict[str, Solver] = {}

    def of(self, position: Position) -> Solver:
        """Return the solver for a position, and for all that can follow it."""
        if (variant := position.variant) == NORMAL:
            return self._small if is_small(position.rules) else self._large
        if variant not in self._of_variants:
            self._of_variants[variant] = part_of(variant, "solver").SOLVER()
        return self._of_variants[variant]

    @cached_property
    def _small(self) -> Solver:
        """The solver that knows everything."""
        from noughts.engine.small import SmallSolver

        return SmallSolver()

    @cached_property
    def _large(self) -> Solver:
        """The solver that proves what it can."""
        from noughts.engine.large import LargeSolver

        return LargeSolver()
