"""The position as a search sees it: for each side, the cells on which it can make each pattern.

A move changes only the four tracks through its cell, so only those are looked up afresh.
"""

import sys
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

from noughts.engine.patterns import (
    FOUR,
    HEAT_BITS,
    OPEN_FOUR,
    PATTERNS,
    WIN,
    Pattern,
    Track,
    prospects_on,
)
from noughts.position import Position, cell_sets
from noughts.rules import Mark, Rules
from noughts.rules.cells import ONLY, Cell, CellSet, members, set_of, union
from noughts.rules.grid import Symmetry, grid_for

SYMMETRY_MARKS = 4  # boards with more marks are too seldom symmetric to be worth testing


class Layout:
    """What every board with the same rules shares."""

    def __init__(self, rules: Rules) -> None:
        """Find the tracks through each cell, and lay out the bits of a board's key.

        From the lowest, these are: X's cells, O's cells, whether O is to move, and the rules.
        """
        self.grid = grid = grid_for(rules)
        self.size = size = len(grid.names)
        self.tracks = [[Track(cells, size, rules.line) for cells in run] for run in grid.tracks]
        self.tracks_through: list[list[Track]] = [[] for _ in grid.names]
        for direction in self.tracks:
            for track in direction:
                for cell in track.cells:
                    self.tracks_through[cell].append(track)
        self.turn_bit = 1 << 2 * size
        # The rules go in the top bits of a fixed place, so that no two boards ever share a key.
        rules_as_number = int.from_bytes(bytes(rules), "big")
        above_any_board = 2 * len(ONLY) + 1
        self.empty_key = rules_as_number << above_any_board
        # For each side to move, where its own sets of cells start, and the other side's.
        starts = [
            [(side * len(PATTERNS) + pattern) * size for pattern in PATTERNS] for side in (0, 1)
        ]
        self.starts = [(starts[0], starts[1]), (starts[1], starts[0])]
        # Less than one line's heat, so it only breaks ties: towards the centre.
        self.centrality = [
            -((2 * row + 1 - rules.height) ** 2 + (2 * column + 1 - rules.width) ** 2) / 1000
            for row, column in grid.places
        ]
        first_column = set_of(grid.cell_at(row, 0) for row in range(rules.height))
        self._has_left = grid.all_cells ^ first_column
        self._has_right = grid.all_cells ^ first_column << rules.width - 1
        self.within = cache(self._within)

    @cached_property
    def in_line_with(self) -> list[CellSet]:
        """For each cell, those that share a line with it."""
        return [union(lines) for lines in self.grid.lines_through]

    def around(self, cells: CellSet) -> CellSet:
        """Return some cells and all that touch them."""
        width, all_cells = self.grid.rules.width, self.grid.all_cells
        to_the_left = (cells & self._has_left) >> 1
        to_the_right = (cells & self._has_right) << 1
        wide = (all_cells & cells) | to_the_left | to_the_right
        return all_cells & (wide | wide >> width | wide << width)

    def _within(self, cell: Cell, steps: int) -> CellSet:
        """Return the cells that a king could reach in so many steps."""
        return self.around(self.within(cell, steps - 1)) if steps else ONLY[cell]


_layout_for = lru_cache(maxsize=16)(Layout)


