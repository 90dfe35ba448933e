"""Pairings: proof, without search, that the attacker can never complete a line.

If there are disjoint pairs of empty cells such that every open line of the attacker holds a whole
pair, the defender answers each cell with its partner and so gets a mark on every line.

Lines that overlap along a row, column or diagonal can share a pair, so they are grouped into runs.
Giving each run two cells of its own is then a bipartite matching.
"""

from noughts.rules.cells import NOWHERE, CellSet, several
from noughts.rules.grid import Grid


class _Run:
    """Neighbouring lines, each given as its empty cells, that are to share one pair."""

    __slots__ = ("lines", "shared")

    def __init__(self, lines: list[CellSet]) -> None:
        """The lines are in order along a track, so what the outer two share, all do."""
        self.lines = lines
        self.shared = lines[0] & lines[-1]


def find_pairing(grid: Grid, attacker: CellSet, defender: CellSet) -> CellSet | None:
    """Return the cells of a pairing, or None if none was found."""
    empty = grid.all_cells ^ attacker ^ defender
    groups: list[list[CellSet]] = []
    shared = usable = NOWHERE
    for line in [line & empty for line in grid.lines if not line & defender]:
        usable |= line
        shared &= line
        if shared.bit_count() > 1:  # only lines on one track can meet in two cells
            groups[-1].append(line)
        else:
            groups.append([line])
            shared = line
    if 2 * len(groups) > usable.bit_count():  # how most attempts end, so it is tested early
        return None
    return _Matching([_Run(lines) for lines in groups], usable).complete()


class _Matching:
    """Cells handed out to runs, two each."""

    def __init__(self, runs: list[_Run], usable: CellSet) -> None:
        self._runs = runs
        self._usable = self._free = usable
        self._owners: dict[CellSet, _Run] = {}  # by the set that holds just that cell
        self._visited = NOWHERE

    def complete(self) -> CellSet | None:
        """Serve every run, the least flexible first, and return the cells used."""
        runs = sorted(self._runs, key=lambda run: -run.shared.bit_count())
        waiting = [run for run in runs for _ in range(2)]
        while waiting:
            if 2 * len(self._runs) > self._usable.bit_count():
                return None
            self._visited = NOWHERE
            if self._serve(waiting[-1]):
                waiting.pop()
            elif unserved := self._split(crowded=self._visited):
                waiting += unserved
            else:
                return None
        return self._usable ^ self._free

    def _serve(self, run: _Run) -> bool:
        """Give a run one more cell, moving other runs aside if need be (an augmenting path)."""
        if free := run.shared & self._free:
            cell = free & -free  # the first of them
            self._free ^= cell
            self._owners[cell] = run
            return True
        taken = run.shared & ~self._visited
        self._visited |= taken
        while taken:
            cell = taken & -taken
            taken ^= cell
            if self._serve(self._owners[cell]):
                self._owners[cell] = run
                return True
        return False

    def _split(self, crowded: CellSet) -> list[_Run]:
        """Cut one run in two, so that it needs fewer of the `crowded` cells.

        Shorter runs share more cells, so they can reach outside the crowd. Returns a run for each
        cell that is now owed, or nothing if no cut helps.
        """
        best, most_free = None, -1
        for run in self._runs:
            if run.shared & ~crowded:
                continue
            lines = run.lines
            for cut in range(1, len(lines)):
                left = lines[0] & lines[cut - 1] & ~crowded
                right = lines[cut] & lines[-1] & ~crowded
                free = ((left | right) & self._free).bit_count()
                if left and right and (several(left) or several(right)) and free > most_free:
                    best, most_free = (run, cut), free
        if best is None:
            return []
        run, cut = best
        tail = _Run(run.lines[cut:])
        self._runs.append(tail)
        del run.lines[cut:]
        run.shared = run.lines[0] & run.lines[-1]
        given_back = [cell for cell, owner in self._owners.items() if owner is run]
        for cell in given_back:
            del self._owners[cell]
            self._free |= cell
        return [tail, tail] + [run] * len(given_back)
