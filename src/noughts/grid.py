"""A board's geometry: its cells and their names, its lines and its symmetries.

Cells are indexed in reading order from 0. A set of cells is an integer with those bits set.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from noughts.errors import IllegalMoveError, UnreadableMoveError
from noughts.rules import STANDARD, Rules
from noughts.text import quoted

COLUMNS = "abcdefghijklmnopqrstuvwxyz"
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
_NUMBER = r"(-?\d{1,9})"


def members(bits: int) -> Iterator[int]:
    """Yield the indexes in a set, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def mirrored(cells: int, symmetry: tuple[int, ...]) -> int:
    """Move a set of cells by one of the board's symmetries."""
    return sum(1 << symmetry[cell] for cell in members(cells))


class Grid:
    """The tables for one set of rules. `grid_of` shares them."""

    def __init__(self, rules: Rules) -> None:
        """Name the cells and find the lines."""
        self.rules = rules
        self.places = [(row, col) for row in range(rules.height) for col in range(rules.width)]
        self.names = tuple(f"{COLUMNS[column]}{row + 1}" for row, column in self.places)
        self.indexes = {name: index for index, name in enumerate(self.names)}
        self.all_cells = (1 << len(self.names)) - 1
        self.lines = tuple(self._find_lines())
        self.lines_through: list[list[int]] = [[] for _ in self.names]
        for line in self.lines:
            for cell in members(line):
                self.lines_through[cell].append(line)

    def _find_lines(self) -> Iterator[int]:
        """Yield every winning line. Those of one row, column or diagonal come in a run."""
        width, _, length = self.rules
        for down, right in DIRECTIONS:
            for row, column in self.places:
                if self._holds(row - down, column - right):
                    continue
                track = []
                while self._holds(row, column):
                    track.append(1 << (row * width + column))
                    row, column = row + down, column + right
                for start in range(len(track) - length + 1):
                    yield sum(track[start : start + length])

    def _holds(self, row: int, column: int) -> bool:
        """Tell whether a place is on the board."""
        return 0 <= row < self.rules.height and 0 <= column < self.rules.width

    @cached_property
    def symmetries(self) -> list[tuple[int, ...]]:
        """Each reflection and rotation, the identity too, as the index that each cell moves to."""
        width, height, _ = self.rules
        images = [
            [(row, column) for row in rows for column in columns]
            for rows in (range(height), range(height)[::-1])
            for columns in (range(width), range(width)[::-1])
        ]
        if width == height:
            images += [[(column, row) for row, column in image] for image in images]
        return [tuple(row * width + column for row, column in image) for image in images]

    @property
    def numbered(self) -> bool:
        """Whether people know the squares as 1 to 9."""
        return self.rules == STANDARD

    @property
    def how_to_move(self) -> str:
        """What to type at a move prompt."""
        return "a number from 1 to 9" if self.numbered else f"a square from a1 to {self.names[-1]}"

    def label(self, cell: str) -> str:
        """Return a cell's name for people: its number on 3x3, else letter and row."""
        return str(self.indexes[cell] + 1) if self.numbered else cell

    def name(self, move: str | int) -> str:
        """Return the usual name of a cell in any spelling."""
        return self.names[self.read(move)]

    def read(self, move: str | int) -> int:
        """Return the index of the cell written as `b2`, as `2 2` or, on 3x3, as `5`."""
        if isinstance(move, str) and move in self.indexes:
            return self.indexes[move]
        typed = str(move).strip()
        text = typed.lower()
        if found := re.fullmatch(rf"([a-z])\s*{_NUMBER}", text):
            row, column = int(found[2]) - 1, COLUMNS.index(found[1])
        elif found := re.fullmatch(rf"\(?\s*{_NUMBER}[\s,]+{_NUMBER}\s*\)?", text):
            row, column = int(found[1]) - 1, int(found[2]) - 1
        elif self.numbered and re.fullmatch(_NUMBER, text):
            row, column = divmod(int(text) - 1, 3)
        else:
            problem = f"{quoted(typed)} is not a move" if typed else "No move was given"
            raise UnreadableMoveError(f"{problem}: choose {self.how_to_move}.")
        if not self._holds(row, column):
            raise IllegalMoveError(f"{quoted(typed)} is off the board: choose {self.how_to_move}.")
        return row * self.rules.width + column


grid_of = lru_cache(maxsize=16)(Grid)
