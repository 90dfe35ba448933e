"""Cells as numbers, and sets of cells as the bits of a number.

Cells are counted in reading order from 0, so on 3x3 the set 0b000010001 is {a1, b2}.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NewType

from noughts.rules import MAX_SIDE

Cell = NewType("Cell", int)

if TYPE_CHECKING:

    class CellSet(int):
        """A type of its own for the checker. At run time it is `int`, which costs nothing."""

        def __and__(self, other: int) -> "CellSet": ...
        def __or__(self, other: int) -> "CellSet": ...
        def __xor__(self, other: int) -> "CellSet": ...
        def __invert__(self) -> "CellSet": ...

else:
    CellSet = int

NOWHERE = CellSet(0)
EVERYWHERE = ~NOWHERE  # on a board of any size
ONLY = [CellSet(1 << cell) for cell in range(MAX_SIDE**2)]  # the set of just that cell


def set_of(cells: Iterable[Cell]) -> CellSet:
    return CellSet(sum([ONLY[cell] for cell in cells]))


def union(sets: Iterable[CellSet]) -> CellSet:
    cells = NOWHERE
    for each in sets:
        cells |= each
    return cells


def members(cells: CellSet) -> list[Cell]:
    """List a set's cells in reading order."""
    found = []
    while cells:
        last = cells.bit_length() - 1
        found.append(last)
        cells ^= ONLY[last]
    return found[::-1]  # type: ignore[return-value]  # a call of Cell() would double the time


def first_of(cells: CellSet) -> Cell:
    lowest_bit = cells & -cells
    return Cell(lowest_bit.bit_length() - 1)


def several(cells: CellSet) -> bool:
    """Tell whether a set has two cells or more."""
    return cells.bit_count() > 1
