"""What a solver remembers, in tables that cannot outgrow a fixed size."""

from typing import Generic, NamedTuple, TypeVar

from noughts.rules.cells import EVERYWHERE, Cell, CellSet

Entry = TypeVar("Entry")


class Outcome(NamedTuple):
    """The answer to: can the attacker force a win from here?

    `cell` is the move that gets the side to move its way, if one does.
    `zone` holds the empty cells that the answer depends on. If the attacker wins, it still wins
    with one more defending mark outside the zone. If it does not, it would not even with every
    cell outside the zone.
    """

    won: bool
    cell: Cell | None = None
    zone: CellSet = EVERYWHERE


# The moves that the threat search tries on one board, by rank, and the work each seems to need.
# The cycle collector skips a dict of numbers, while a sweep of as many lists makes a move late.
Costs = dict[Cell, float]


class Table(Generic[Entry]):
    """A mapping that forgets what has gone unused for a whole generation of entries."""

    def __init__(self, generation: int) -> None:
        """The table holds at most twice `generation` entries."""
        self._generation = generation
        self._young: dict[int, Entry] = {}
        self._old: dict[int, Entry] = {}

    def __len__(self) -> int:
        """Count the entries, some of which may be in both generations."""
        return len(self._young) + len(self._old)

    def get(self, key: int) -> Entry | None:
        entry = self._young.get(key)
        if entry is None and (entry := self._old.get(key)) is not None:
            self.put(key, entry)
        return entry

    def put(self, key: int, entry: Entry) -> None:
        if len(self._young) >= self._generation:
            self._old, self._young = self._young, {}
        self._young[key] = entry


class Tables:
    """All that one solver knows. Keys include the rules, so every board shares the one bound.

    Each entry is true by itself, so threads may share the tables, and forgetting only costs time.
    """

    def __init__(self, generation: int = 20_000) -> None:
        """Larger entries get less room. Twice as much would speed up only the longest proofs."""
        self.attacks: Table[Outcome] = Table(generation)  # with the attacker to move
        self.defences: Table[Outcome] = Table(generation)  # with the defender to move
        self.held_zones: Table[tuple[CellSet, ...]] = Table(generation // 2)  # by their holder
        self.no_sequence: Table[bool] = Table(generation // 2)
        self.attack_costs: Table[Costs] = Table(generation // 4)
        self.defence_costs: Table[Costs] = Table(generation // 16)
        self.winning_moves: Table[Cell] = Table(generation // 5)  # by the attacker's marks alone
