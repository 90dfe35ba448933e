"""What a mark would make on each empty cell of one track: a row, a column or a diagonal.

The names are those of five in a row, and stand for the same thing with any line length. A *four*
is a line that misses one mark, a *three* misses two, and a *two* three. A pattern is *open* if it
is on two lines at once, with only their last gaps different, so that one block cannot stop both:

    . x x x ? .    open four: it wins on either end      . x x ? . .    open three
    o x x x ? .    four: one block stops it              o x x ? . .    three

Tracks recur all the time in a search, so each is worked out once, plainly, and remembered.
"""

from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple, NewType

from noughts.rules.cells import Cell, set_of

Pattern = NewType("Pattern", int)

# Best first. A cell that makes one pattern also counts as making all that come after it.
PATTERNS = WIN, OPEN_FOUR, FOUR, OPEN_THREE, THREE, OPEN_TWO = [Pattern(rank) for rank in range(6)]
_CLOSED = {1: WIN, 2: FOUR, 3: THREE}  # by the gaps in the line before the move
_OPEN = {2: OPEN_FOUR, 3: OPEN_THREE, 4: OPEN_TWO}

# A cell's heat orders moves. It adds up the lines through the cell that are still open, by their
# gaps: each mark on a line trebles its worth. Four directions of these fit in 16 bits.
_HEAT = {1: 243, 2: 81, 3: 27, 4: 9, 5: 3}
HEAT_BITS = 16
REMEMBERED = 8000  # tracks; a second's search on 15x15 meets a few thousand, of 1.5 KB each


class Prospects(NamedTuple):
    """The patterns and the heat of some cells, each packed in a number so that tracks can merge.

    `patterns` is a set of cells for each pattern, laid end to end, X's and then O's.
    `heat` has 16 bits for each cell, X's and then O's.
    """

    patterns: int
    heat: int


class Track:
    """One row, column or diagonal of a board with `size` cells."""

    __slots__ = ("cells", "elsewhere", "line", "marks", "size", "stride")

    def __init__(self, cells: list[Cell], size: int, line: int) -> None:
        """Make the masks that pick this track out of a board's marks, and out of its patterns."""
        self.cells, self.size, self.line = cells, size, line
        self.stride = cells[1] - cells[0] if len(cells) > 1 else 1
        here = set_of(cells)
        self.marks = here | here << size
        self.elsewhere = ((1 << size) - 1 - here) * _first_bits(size)


@cache
def _first_bits(size: int) -> int:
    """Return the first bit of each of the sets of cells that lie end to end in `patterns`."""
    return sum(1 << size * at for at in range(2 * len(PATTERNS)))


@lru_cache(maxsize=REMEMBERED)
def prospects_on(track: Track, marks: int) -> Prospects:
    """Study a track for both sides. `marks` holds X's cells on it, and above them O's."""
    if len(track.cells) < track.line:
        return Prospects(0, 0)
    size, o_marks = track.size, marks >> track.size
    text = "".join(
        ["x" if marks >> at & 1 else "o" if o_marks >> at & 1 else "." for at in track.cells]
    )
    patterns = heat = 0
    for side, blocker in enumerate("ox"):
        start = track.cells[0]
        for stretch in text.split(blocker):
            if len(stretch) >= track.line:
                found = _study(stretch.replace("o", "x"), track.line, track.stride, size)
                patterns |= found.patterns << (side * len(PATTERNS) * size + start)
                heat |= found.heat << (side * size + start) * HEAT_BITS
            start = Cell(start + (len(stretch) + 1) * track.stride)
    return Prospects(patterns, heat)


@lru_cache(maxsize=REMEMBERED // 2)
def _study(stretch: str, line: int, stride: int, size: int) -> Prospects:
    """Study a stretch such as `..x.x..`, on which one side is alone, as if it began at cell 0."""
    lines = [
        {at * stride for at in range(start, start + line) if stretch[at] == "."}
        for start in range(len(stretch) - line + 1)
    ]
    made = [(_CLOSED[len(gaps)], gaps) for gaps in lines if len(gaps) in _CLOSED]
    for gaps, others in combinations([gaps for gaps in lines if len(gaps) in _OPEN], 2):
        if len(gaps) == len(others) == len(gaps & others) + 1:
            made.append((_OPEN[len(gaps)], gaps & others))

    patterns = 0
    for pattern, cells in made:
        cell_set = sum([1 << cell for cell in cells])
        for lesser in PATTERNS[pattern:]:
            patterns |= cell_set << lesser * size
    heat = 0
    for gaps in lines:
        heat += _HEAT.get(len(gaps), 1) * sum([1 << cell * HEAT_BITS for cell in gaps])
    return Prospects(patterns, heat)
