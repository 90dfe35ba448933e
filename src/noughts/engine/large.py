"""The solver for boards of more than 12 cells: proof where time allows, and else opinion."""

from collections.abc import Collection
from contextlib import suppress

from noughts.engine.analysis import Analysis, Move, Solution
from noughts.engine.board import Board
from noughts.engine.budget import Budget, OutOfTimeError, collector_paused
from noughts.engine.choice import choose
from noughts.engine.opinion.glance import glance
from noughts.engine.opinion.policy import by_policy
from noughts.engine.opinion.tree_search import TreeSearch
from noughts.engine.proof import playout
from noughts.engine.proof.distance import Race
from noughts.engine.proof.prover import Prover
from noughts.engine.solver import Glance, Rung, Solver
from noughts.position import Position, grid_of
from noughts.rules.cells import set_of

THINKING = 0.96  # of a move's time; the rest is for unwinding the search
SPARE_SECONDS = 0.1  # needed to look for a quicker win than the one that was proven
ORDERING_SHARE, ORDERING_SECONDS = 0.2, 0.5  # to order the moves that will stay unknown
OPINION_VISITS = 50


class LargeSolver(Solver):
    """The solver for large boards. It works on a `Board`, and answers in the cells' names."""

    rungs = (
        Rung(0, 0.2, kindness=0.3),
        Rung(0, 0.15),
        Rung(2, 0.055),
        Rung(22, 0.013),
        Rung(42, 0.004),
        Rung(85, 0),
        Rung(160, 0),
        Rung(420, 0),
        Rung(1800, 0),
        Rung(6000, 0),
    )

    def __init__(self) -> None:
        self.prover = Prover()

    def solve(self, position: Position, budget: Budget) -> Solution:
        if position.status != "playing":
            return Solution(None, None)
        return self.prover.solve(Board.of(position), budget)

    def analyse(self, position: Position, budget: Budget) -> Analysis:
        """Prove the position first, which takes no longer than any one move, then the moves."""
        if position.status != "playing":
            return Analysis(None, None, ())
        board = Board.of(position)
        whole = self.prover.solve(board, budget.share(0.5))
        order = by_policy(board, board.empty)
        if whole.value == "unknown" and board.mine and not board.blocks():
            thinking = budget.share(ORDERING_SHARE).within(ORDERING_SECONDS)
            order = TreeSearch(self.prover.tables, thinking).best_first(board, order)
        return self.prover.analyse(board, order, whole, budget)

    def best_moves(
        self, position: Position, budget: Budget, refuted: Collection[str] = ()
    ) -> tuple[Move, ...]:
        """Choose a move, and return it with its mirror images."""
        board, budget = Board.of(position), budget.share(THINKING)
        ruled_out = set_of(grid_of(position).cells[move] for move in refuted)
        with collector_paused():
            value, cell = choose(self.prover, board, budget, ruled_out)
        if value == "win" and budget.left > SPARE_SECONDS:
            cell = playout.quicker_move(board, cell, budget)
        twins = sorted({symmetry[cell] for symmetry in board.symmetries()})
        return tuple(Move(grid_of(position).names[twin], value, None) for twin in twins)

    def stubborn_move(self, position: Position, budget: Budget) -> str:
        cell = playout.stubborn_move(Board.of(position), self.prover.tables, budget)
        return grid_of(position).names[cell]

    def glance(self, position: Position) -> Glance:
        return glance(position)

    def can_win(self, position: Position, budget: Budget) -> bool:
        """Spend all the time on the attack, as a draw and a loss need not be told apart."""
        outcome = self.prover.can_win(Board.of(position), budget)
        return outcome is not None and outcome.won

    def must_lose(self, position: Position, budget: Budget) -> bool:
        """Spend all the time on the defence, which is three times as quick as to solve it."""
        outcome = self.prover.is_beaten(Board.of(position), budget)
        return outcome is not None and outcome.won

    def can_last(self, position: Position, plies: int, budget: Budget) -> bool:
        with suppress(OutOfTimeError):
            return plies < 2 or not Race(budget).loses_within(Board.of(position), plies // 2)
        return False

    def opinion(self, position: Position, budget: Budget) -> float:
        return TreeSearch(self.prover.tables, budget).value(Board.of(position), OPINION_VISITS)

    def quick_win(self, position: Position, budget: Budget) -> str | None:
        """Prove a win, and then look briefly for a quicker one."""
        proven, grid = super().quick_win(position, budget), grid_of(position)
        if proven is None:
            return None
        return grid.names[playout.quicker_move(Board.of(position), grid.cells[proven], budget)]
