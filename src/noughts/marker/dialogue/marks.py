"""Whose marks are where, on a program's printed boards and on the true one."""

from functools import lru_cache
from typing import NamedTuple

from noughts.marker.dialogue.openings import Opening
from noughts.marker.evidence import Sides
from noughts.marker.positions import Solved
from noughts.position import cell_sets
from noughts.rules import Mark


class Marks(NamedTuple):
    """The squares of the first person, and those of the computer or the second person, as bits."""

    mine: int
    theirs: int


class MarkReader:
    """The reader for the games that follow one opening."""

    def __init__(self, opening: Opening) -> None:
        self.controls, side = opening.controls, opening.side
        self._mine, self._person = side.mark, Mark.X if side.begun_on is None else Mark.O
        other = side.second or min(self.controls.marks - {side.mark}, default="O")
        marks = (side.mark, other) if self._person == Mark.X else (other, side.mark)
        self.sides = Sides(None if side.second else self._person.other, marks)
        self.boards = lru_cache(maxsize=100)(self._boards)

    def marks(self, board: Solved) -> Marks:
        movers, others = cell_sets(board.position)
        return Marks(movers, others) if board.turn == self._person else Marks(others, movers)

    def people(self, marks: Marks) -> int:
        """Return the squares that have been marked by typing."""
        return marks.mine if self.sides.computer else marks.mine | marks.theirs

    def _boards(self, printed: str) -> list[Marks]:
        theirs = self.controls.marks - {self._mine}
        return [
            Marks(
                sum(1 << at for at, mark in enumerate(board) if mark == self._mine),
                sum(1 << at for at, mark in enumerate(board) if mark in theirs),
            )
            for board in self.controls.layout.read(printed)
        ]


def holds(squares: int, others: int) -> bool:
    return squares & others == others


def gains(squares: int, earlier: int) -> bool:
    return squares != earlier and holds(squares, earlier)