class Board:
    """An immutable search state, seen from the side to move. Nobody has a line yet."""

    __slots__ = (
        "_along", "_anywhere", "_heat", "_last", "_my_starts", "_parent", "_side", "_their_starts",
        "_twice", "empty", "key", "layout",
    )  # fmt: skip

    def __init__(
        self, layout: Layout, key: int, side: int, empty: CellSet, along: list[int]
    ) -> None:
        """`side` is 0 if X is to move, else 1. `along` holds the patterns in each direction."""
        self.layout = layout
        self.key = key
        self.empty = empty
        self._side = side
        self._my_starts, self._their_starts = layout.starts[side]
        self._along = along
        self._anywhere = along[0] | along[1] | along[2] | along[3]
        # Most boards are never asked for these, so they wait until they are wanted.
        self._twice: int | None = None
        self._heat: int | None = None
        self._parent: Board
        self._last: Cell | None

    @staticmethod
    def of(position: Position) -> "Board":
        layout, side = _layout_for(position.rules), int(position.turn == Mark.O)
        mine, theirs = cell_sets(position)
        xs, os = (theirs, mine) if side else (mine, theirs)
        key = layout.empty_key | side * layout.turn_bit | os << layout.size | xs
        studied = [
            [prospects_on(track, key & track.marks) for track in run] for run in layout.tracks
        ]
        along = [sum(track.patterns for track in run) for run in studied]
        board = Board(layout, key, side, layout.grid.all_cells ^ mine ^ theirs, along)
        board._last = None
        board._heat = sum(track.heat for run in studied for track in run)
        return board

    def play(self, cell: Cell) -> "Board":
        """Return the board after a move that does not win, seen from the other side."""
        layout, side = self.layout, self._side
        mark = ONLY[cell] << (side * layout.size)
        key = (self.key ^ layout.turn_bit) | mark
        row, column, falling, rising = layout.tracks_through[cell]
        rows, columns, fallings, risings = self._along
        along = [  # no loop, as this is where the time goes
            rows & row.elsewhere | prospects_on(row, key & row.marks)[0],
            columns & column.elsewhere | prospects_on(column, key & column.marks)[0],
            fallings & falling.elsewhere | prospects_on(falling, key & falling.marks)[0],
            risings & rising.elsewhere | prospects_on(rising, key & rising.marks)[0],
        ]
        after = Board(layout, key, 1 - side, self.empty ^ ONLY[cell], along)
        after._parent, after._last = self, cell
        return after

    def passed(self) -> "Board":
        layout = self.layout
        after = Board(layout, self.key ^ layout.turn_bit, 1 - self._side, self.empty, self._along)
        after._parent, after._last, after._twice = self, None, self._twice
        return after

    @property
    def mine(self) -> CellSet:
        return self.layout.grid.all_cells & self.key >> self._side * self.layout.size

    @property
    def theirs(self) -> CellSet:
        return self.layout.grid.all_cells ^ self.empty ^ self.mine

    def last_moves(self) -> tuple[Cell | None, Cell | None]:
        """Return the other side's last move and the mover's own, if the search has played them."""
        return (None, None) if self._last is None else (self._last, self._parent._last)

    def my(self, pattern: Pattern) -> CellSet:
        """Return the cells on which the side to move makes a pattern, or a better one."""
        return self.empty & self._anywhere >> self._my_starts[pattern]

    def their(self, pattern: Pattern) -> CellSet:
        """Return the cells on which the other side would make a pattern, or a better one."""
        return self.empty & self._anywhere >> self._their_starts[pattern]

    def my_double(self, pattern: Pattern) -> CellSet:
        """Return the cells on which the side to move makes such a pattern in two directions."""
        return self.empty & (self._twice or self._doubles()) >> self._my_starts[pattern]

    def their_double(self, pattern: Pattern) -> CellSet:
        """Return the cells on which the other side would make such a pattern in two directions."""
        return self.empty & (self._twice or self._doubles()) >> self._their_starts[pattern]

    def wins(self) -> CellSet:
        """Return the cells that win at once."""
        return self.empty & self._anywhere >> self._my_starts[WIN]

    def blocks(self) -> CellSet:
        """Return the cells on which the other side threatens to win."""
        return self.empty & self._anywhere >> self._their_starts[WIN]

    def forks(self) -> CellSet:
        """Return the cells that make two threats that one move cannot both block."""
        return self.my(OPEN_FOUR) | self.my_double(FOUR)

    def their_forks(self) -> CellSet:
        """Return the cells on which the other side would make a fork."""
        return self.their(OPEN_FOUR) | self.their_double(FOUR)

    def heat(self) -> tuple[Sequence[int], Sequence[int]]:
        """Return each cell's heat for the side to move, and for the other side."""
        size = self.layout.size
        packed = self._packed_heat().to_bytes(2 * size * HEAT_BITS // 8, sys.byteorder)
        both = memoryview(packed).cast("H")
        if sys.byteorder == "big":
            both = both[::-1]
        return (both[size:], both[:size]) if self._side else (both[:size], both[size:])

    def ranked(self, cells: CellSet) -> list[Cell]:
        """Order cells by their heat for both sides, the hottest first."""
        (mine, theirs), centrality = self.heat(), self.layout.centrality
        scored = [(mine[at] + theirs[at] + centrality[at], at) for at in members(cells)]
        return [cell for _, cell in sorted(scored, reverse=True)]

    def symmetries(self) -> list[Symmetry]:
        """Return the symmetries that leave every mark as it is. Moves that they swap are equal."""
        symmetries = self.layout.grid.symmetries
        for marks in self.mine, self.theirs:
            for cell in members(marks):
                symmetries = [each for each in symmetries if marks & ONLY[each[cell]]]
        return symmetries

    def distinct_moves(self) -> CellSet:
        """Return the empty cells, keeping one of each group that a symmetry makes equal."""
        if self.layout.size - self.empty.bit_count() > SYMMETRY_MARKS:
            return self.empty
        symmetries = self.symmetries()
        if len(symmetries) == 1:
            return self.empty
        first_images = {min(images) for images in zip(*symmetries, strict=True)}
        return self.empty & set_of(first_images)

    def _doubles(self) -> int:
        """Work out, for all patterns at once, where they are made in at least two directions."""
        rows, columns, fallings, risings = self._along
        straight, slanting = rows | columns, fallings | risings
        self._twice = (rows & columns) | (fallings & risings) | (straight & slanting)
        return self._twice

    def _packed_heat(self) -> int:
        """Work out the heat from that of the board before."""
        if self._heat is None:
            heat = self._parent._packed_heat()
            for track in () if self._last is None else self.layout.tracks_through[self._last]:
                heat -= prospects_on(track, self._parent.key & track.marks).heat
                heat += prospects_on(track, self.key & track.marks).heat
            self._heat = heat
        return self._heat
