"""What is known of one position. No proof is ever removed, so every screen can share it."""

from collections.abc import Sequence
from typing import NamedTuple

from noughts.engine.analysis import OPPOSITE, Analysis, Move, Value, preference
from noughts.rules.record import Record

Line = tuple[str, ...]  # both sides' moves


class Finding(NamedTuple):
    """Everything that any search has found out about a position, for the side to move.

    What is proven: the `value`, the `best` moves that keep it, the `line` that plays a win out, and
    the moves that are `refuted`, each followed by as much as is known of how it loses. `best` and
    `line` have been looked for once it is `explained`. `effort` is the seconds spent on the value.

    What is only believed: an `opinion` from -1 to 1, and `advice` that has withstood `tested`
    seconds of looking for its refutation. `tries` counts the earlier advice that did not.
    """

    value: Value = "unknown"
    best: tuple[str, ...] = ()
    line: Line = ()
    explained: bool = False
    refuted: tuple[Line, ...] = ()
    effort: float = 0.0
    opinion: float | None = None
    advice: str | None = None
    tested: float = 0.0
    tries: int = 0

    @staticmethod
    def of(analysis: Analysis) -> "Finding":
        """Keep what an analysis of every move has proven."""
        value, _, moves = analysis
        best = tuple(move.cell for move in moves if move.value == value != "unknown")
        refuted = tuple((move.cell,) for move in moves if move.value == "loss")
        return Finding(value or "unknown", best, refuted=refuted)

    @property
    def is_proven(self) -> bool:
        return self.value != "unknown"

    @property
    def to_play(self) -> tuple[str, ...]:
        """The moves to recommend. They are not known to lose, unless every move does."""
        return self.best or ((self.advice,) if self.advice else ())

    @property
    def losing_moves(self) -> list[str]:
        return [line[0] for line in self.refuted]

    def refutation(self, move: str) -> Line | None:
        """Return the moves that beat a move: empty if unknown, and None unless it is refuted."""
        if_not_listed = () if self.value == "loss" else None
        return next((line[1:] for line in self.refuted if line[0] == move), if_not_listed)

    def ranked(self, moves: Sequence[Move]) -> list[Move]:
        """Fill in the values that one search left unknown, and put the best moves first."""

        def filled(move: Move) -> Move:
            if move.value != "unknown":
                return move
            if self.refutation(move.cell) is not None:
                return move._replace(value="loss")
            return move._replace(value=self.value) if move.cell in self.best else move

        def merit(move: Move) -> tuple[int, float, bool]:
            return *preference(move), move.cell == self.advice

        return sorted(map(filled, moves), key=merit, reverse=True)

    def merged(self, other: "Finding") -> "Finding":
        """Add what another search has found. Advice gives way to a refutation, and to a proof."""
        if other in (self, NOTHING) or self == NOTHING:
            return other if self == NOTHING else self
        surer = max(
            self,
            other,
            key=lambda finding: (
                finding.is_proven,
                finding.explained,
                bool(finding.line),
                bool(finding.best),
            ),
        )
        lines = sorted({*self.refuted, *other.refuted}, key=lambda line: (len(line), line))
        refuted = {line[0]: line for line in lines}  # the longest for each move
        is_open = not surer.best and surer.value != "loss"
        unrefuted = [
            finding
            for finding in (self, other)
            if is_open and finding.advice and finding.advice not in refuted
        ]
        adviser = max(unrefuted, key=lambda finding: finding.tested, default=NOTHING)
        return surer._replace(
            refuted=tuple(sorted(refuted.values())),
            effort=max(self.effort, other.effort),
            opinion=other.opinion if self.opinion is None else self.opinion,
            advice=adviser.advice,
            tested=adviser.tested,
            tries=max(self.tries, other.tries),
        )

    def after(self, move: str) -> "Finding":
        """Return what this proves of the position that a move leads to."""
        if (line := self.refutation(move)) is not None:
            return Finding("win", line[:1], line)
        if move not in self.best:
            return NOTHING
        rest = self.line[1:] if self.line[:1] == (move,) else ()
        return Finding(OPPOSITE[self.value], rest[:1], refuted=(rest,) if rest else ())

    def before(self, move: str) -> "Finding":
        """Return what this proves of the position from which a move has led here."""
        if self.value == "win":
            return Finding(refuted=((move, *self.line),))
        return Finding("win", (move,)) if self.value == "loss" else NOTHING


NOTHING = Finding()


def inferred(record: Record, findings: Sequence[Finding]) -> list[Finding]:
    """Fill in what follows from the proofs along a game, so that no two of its moves disagree."""
    found, end = list(findings), record.position
    if end.status != "playing":
        result: Value = "win" if end.winner == end.turn else "loss" if end.winner else "draw"
        found[-1] = Finding(result, explained=True)
    for at in reversed(range(len(found))):
        if at < len(record.moves):
            found[at] = found[at].merged(found[at + 1].before(record.moves[at]))
        here = found[at]
        if (
            here.refuted
            and not here.is_proven
            and len(here.refuted) == len(record.positions[at].moves)
        ):
            found[at] = here.merged(Finding("loss"))
    for at, move in enumerate(record.moves):
        if record.positions[at + 1].status == "playing":
            found[at + 1] = found[at + 1].merged(found[at].after(move))
    return found
