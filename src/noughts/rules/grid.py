"""A board's geometry: its cells and their names, its tracks, its lines and its symmetries.

A track is a whole row, column or diagonal. A line is a winning stretch of one.
"""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain

from noughts.common.errors import OffBoardError, UnreadableMoveError
from noughts.common.text import quoted
from noughts.rules import STANDARD, Rules
from noughts.rules.cells import ONLY, Cell, CellSet, members, set_of

COLUMNS = "abcdefghijklmnopqrstuvwxyz"
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # each a step down and a step right
_NUMBER = r"(-?\d{1,9})"

Symmetry = tuple[Cell, ...]  # where each cell goes


class Grid:
    """The tables for one set of rules. `grid_for` shares them."""

    def __init__(self, rules: Rules) -> None:
        """Name the cells and find the lines."""
        self.rules = rules
        self.places = [(row, col) for row in range(rules.height) for col in range(rules.width)]
        self.names = tuple(f"{COLUMNS[column]}{row + 1}" for row, column in self.places)
        self.cells = {name: Cell(index) for index, name in enumerate(self.names)}
        self.all_cells = set_of(self.cells.values())
        self.tracks = [self._tracks(down, right) for down, right in DIRECTIONS]
        self.lines = [  # those of one track are neighbours here, in order
            set_of(track[start : start + rules.line])
            for direction in self.tracks
            for track in direction
            for start in range(len(track) - rules.line + 1)
        ]
        self.lines_through: list[list[CellSet]] = [[] for _ in self.names]
        for line in self.lines:
            for cell in members(line):
                self.lines_through[cell].append(line)
        # Listing the moves is most of a walk through a game tree, and 3x3 has 512 such lists.
        self.names_in = lru_cache(maxsize=512)(self._names_in)

    def _tracks(self, down: int, right: int) -> list[list[Cell]]:
        tracks = []
        for row, column in self.places:
            if not self.holds(row - down, column - right):
                track = []
                while self.holds(row, column):
                    track.append(self.cell_at(row, column))
                    row, column = row + down, column + right
                tracks.append(track)
        return tracks

    def _names_in(self, cells: CellSet) -> tuple[str, ...]:
        return tuple([self.names[cell] for cell in members(cells)])

    def holds(self, row: int, column: int) -> bool:
        """Tell whether a place, counted from 0, is on the board."""
        return 0 <= row < self.rules.height and 0 <= column < self.rules.width

    def cell_at(self, row: int, column: int) -> Cell:
        return Cell(row * self.rules.width + column)

    @cached_property
    def symmetries(self) -> list[Symmetry]:
        """Each reflection and rotation, the identity first."""
        width, height, _ = self.rules
        rows = self.tracks[0]
        flipped = [row[::-1] for row in rows]
        images: list[Sequence[Sequence[Cell]]] = [rows, flipped, rows[::-1], flipped[::-1]]
        if width == height:
            images += [list(zip(*image, strict=True)) for image in images]
        return [tuple(chain(*image)) for image in images]

    @property
    def numbered(self) -> bool:
        """Whether people know the squares as 1 to 9."""
        return self.rules == STANDARD

    @property
    def how_to_move(self) -> str:
        """What to type at a move prompt."""
        return "a number from 1 to 9" if self.numbered else f"a square from a1 to {self.names[-1]}"

    def label(self, name: str) -> str:
        """Return what people call a cell: its number on 3x3, else its name."""
        return str(self.cells[name] + 1) if self.numbered else name

    def name(self, move: str | int) -> str:
        """Return the usual name of a cell in any spelling."""
        return self.names[self.read(move)]

    def read(self, move: str | int) -> Cell:
        """Return the cell written as `b2`, as `2 2` or, on 3x3, as `5`."""
        if isinstance(move, str) and move in self.cells:
            return self.cells[move]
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
        if not self.holds(row, column):
            raise OffBoardError(f"{quoted(typed)} is off the board: choose {self.how_to_move}.")
        return self.cell_at(row, column)


def mirrored(cells: CellSet, symmetry: Symmetry) -> CellSet:
    """Move a set of cells by one of the board's symmetries."""
    return CellSet(sum([ONLY[symmetry[cell]] for cell in members(cells)]))


grid_for = lru_cache(maxsize=16)(Grid)  # more boards than a program is likely to use at once
