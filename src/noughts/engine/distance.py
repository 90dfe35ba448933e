"""How long a proven win takes, when the winner hurries and the loser delays."""

from itertools import count

from noughts.engine.board import Board, first, several
from noughts.engine.clock import Clock, OutOfTimeError


def plies_to_end(board: Board, clock: Clock, *, winning: bool) -> int | None:
    """Count both sides' moves, given that the side to move is `winning`, or else losing.

    Returns None if time runs out.
    """
    race = _Race(clock)
    over_within = race.wins_within if winning else race.loses_within
    try:
        moves = next(moves for moves in count(1) if over_within(board, moves))
    except OutOfTimeError:
        return None
    return 2 * moves - 1 if winning else 2 * moves


class _Race:
    """Search with a limit on the number of the winner's moves."""

    def __init__(self, clock: Clock) -> None:
        """Remember answers for this one count."""
        self._clock = clock
        self._known: dict[tuple[int, int], bool] = {}

    def wins_within(self, board: Board, moves: int) -> bool:
        """Tell whether the side to move can force a win in so many of its moves."""
        if board.wins():
            return True
        blocks = board.blocks()
        if moves == 1 or several(blocks):
            return False
        if moves == 2:
            return bool(board.forks() & (blocks or board.empty))
        key = board.key, moves
        if key not in self._known:
            self._known[key] = any(
                self.loses_within(board.play(cell), moves - 1)
                for cell in board.ranked(blocks or board.empty)
            )
        return self._known[key]

    def loses_within(self, board: Board, moves: int) -> bool:
        """Tell whether the other side can force a win in so many of its moves."""
        if board.wins() or not board.empty:
            return False
        if blocks := board.blocks():
            return several(blocks) or self.wins_within(board.play(first(blocks)), moves)
        # Any move is at least as good as a pass, so if a pass survives there is nothing to try.
        if not self.wins_within(board.passed(), moves):
            self._clock.tick()
            return False
        for cell in board.ranked(board.empty):
            self._clock.tick()
            if not self.wins_within(board.play(cell), moves):
                return False
        return True
