"""Rounds of play for a program to drive: turns, undo and the tally."""

from collections import Counter
from collections.abc import Callable

from noughts.errors import IllegalMoveError
from noughts.position import Position, Status, grid_of
from noughts.rules import STANDARD, Mark, Rules

Player = Callable[[Position], str | int]


class Game:
    """Rounds between the same two sides. It never waits or prints: its caller makes each move."""

    def __init__(
        self,
        rules: Rules = STANDARD,
        *,
        first: Mark = Mark.X,
        x: Player | None = None,
        o: Player | None = None,
    ) -> None:
        """Start the first round. A side with no player is played by a person."""
        self._players = {Mark.X: x, Mark.O: o}
        self._earlier_results: Counter[Status] = Counter()
        self._positions = [Position(rules, first)]
        self._moves: list[str] = []
        self._retrying = False

    @property
    def position(self) -> Position:
        """The board now. Its `status` is the round's result."""
        return self._positions[-1]

    @property
    def first(self) -> Mark:
        """The side that started this round."""
        return self._positions[0].turn

    @property
    def moves(self) -> tuple[str, ...]:
        """This round's moves."""
        return tuple(self._moves)

    @property
    def computer(self) -> Player | None:
        """The player to ask for the next move; None on a person's turn and after the end."""
        return self._players[self.position.turn] if self.position.status == "playing" else None

    @property
    def tally(self) -> Counter[Status]:
        """How many rounds ended `x`, `o` and `draw`. Retries do not count."""
        tally = self._earlier_results.copy()
        if self.position.status != "playing" and not self._retrying:
            tally[self.position.status] += 1
        return tally

    @property
    def can_undo(self) -> bool:
        """Whether a person has a move to take back."""
        return self._last_persons_turn() is not None

    def play(self, move: str | int) -> None:
        """Move for the side whose turn it is. A refused move changes nothing."""
        self._positions.append(self.position.play(move))
        self._moves.append(grid_of(self.position).name(move))

    def undo(self) -> None:
        """Go back to a person's previous turn, taking back the computer's reply too."""
        turn = self._last_persons_turn()
        if turn is None:
            raise IllegalMoveError("There is no move to undo.")
        self._rewind(turn)

    def restart(self, first: Mark = Mark.X) -> None:
        """Start another round."""
        start = Position(self.position.rules, first)
        self._earlier_results = self.tally
        self._positions, self._moves = [start], []
        self._retrying = False

    def retry(self, moves_kept: int) -> None:
        """Try this round again from an earlier point. Its result stays in the tally."""
        if not 0 <= moves_kept < len(self._moves):
            raise IllegalMoveError(f"This round has no move {moves_kept + 1} to retry.")
        self._earlier_results = self.tally
        self._rewind(moves_kept)
        self._retrying = True

    def _last_persons_turn(self) -> int | None:
        """Return how many moves came before the last one by a person."""
        for moves_before in reversed(range(len(self._moves))):
            if self._players[self._positions[moves_before].turn] is None:
                return moves_before
        return None

    def _rewind(self, moves_kept: int) -> None:
        """Forget the later moves."""
        del self._moves[moves_kept:]
        del self._positions[moves_kept + 1 :]
