"""What a move does in the normal game, and what it overlooks, read off the board with no search.

As in the engine, a "four" misses one mark, a "three" two and a "two" three, however long a line is.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from noughts.coach.facts import Fact, Kind, Shared
from noughts.engine.board import Board
from noughts.games.normal.kinds import LineFact
from noughts.position import Position, cell_sets, grid_of
from noughts.rules.cells import NOWHERE, ONLY, Cell, CellSet, members, several, union
from noughts.rules.grid import Grid

FORCING = LineFact.THREAT, LineFact.FORK, LineFact.OPEN_FOUR, LineFact.FOUR_AND_THREE
OVERSIGHTS = Shared.MISSED_WIN, Shared.IGNORED_THREAT, LineFact.IGNORED_OPEN_THREE


@lru_cache(maxsize=2048)  # a review asks about the same moves for each view
def facts_of(position: Position, move: str) -> tuple[Fact, ...]:
    """Return the facts of a legal move: oversights, then what it stops, then what it makes."""
    grid = grid_of(position)
    cell = grid.cells[move]
    mine, theirs = cell_sets(position)
    before, after = _Side(grid, mine, theirs), _Side(grid, mine | ONLY[cell], theirs)
    if complete := after.lines_missing(0, grid.lines_through[cell]):
        return (after.fact(Shared.WIN, complete),)

    facts = []
    if chances := before.lines_missing(1, grid.lines):
        facts.append(before.fact(Shared.MISSED_WIN, chances, before.gaps(chances)))
    # What a move builds counts for nothing if the other side can now simply win.
    doomed = _Side(grid, theirs, after.own).lines_missing(1, grid.lines)
    made = [] if doomed else _made(after, cell, already=before.gaps(chances))
    forcing = any(fact.kind in FORCING for fact in made)
    facts += _stopped(position, cell, forcing=forcing or bool(chances)) + made
    return tuple(sorted(facts, key=lambda fact: fact.kind not in OVERSIGHTS))


class _Side(NamedTuple):
    """One side's cells, and those that stand in its way."""

    grid: Grid
    own: CellSet
    other: CellSet

    def lines_missing(self, marks: int, lines: Iterable[CellSet]) -> list[CellSet]:
        """Pick the open lines that lack just so many marks."""
        open_lines = (line for line in lines if not line & self.other)
        return [line for line in open_lines if (line & ~self.own).bit_count() == marks]

    def gaps(self, lines: Iterable[CellSet]) -> CellSet:
        return union(lines) & ~self.own

    def open_shapes(self, missing: int, lines: Iterable[CellSet]) -> list[tuple[CellSet, CellSet]]:
        """Find the pairs of lines on one track that differ in just their last gap."""
        return [
            (one, two)
            for one, two in combinations(self.lines_missing(missing, lines), 2)
            if several(one & two) and (one & two & ~self.own).bit_count() == missing - 1
        ]

    def fact(self, kind: Kind, lines: Iterable[CellSet], cells: CellSet = NOWHERE) -> Fact:
        """Name the cells, joining lines that overlap along a track."""
        return Fact(kind, tuple(map(self.grid.names_in, _joined(lines))), self.grid.names_in(cells))

    def fact_of_shapes(self, kind: Kind, shapes: list[tuple[CellSet, CellSet]]) -> Fact:
        """Describe open shapes by the part that their two lines share."""
        cores = [one & two for one, two in shapes]
        return self.fact(kind, cores, self.gaps(cores))


def _made(mover: _Side, cell: Cell, already: CellSet) -> list[Fact]:
    """Return the strongest thing that a move makes. Threats `already` there are not its doing."""
    through, length = mover.grid.lines_through[cell], mover.grid.rules.line
    fours = [line for line in mover.lines_missing(1, through) if not line & already]
    threats = mover.gaps(fours)
    if several(threats):
        marks = union(fours) & mover.own
        unbroken = len(_joined(fours)) == 1 and marks.bit_count() == length - 1
        return [mover.fact(LineFact.OPEN_FOUR if unbroken else LineFact.FORK, fours, threats)]

    off_the_four = [line for line in through if not any(several(line & four) for four in fours)]
    threes = mover.open_shapes(2, off_the_four) if length >= 4 else []
    if fours and threes:
        cores = [one & two for one, two in threes]
        return [mover.fact(LineFact.FOUR_AND_THREE, fours + cores, threats)]
    if fours:
        return [mover.fact(LineFact.THREAT, fours, threats)]
    if threes:
        fact = mover.fact_of_shapes(LineFact.OPEN_THREE, threes)
        return [fact._replace(kind=LineFact.DOUBLE_THREE) if len(fact.lines) > 1 else fact]
    twos = mover.open_shapes(3, through) if length >= 5 else []
    return [mover.fact_of_shapes(LineFact.OPEN_TWO, twos)._replace(cells=())] if twos else []


def _stopped(position: Position, cell: Cell, *, forcing: bool) -> list[Fact]:
    """Return what a move does, or fails to do, about the other side's most urgent plan."""
    grid, (mine, theirs) = grid_of(position), cell_sets(position)
    before, after = _Side(grid, theirs, mine), _Side(grid, theirs, mine | ONLY[cell])
    if threats := before.lines_missing(1, grid.lines):
        if blocked := [line for line in threats if line & ONLY[cell]]:
            return [before.fact(Shared.BLOCK, blocked)]
        return [before.fact(Shared.IGNORED_THREAT, threats, before.gaps(threats))]

    if grid.rules.line >= 4 and (threes := before.open_shapes(2, grid.lines)):
        left = after.open_shapes(2, grid.lines)
        touched = [(one, two) for one, two in threes if (one | two) & ONLY[cell]]
        blocked_threes = [
            (one, two) for one, two in touched if not any(several(one & rest) for rest, _ in left)
        ]
        if blocked_threes:
            return [
                before.fact_of_shapes(LineFact.BLOCKED_OPEN_THREE, blocked_threes)._replace(
                    cells=()
                )
            ]
        return [] if forcing else [after.fact_of_shapes(LineFact.IGNORED_OPEN_THREE, left)]

    board = Board.of(position)
    forks = board.their_forks()
    if forks and not board.play(cell).forks():
        drawn = cell if forks & ONLY[cell] else min(members(forks))  # several would be a tangle
        crossing = grid.lines_through[drawn]
        return [before.fact(LineFact.STOPPED_FORK, before.lines_missing(2, crossing), forks)]
    return []


def _joined(lines: Iterable[CellSet]) -> list[CellSet]:
    """Merge the stretches that share two cells, and so lie on one track."""
    joined: list[CellSet] = []
    for line in lines:
        touching = [other for other in joined if several(other & line)]
        joined = [other for other in joined if other not in touching] + [union([line, *touching])]
    return joined
