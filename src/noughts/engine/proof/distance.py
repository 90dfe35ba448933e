"""How long a proven win takes, when the winner hurries and the loser delays."""

from noughts.engine.board import Board
from noughts.engine.budget import Budget, OutOfTimeError
from noughts.engine.patterns import THREE
from noughts.rules.cells import Cell, first_of, several


def plies_to_end(board: Board, budget: Budget, *, winning: bool) -> int | None:
    """Count both sides' moves, given that the side to move is `winning`, or else losing.

    Returns None if time runs out.
    """
    race, moves = Race(budget), 1
    try:
        while not (race.wins_within(board, moves) if winning else race.loses_within(board, moves)):
            moves += 1
    except OutOfTimeError:
        return None
    return 2 * moves - 1 if winning else 2 * moves


class Race:
    """A search with a limit on the number of the winner's moves."""

    def __init__(self, budget: Budget) -> None:
        """Remember answers for this one race."""
        self._budget = budget
        self._known: dict[tuple[int, int], Cell | None] = {}

    def winning_move(self, board: Board, moves: int) -> Cell | None:
        """Return a move with which the side to move forces a win in so many of its moves."""
        if wins := board.wins():
            return first_of(wins)
        blocks = board.blocks()
        if moves == 1 or several(blocks):
            return None
        if forks := board.forks() & (blocks or board.empty):
            return first_of(forks)
        if moves == 2:
            return None
        key = board.key, moves
        if key not in self._known:
            # To win in three, the next move but one is a fork, and this move must prepare it.
            cells = board.ranked(blocks or (board.my(THREE) if moves == 3 else board.empty))
            winners = (cell for cell in cells if self.loses_within(board.play(cell), moves - 1))
            self._known[key] = next(winners, None)
        return self._known[key]

    def wins_within(self, board: Board, moves: int) -> bool:
        """Tell whether the side to move can force a win in so many of its moves."""
        return self.winning_move(board, moves) is not None

    def loses_within(self, board: Board, moves: int) -> bool:
        """Tell whether the other side can force a win in so many of its moves."""
        if board.wins() or not board.empty:
            return False
        if blocks := board.blocks():
            return several(blocks) or self.wins_within(board.play(first_of(blocks)), moves)
        # Any move is at least as good as a pass, so if a pass survives there is nothing to try.
        if not self.wins_within(board.passed(), moves):
            self._budget.step()
            return False
        for cell in board.ranked(board.empty):
            self._budget.step()
            if not self.wins_within(board.play(cell), moves):
                return False
        return True
