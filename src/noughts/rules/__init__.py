"""The two marks, and the three numbers that define a game."""

from collections.abc import Iterable
from enum import StrEnum
from operator import index
from typing import NamedTuple, Self

from noughts.common.errors import RulesError

MIN_SIDE = 3
MAX_SIDE = 20  # the board of the Gomocup tournament


class Mark(StrEnum):
    """One side of the game. Pickles name this module, so this and `Rules` must stay in it."""

    X = "x"
    O = "o"

    other: "Mark"  # the opposing side


# Plain attributes, as a property would be a quarter of the cost of a move.
Mark.X.other, Mark.O.other = Mark.O, Mark.X
MARKS = Mark.X, Mark.O


class _Sizes(NamedTuple):
    """The fields of `Rules`: a named tuple cannot check its own."""

    width: int
    height: int
    line: int


class Rules(_Sizes):
    """A board of `width` by `height` squares, on which `line` or more marks in a row win."""

    __slots__ = ()

    def __new__(cls, width: int = 3, height: int = 3, line: int | None = None) -> Self:
        """Check the sizes. The line defaults to 3, 4 or 5, by the shorter side."""
        shorter, longer = sorted(map(index, (width, height)))
        if shorter < MIN_SIDE or longer > MAX_SIDE:
            raise RulesError(f"A board's sides are {MIN_SIDE} to {MAX_SIDE}, not {width}x{height}.")
        if line is None:
            line = 3 if shorter == 3 else 4 if shorter <= 6 else 5
        if not 3 <= index(line) <= longer:
            lengths = "3" if longer == 3 else f"3 to {longer}"
            raise RulesError(f"A line on a {width}x{height} board is {lengths} long, not {line}.")
        return super().__new__(cls, width, height, line)

    @classmethod
    def _make(cls, sizes: Iterable[int]) -> Self:  # type: ignore[override]
        """Check the sizes here too: `_replace` comes this way, and not through `__new__`."""
        return cls(*sizes)

    def __str__(self) -> str:
        return f"{self.width}x{self.height}, {self.line} in a row"


STANDARD = Rules()
