"""Rounds of play for a program to drive: a `Record` that changes in place, and a tally."""

from collections import Counter
from collections.abc import Callable

from noughts.common.errors import IllegalMoveError
from noughts.position import Position, Status
from noughts.rules import STANDARD, Mark, Rules
from noughts.rules.record import Record, tally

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
        start: Position | None = None,
    ) -> None:
        """Start the first round. A side with no player is played by a person.

        `start` stands in for `rules` and `first`, for this round. The next is on its empty board.
        """
        self._players = {Mark.X: x, Mark.O: o}
        self._people = tuple(mark for mark, player in self._players.items() if player is None)
        self._earlier_results: Counter[Status] = Counter()
        self._record = Record.begin(start or Position(rules, first))

    @property
    def position(self) -> Position:
        """The board now. Its `status` is the round's result."""
        return self._record.position

    @property
    def first(self) -> Mark:
        return self._record.start.turn

    @property
    def moves(self) -> tuple[str, ...]:
        return self._record.moves

    @property
    def computer(self) -> Player | None:
        """The player to ask for the next move; None on a person's turn and after the end."""
        mark = self._record.to_move
        return self._players[mark] if mark else None

    @property
    def tally(self) -> Counter[Status]:
        """How many rounds ended `x`, `o` and `draw`. Retries do not count."""
        return self._earlier_results + tally([self._record])

    @property
    def can_undo(self) -> bool:
        """Whether a person has a move to take back."""
        return self._record.has_moved(self._people)

    def play(self, move: str | int) -> None:
        """Move for the side whose turn it is. A refused move changes nothing."""
        self._record = self._record.play(move)

    def undo(self) -> None:
        """Go back to a person's previous turn, taking back the computer's reply too."""
        self._record = self._record.take_back(self._people)

    def restart(self, first: Mark = Mark.X) -> None:
        start = self._record.board.start(first)
        self._earlier_results, self._record = self.tally, Record.begin(start)

    def retry(self, moves_kept: int) -> None:
        """Try this round again from an earlier point. Its result stays in the tally."""
        if not 0 <= moves_kept < len(self.moves):
            raise IllegalMoveError(f"This round has no move {moves_kept + 1} to retry.")
        self._earlier_results = self.tally
        self._record = self._record.after(moves_kept)._replace(practice=True)
