"""What searches remember, in tables that cannot outgrow a fixed size."""

from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from noughts.rules import Rules

GENERATION = 200_000
EVERYWHERE = -1  # the set of all cells, on any board

Entry = TypeVar("Entry")


class Outcome(NamedTuple):
    """The answer to: can the attacker force a win from here?

    `cell` is the move that gets the side to move its way, if one does.
    `zone` holds the empty cells that the answer depends on. If the attacker wins, it still wins
    with one more defending mark outside the zone. If it does not, it would not even with every
    cell outside the zone.
    """

    won: bool
    cell: int | None = None
    zone: int = EVERYWHERE


class Table(Generic[Entry]):
    """A mapping that forgets what has gone unused for a whole generation of entries."""

    def __init__(self) -> None:
        """Start empty."""
        self._young: dict[int, Entry] = {}
        self._old: dict[int, Entry] = {}

    def get(self, key: int) -> Entry | None:
        """Return an entry if it is still there."""
        entry = self._young.get(key)
        if entry is None and (entry := self._old.get(key)) is not None:
            self.put(key, entry)
        return entry

    def put(self, key: int, entry: Entry) -> None:
        """Store an entry."""
        if len(self._young) >= GENERATION:
            self._old, self._young = self._young, {}
        self._young[key] = entry


class Memory(NamedTuple):
    """The tables for one set of rules."""

    proofs: Table[Outcome]
    failed_hunts: Table[float]  # the greatest effort that found no win
    no_sequence: Table[bool]  # boards with no winning run of threats


@lru_cache(maxsize=1)
def memory_for(rules: Rules) -> Memory:
    """Return the tables for the rules in use, so that each move builds on the search before."""
    return Memory(Table(), Table(), Table())
