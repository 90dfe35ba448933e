"""The rules of misère. They are the usual ones, but for who has won at the end."""

from typing import Self

from noughts.common.errors import PositionError
from noughts.position import Position, Status, won_by
from noughts.rules import Mark
from noughts.rules.overlay import Overlay


class Misere(Position):
    """A position of misère. Its `winning_lines` are those that lost the game."""

    __slots__ = ()

    variant = "misere"

    @classmethod
    def _from_fields(cls, rows: list[str], turn: Mark | None, rest: list[str]) -> Self:
        """Read `ROWS TURN`. The same positions can be reached as in the usual game."""
        if [len(row) for row in rows] != [3, 3, 3] or rest:
            raise PositionError("Misère is written as three rows of three, and the turn.")
        usual, position = Position.from_rows(rows, turn=turn), cls()
        position._turn, position._won = usual._turn, usual._won
        position._mine, position._theirs = usual._mine, usual._theirs
        return position

    @property
    def winner(self) -> Mark | None:
        return self._turn if self._won else None

    @property
    def status(self) -> Status:
        return won_by(self._turn) if self._won else super().status

    def _overlay(self) -> Overlay:
        """A line looks like a win, so say that it is not."""
        loser = self._turn.other.upper()
        return Overlay(caption=f"{loser} made three in a row, and so loses." if self._won else "")

    def _fields(self) -> str:
        return ""
