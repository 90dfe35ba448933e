"""`analyse` and `solve` for programs, on shared solvers so that each call builds on the last."""

from noughts.engine.analysis import Analysis, Solution
from noughts.engine.budget import Budget
from noughts.engine.solvers import Solvers
from noughts.position import Position

ANALYSE_SECONDS = 10.0
SOLVE_SECONDS = 60.0
THINKING_SECONDS = 1.0  # for the expert's move: long enough to be strong, and short enough to wait

LIBRARY_SOLVERS = Solvers()


def solve(position: Position, *, seconds: float = SOLVE_SECONDS) -> Solution:
    """Prove a position's value, or call it `unknown` after `seconds`."""
    return LIBRARY_SOLVERS.of(position).solve(position, Budget(seconds))


def analyse(position: Position, *, seconds: float = ANALYSE_SECONDS) -> Analysis:
    """Prove each move's value. Those still `unknown` after `seconds` are ranked by opinion."""
    return LIBRARY_SOLVERS.of(position).analyse(position, Budget(seconds))
