"""A move to play in an unfinished position, with its reasons."""

from typing import NamedTuple

from noughts.coach.facts import Fact, facts_of
from noughts.engine.analysis import Move
from noughts.engine.budget import Budget
from noughts.engine.solver import Solver
from noughts.engine.solvers import is_small
from noughts.position import Position

CHOOSING = 0.6  # of the time left; the rest is for trying to refute the choice
LINE_SECONDS = 0.5  # to play out a win that is proven already, which seldom takes a tenth of it


class Hint(NamedTuple):
    """A move, what it does and, if it is proven to win, the line from it to the end.

    `equals` counts the moves with the same value, on a board small enough to know them all.
    """

    position: Position
    move: Move
    facts: tuple[Fact, ...]
    line: tuple[str, ...]
    equals: int | None


def hint(solver: Solver, position: Position, budget: Budget) -> Hint:
    """Recommend a move."""
    move, equals = advised_move(solver, position, budget), None
    line: tuple[str, ...] = ()
    if move.value == "win":
        line = solver.winning_line(position, budget.extended(LINE_SECONDS))
        if line and line[0] != move.cell:
            move = move._replace(cell=line[0])
    if is_small(position.rules):
        equals = sum(other.value == move.value for other in solver.analyse(position, budget).moves)
    return Hint(position, move, facts_of(position, move.cell), line, equals)


def advised_move(solver: Solver, position: Position, budget: Budget) -> Move:
    """Return the expert's choice, once it has stood up to a fair attempt at refuting it."""
    while True:
        move = solver.best_moves(position, budget.share(CHOOSING))[0]
        if move.value != "unknown" or not position.play(move.cell).moves:
            return move
        if not solver.can_win(position.play(move.cell), budget.share(0.9)):
            return move
        if not budget.left or solver.solve(position, budget.share(0.2)).value == "loss":
            return move._replace(value="loss")
