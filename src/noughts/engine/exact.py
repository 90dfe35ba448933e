"""A solver for a game that is small enough for every value and distance to be known."""

from abc import abstractmethod
from collections.abc import Callable, Collection

from noughts.engine.analysis import OPPOSITE, Analysis, Move, Solution, Value, preference, summarise
from noughts.engine.budget import Budget
from noughts.engine.solver import Rung, Solver
from noughts.position import Position

EVERYTHING = 10**9  # positions: the whole game is solved


class ExactSolver(Solver):
    """A solver that never runs out of time. A game need only say what one position is worth."""

    rungs = (
        Rung(20, 0.25, kindness=0.7),
        Rung(50, 0.2, kindness=0.25),
        Rung(120, 0.155),
        Rung(250, 0.12),
        Rung(500, 0.09),
        Rung(1000, 0.065),
        Rung(2200, 0.045),
        Rung(5000, 0.028),
        Rung(15_000, 0.013),
        Rung(EVERYTHING, 0),
    )

    @abstractmethod
    def worth(self, position: Position) -> tuple[Value, int | None]:
        """Return an unfinished position's value and, unless it is a draw, the plies to its end."""

    def solve(self, position: Position, budget: Budget) -> Solution:
        if position.status != "playing":
            return Solution(None, None)
        best = self.perfect_moves(position)[0]
        return Solution(best.value, best.cell)

    def analyse(self, position: Position, budget: Budget) -> Analysis:
        if position.status != "playing":
            return Analysis(None, None, ())
        return summarise(self._judged(position), "unknown")

    def best_moves(
        self, position: Position, budget: Budget, refuted: Collection[str] = ()
    ) -> tuple[Move, ...]:
        """Return the perfect moves. Of those that draw, keep the easiest to answer wrongly."""
        best = self.perfect_moves(position)
        if best[0].value != "draw":
            return best
        traps = {move: self._share_of_losses(position.play(move.cell)) for move in best}
        return tuple(move for move in best if traps[move] == max(traps.values()))

    def foresee(self, position: Position, positions: int, on_step: Callable[[], None]) -> list[str]:
        """Look only so far ahead, unless that is to the end of every game."""
        from noughts.engine.opinion.horizon import best_in_sight

        budget = Budget.of_positions(positions, on_step)
        if positions < EVERYTHING / 2:
            return best_in_sight(position, budget)
        return [move.cell for move in self.best_moves(position, budget)]

    def stubborn_move(self, position: Position, budget: Budget) -> str:
        return self.perfect_moves(position)[0].cell

    def perfect_moves(self, position: Position) -> tuple[Move, ...]:
        """Return the equally best moves."""
        moves = self._judged(position)
        best = max(map(preference, moves))
        return tuple(move for move in moves if preference(move) == best)

    def _judged(self, position: Position) -> list[Move]:
        """Judge each move by the position that it leads to."""
        moves = []
        for cell in position.moves:
            after = position.play(cell)
            if after.winner:
                moves.append(Move(cell, "win" if after.winner == position.turn else "loss", 1))
            else:
                value, plies = self.worth(after) if after.moves else ("draw", None)
                moves.append(Move(cell, OPPOSITE[value], plies and plies + 1))
        return moves

    def _share_of_losses(self, position: Position) -> float:
        """Return the part of the moves that lose."""
        moves = self._judged(position)
        return sum(move.value == "loss" for move in moves) / max(1, len(moves))
