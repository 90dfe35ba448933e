"""The 5,478 positions of 3x3 games that X starts, each with its right answers."""

from functools import cache, cached_property
from threading import Lock

from noughts.engine.analysis import Move
from noughts.engine.api import analyse
from noughts.position import Position, grid_of

SQUARES = grid_of(Position()).names
LINES: dict[tuple[str, ...], str] = {
    ("a1", "b1", "c1"): "top row",
    ("a2", "b2", "c2"): "middle row",
    ("a3", "b3", "c3"): "bottom row",
    ("a1", "a2", "a3"): "left column",
    ("b1", "b2", "b3"): "middle column",
    ("c1", "c2", "c3"): "right column",
    ("a1", "b2", "c3"): "diagonal from the top left",
    ("c1", "b2", "a3"): "diagonal from the top right",
}

_listing = Lock()


class Solved:
    """A position. There is one object for each, so that it is quick to look up."""

    def __init__(self, position: Position, marks: int, number: int) -> None:
        self.number = number  # its place among them all
        self.position, self.marks, self.turn = position, marks, position.turn
        self.after: dict[str, Solved] = {}  # by each legal move

    @cached_property
    def text(self) -> str:
        return str(self.position)

    @cached_property
    def values(self) -> dict[str, Move]:
        """Each move's value, the best first."""
        return {move.cell: move for move in analyse(self.position).moves}

    @cached_property
    def best(self) -> Move:
        return next(iter(self.values.values()))

    @cached_property
    def right(self) -> frozenset[str]:
        """The moves that give nothing away."""
        return frozenset(
            cell for cell, move in self.values.items() if move.value == self.best.value
        )

    @cached_property
    def wins(self) -> list[str]:
        """The moves that make three in a row."""
        return [cell for cell, after in self.after.items() if after.position.winner]

    @cached_property
    def block(self) -> str | None:
        """The move that saves the game, if all the others lose at once."""
        best, *others = self.values.values()
        must_block = others and all(move.plies == 2 for move in others)
        return best.cell if must_block and best.value != "loss" and best.plies != 1 else None

    @cached_property
    def can_be_won(self) -> bool:
        """Whether any way of playing on makes three in a row."""
        return bool(self.position.winner) or any(after.can_be_won for after in self.after.values())


def every_position() -> list[Solved]:
    """Return them all, from the empty board on, those with fewer marks first."""
    with _listing:  # or two threads could each make their own
        return _listed_once()


@cache
def _listed_once() -> list[Solved]:
    found = [Solved(Position(), 0, 0)]
    known: dict[Position, Solved] = {}
    for board in found:
        for move in board.position.moves:
            if not (after := known.get(position := board.position.play(move))):
                after = known[position] = Solved(position, board.marks + 1, len(found))
                found.append(after)
            board.after[move] = after
    return found


@cache
def unfinished() -> list[Solved]:
    return [board for board in every_position() if board.after]
