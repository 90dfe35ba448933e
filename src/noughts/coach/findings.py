"""What is known of one position. It only ever grows, so it can be kept, and shared by all games."""

from collections.abc import Sequence
from typing import NamedTuple

from noughts.engine.analysis import OPPOSITE, Value
from noughts.record import Record


class Finding(NamedTuple):
    """`value` is proven for the side to move, or `unknown` after `effort` seconds of search.

    `best` are moves that keep a proven value, or else the coach's choice. `line` plays a win out.
    Those two have been looked for once it is `explained`. `opinion` runs from -1 to 1.
    """

    value: Value = "unknown"
    best: tuple[str, ...] = ()
    line: tuple[str, ...] = ()
    explained: bool = False
    opinion: float | None = None
    effort: float = 0.0

    @property
    def is_proven(self) -> bool:
        """Whether the value is known."""
        return self.value != "unknown"

    def merged(self, other: "Finding") -> "Finding":
        """Add what another look found. Nothing that has been said changes, unless for a proof."""
        if other in (self, _NOTHING):
            return self
        surer = max(self, other, key=lambda it: (it.is_proven, it.explained, bool(it.best)))
        opinion = other.opinion if self.opinion is None else self.opinion
        return surer._replace(opinion=opinion, effort=max(self.effort, other.effort))


_NOTHING = Finding()


def inferred(record: Record, findings: Sequence[Finding]) -> list[Finding]:
    """Fill in what follows from the proofs along a game, so that no two of its moves disagree."""
    found, end = list(findings), record.position
    if end.status != "playing":
        result: Value = "win" if end.winner == end.turn else "loss" if end.winner else "draw"
        found[-1] = Finding(result, explained=True)
    for at, move in reversed(list(enumerate(record.moves))):
        if found[at + 1].value == "loss":
            found[at] = found[at].merged(Finding("win", (move,)))
    for at, move in enumerate(record.moves):
        here = found[at]
        if here.value == "loss" or (here.is_proven and move in here.best):
            found[at + 1] = found[at + 1].merged(Finding(OPPOSITE[here.value]))
    return found
