"""All that the layers above may ask about a game's positions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from typing import ClassVar, NamedTuple

from noughts.engine.analysis import Analysis, Move, Solution
from noughts.engine.budget import Budget
from noughts.position import Position


class Glance(NamedTuple):
    """What anyone can see with no search. In each, the most promising move comes first."""

    wins: list[str]
    blocks: list[str]
    moves: list[str]


class Rung(NamedTuple):
    """How one level plays: the `positions` that it searches, and its chance of an `oversight`.

    With the chance `kindness` it lets the other side off, so that a small child can win.
    """

    positions: int
    oversight: float
    kindness: float = 0


class Solver(ABC):
    """Each answer builds on those before. Only `solve` and `analyse` take a finished position."""

    rungs: ClassVar[tuple[Rung, ...]]  # levels 1 to 10, evenly spaced by matches between them

    @abstractmethod
    def solve(self, position: Position, budget: Budget) -> Solution:
        """Prove a position's value, or call it `unknown` when the budget is spent."""

    @abstractmethod
    def analyse(self, position: Position, budget: Budget) -> Analysis:
        """Prove each move's value. Those still `unknown` in the end are ranked by opinion."""

    @abstractmethod
    def best_moves(
        self, position: Position, budget: Budget, refuted: Collection[str] = ()
    ) -> tuple[Move, ...]:
        """Return equally good moves. Their value is `unknown` unless proven to be the best.

        Moves that have been `refuted` elsewhere are passed over, unless every move loses.
        """

    @abstractmethod
    def stubborn_move(self, position: Position, budget: Budget) -> str:
        """Return the move that seems to hold out longest in a lost position."""

    @abstractmethod
    def glance(self, position: Position) -> Glance:
        """Sort the moves at sight."""

    def foresee(self, position: Position, positions: int, on_step: Callable[[], None]) -> list[str]:
        """Return the moves that seem best after searching so many positions.

        A new solver does that, so that the answer owes nothing to what was asked before.
        """
        budget = Budget.of_positions(positions, on_step)
        return [move.cell for move in type(self)().best_moves(position, budget)]

    def can_win(self, position: Position, budget: Budget) -> bool:
        """Tell whether the side to move is proven, in time, to have a forced win."""
        return self.solve(position, budget).value == "win"

    def must_lose(self, position: Position, budget: Budget) -> bool:
        """Tell whether the other side is proven, in time, to have a forced win."""
        return self.solve(position, budget).value == "loss"

    def can_last(self, position: Position, plies: int, budget: Budget) -> bool:
        """Tell whether the side to move is proven, in time, not to lose within a few plies."""
        return self.solve(position, budget).value in ("win", "draw")

    def opinion(self, position: Position, budget: Budget) -> float:
        """Judge a position whose value is unknown, from -1 to 1, for the side to move."""
        return 0.0

    def quick_win(self, position: Position, budget: Budget) -> str | None:
        """Return a move that is proven to win, and the quickest where that is easy to see."""
        solution = self.solve(position, budget)
        return solution.move if solution.value == "win" else None

    def winning_line(
        self, position: Position, budget: Budget, known: Mapping[Position, str] = {}
    ) -> tuple[str, ...]:
        """Play out a proven win, in which the winner hurries and the loser resists.

        `known` holds winning moves that were proven before. With no proof, there is no line.
        """
        line: list[str] = []
        winner = position.turn
        while position.status == "playing":
            if position.turn != winner:
                move = self.stubborn_move(position, budget)
            elif quick := self.quick_win(position, budget.share(0.5)) or known.get(position):
                move = quick
            else:
                return ()
            line.append(move)
            position = position.play(move)
        return tuple(line) if position.winner == winner else ()

    def _at_sight(self, position: Position, moves: list[str]) -> Glance:
        """Sort moves by trying each. Where some lose at once, the others count as blocks."""
        wins, safe = [], []
        for move in moves:
            after = position.play(move)
            if after.winner == position.turn:
                wins.append(move)
            elif not after.winner and all(
                after.play(reply).winner != after.turn for reply in after.moves
            ):
                safe.append(move)
        return Glance(wins, safe if len(safe) < len(moves) else [], moves)
