"""The rules of vanishing."""

from hashlib import sha256
from itertools import permutations
from typing import Self

from noughts.common.errors import PositionError
from noughts.position import Position, Status
from noughts.rules import STANDARD, Mark, Rules
from noughts.rules.cells import ONLY, Cell, members, set_of
from noughts.rules.grid import grid_for
from noughts.rules.notation import read_rows, split_moves
from noughts.rules.overlay import Overlay

GRID = grid_for(STANDARD)
_LINES_IN_ANY_ORDER = {order for line in GRID.lines for order in permutations(members(line))}
MOST_MARKS = 6  # of both sides
REPEATS = 3  # a position that comes so often draws the game
ON_REPEATING = {
    2: "This position has come twice. A third time is a draw.",
    3: "This position has come three times, so it is a draw.",
}

Order = tuple[Cell, ...]  # the marks on the board, oldest first, so the sides alternate


def after_a_move(order: Order, cell: Cell) -> Order:
    """Add a mark. If that is its side's fourth, the oldest goes."""
    return (*order, cell)[-MOST_MARKS:]


def is_won(order: Order) -> bool:
    """Tell whether the side that moved last has a line."""
    return order[::-2] in _LINES_IN_ANY_ORDER


class Vanishing(Position):
    """A position that remembers those before it, to see a third time. `==` and its text do not."""

    __slots__ = ("_past", "order")

    variant = "vanishing"

    def __init__(self, rules: Rules = STANDARD, turn: Mark = Mark.X) -> None:
        super().__init__(STANDARD, turn)
        self.order: Order = ()
        self._past: tuple[Order, ...] = ()

    @classmethod
    def _from_fields(cls, rows: list[str], turn: Mark | None, rest: list[str]) -> Self:
        """Read `ROWS TURN MARKS`, where MARKS are the cells of the marks, oldest first, or `-`."""
        marks, listed = "".join(read_rows(rows)), " ".join(rest).removeprefix("-")
        if len(rows) != 3 or len(marks) != 9:
            raise PositionError("Vanishing is written as three rows of three, the turn, the marks.")
        order = tuple(map(GRID.read, split_moves(listed)))
        if sorted(order) != [at for at, mark in enumerate(marks) if mark != "."]:
            raise PositionError("After the turn, list each mark once, oldest first, as in a1b2c3.")
        turn = turn or (Mark(marks[order[-1]]).other if order else Mark.X)
        reason = None
        if len(order) > MOST_MARKS:
            reason = "a side has at most three marks"
        elif any(
            marks[cell] != (turn.other, turn)[age % 2] for age, cell in enumerate(order[::-1])
        ):
            reason = f"the sides take turns, and the newest mark is {turn.other}'s"
        elif is_won(order[:-1]):
            reason = f"play went on after {turn} had won"
        if reason:
            raise PositionError(f"Impossible position: {reason}.")
        return cls._of(order, turn, ())

    @classmethod
    def _of(cls, order: Order, turn: Mark, past: tuple[Order, ...]) -> Self:
        position = cls(turn=turn)
        position.order, position._past, position._won = order, past, is_won(order)
        position._mine, position._theirs = set_of(order[-2::-2]), set_of(order[::-2])
        return position

    @property
    def status(self) -> Status:
        return "draw" if self._times >= REPEATS else super().status

    @property
    def _times(self) -> int:
        """How often this position has come, with the same side to move."""
        return 1 + self._past[-2::-2].count(self.order)

    def fingerprint_of_the_past(self) -> str:
        """Sum up the positions that have come before, in a few characters."""
        return sha256(repr(self._past).encode()).hexdigest()[:20]

    def seen_twice(self) -> list[tuple[Order, int]]:
        """Return each position that would now draw the game, and how many plies ago it came."""
        past = self._past[::-1]
        return [(order, at + 1) for at, order in enumerate(past) if order in past[at + 2 :: 2]]

    @property
    def moves(self) -> tuple[str, ...]:
        return () if self.status == "draw" else super().moves

    def play(self, move: str | int) -> Self:
        cell = self._read(move)
        if self.status != "playing" or (self._mine | self._theirs) & ONLY[cell]:
            self._refuse(cell)
        order = after_a_move(self.order, cell)
        after = self._followed_by(set_of(order[::-2]))
        after.order, after._past, after._won = order, (*self._past, self.order), is_won(order)
        return after

    def _overlay(self) -> Overlay:
        """Show the oldest mark of each side that has three, and tell of a repeat."""
        oldest = self.order[: max(0, len(self.order) - MOST_MARKS + 2)] if self.moves else ()
        fading = tuple(GRID.names[cell] for cell in oldest)
        return Overlay(fading=fading, caption=ON_REPEATING.get(self._times, ""))

    def _fields(self) -> str:
        return "".join(GRID.names[cell] for cell in self.order) or "-"

    def _canonical(self) -> Self:
        """Turn the board so that its order comes first."""
        orders = (tuple(image[cell] for cell in self.order) for image in GRID.symmetries)
        return self._of(min(orders), Mark.X, ())

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        """Copy and pickle with what it remembers."""
        return self._of, (self.order, self._turn, self._past)
