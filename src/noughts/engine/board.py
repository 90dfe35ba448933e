"""The position as the search sees it: which lines are still open, and how full they are.

A line is open for a side while the other side has no mark on it. A set of lines is an integer with
one bit a line. Each side's open lines are stacked in one integer, a level for each number of marks
that they still miss:

    | miss 3 ... | miss 2 ... | miss 1 ... |  <- lowest bits

A move shifts the mover's lines through that cell down a level, and erases the other side's.
"""

from functools import lru_cache

from noughts.grid import grid_of, members, mirrored
from noughts.position import Position, cell_sets
from noughts.rules import Rules

LINE_WEIGHT = 3  # each mark on an open line multiplies its worth by this


def several(cells: int) -> bool:
    """Tell whether a set has two members or more."""
    return cells & (cells - 1) != 0


def first(cells: int) -> int:
    """Return the lowest member of a set that is not empty."""
    return (cells & -cells).bit_length() - 1


class Layout:
    """The sets of lines that every board with the same rules shares."""

    def __init__(self, rules: Rules) -> None:
        """Find the lines through each cell."""
        self.grid = grid = grid_of(rules)
        self.size = len(grid.names)
        self.level_bits = len(grid.lines)
        self.one_level = (1 << self.level_bits) - 1
        self.shifts = range(0, self.level_bits * rules.line, self.level_bits)
        self.through = [0] * self.size
        for index, line in enumerate(grid.lines):
            for cell in members(line):
                self.through[cell] |= 1 << index
        every_level = sum(1 << shift for shift in self.shifts)
        self.through_stack = [lines * every_level for lines in self.through]
        self.weights = [LINE_WEIGHT**marks for marks in reversed(range(rules.line))]
        self.joint_weights = [*self.weights[:-1], 2]  # an untouched line is open for both sides
        # Less than one line's worth, so it only breaks ties: towards the centre.
        self.centrality = [
            -((2 * row + 1 - rules.height) ** 2 + (2 * column + 1 - rules.width) ** 2) / 1000
            for row, column in grid.places
        ]

    def stack(self, own: int, other: int) -> int:
        """Stack the open lines of the side that holds `own`."""
        lines = self.one_level
        for cell in members(other):
            lines &= ~self.through[cell]
        stack = lines << self.shifts[-1]
        for cell in members(own):
            if advanced := stack & self.through_stack[cell]:
                stack = stack ^ advanced | advanced >> self.level_bits
        return stack

    def levels(self, stack: int) -> list[int]:
        """Split a stack into its sets of lines, those that miss one mark first."""
        return [stack >> shift & self.one_level for shift in self.shifts]


_layout_of = lru_cache(maxsize=16)(Layout)


class Board:
    """An immutable search state, seen from the side to move. Nobody has a line yet."""

    __slots__ = ("empty", "layout", "mine", "my_lines", "their_lines")

    def __init__(
        self, layout: Layout, mine: int, empty: int, my_lines: int, their_lines: int
    ) -> None:
        """Hold two sets of cells and the two stacks of lines."""
        self.layout = layout
        self.mine = mine
        self.empty = empty
        self.my_lines = my_lines
        self.their_lines = their_lines

    @staticmethod
    def of(position: Position) -> "Board":
        """Set up the board of a position that nobody has won."""
        layout = _layout_of(position.rules)
        mine, theirs = cell_sets(position)
        empty = layout.grid.all_cells ^ mine ^ theirs
        return Board(layout, mine, empty, layout.stack(mine, theirs), layout.stack(theirs, mine))

    @property
    def theirs(self) -> int:
        """The other side's cells."""
        return self.layout.grid.all_cells ^ self.empty ^ self.mine

    @property
    def key(self) -> int:
        """A number that no other board with these rules has."""
        return self.mine << self.layout.size | self.empty

    def play(self, cell: int) -> "Board":
        """Return the board after a move that does not win, seen from the other side."""
        layout = self.layout
        through = layout.through_stack[cell]
        advanced = self.my_lines & through
        return Board(
            layout,
            self.theirs,
            self.empty ^ 1 << cell,
            self.their_lines & ~through,
            self.my_lines ^ advanced | advanced >> layout.level_bits,
        )

    def passed(self) -> "Board":
        """Return the same marks with the other side to move."""
        return Board(self.layout, self.theirs, self.empty, self.their_lines, self.my_lines)

    def wins(self) -> int:
        """Return the cells that win at once."""
        return self._gaps(self.my_lines)

    def blocks(self) -> int:
        """Return the cells on which the other side threatens to win."""
        return self._gaps(self.their_lines)

    def forcing(self) -> int:
        """Return the cells that make a threat."""
        return self._gaps(self.my_lines >> self.layout.level_bits)

    def forks(self) -> int:
        """Return the cells that make two threats that one move cannot both block."""
        return sum(1 << at for at in members(self.forcing()) if several(self.play(at).blocks()))

    def _gaps(self, stack: int) -> int:
        """Return the empty cells of the lines on a stack's lowest level."""
        lines, cells = stack & self.layout.one_level, 0
        while lines:  # `members`, written out: this is the hottest loop
            index = lines.bit_length() - 1
            cells |= self.layout.grid.lines[index]
            lines ^= 1 << index
        return cells & self.empty

    def ranked(self, cells: int) -> list[int]:
        """Order cells by the worth of both sides' open lines through them, best first."""
        layout = self.layout
        choices = list(members(cells))
        crossing = [layout.through[cell] for cell in choices]
        scores = [layout.centrality[cell] for cell in choices]
        levels = layout.levels(self.my_lines | self.their_lines)
        for lines, weight in zip(levels, layout.joint_weights, strict=True):
            if lines:
                scores = [
                    score + weight * (lines & through).bit_count()
                    for score, through in zip(scores, crossing, strict=True)
                ]
        return [cell for _, cell in sorted(zip(scores, choices, strict=True), reverse=True)]

    def symmetries(self) -> list[tuple[int, ...]]:
        """Return the symmetries that leave every mark as it is. Moves that they swap are equal."""
        sides = self.mine, self.theirs
        return [
            symmetry
            for symmetry in self.layout.grid.symmetries
            if all(mirrored(cells, symmetry) == cells for cells in sides)
        ]
