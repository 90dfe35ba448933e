"""A reviewed move, and which of a game's moves mattered."""

from collections.abc import Sequence
from typing import NamedTuple

from noughts.coach.facts import Fact
from noughts.engine.analysis import Value
from noughts.position import Position
from noughts.rules import Mark

MOMENTS = 3


class Step(NamedTuple):
    """One move. `before` and `after` are proven values for the side that made it, or `unknown`.

    `lead` is who is ahead after it, from 1 (X wins) to -1 (O wins).
    Where it went wrong, `better` holds moves to play instead, `missed` the win that it let go, from
    the position before, and `line` how the other side takes advantage, from the position after.
    """

    number: int
    position: Position
    cell: str
    before: Value
    after: Value
    lead: float
    facts: tuple[Fact, ...]
    better: tuple[str, ...] = ()
    missed: tuple[str, ...] = ()
    line: tuple[str, ...] = ()

    @property
    def reached(self) -> Position:
        """The position after the move."""
        return self.position.play(self.cell)

    @property
    def mistake(self) -> bool:
        """Whether it lowered the value, let a proven win go, or walked into a proven loss."""
        return self.before != self.after and (self.before == "win" or self.after == "loss")

    @property
    def proven(self) -> bool:
        """Whether both values are known."""
        return "unknown" not in (self.before, self.after)

    @property
    def overlooked(self) -> Fact | None:
        """A win in one, or a threat that could be blocked, whatever passing it over cost."""
        for fact in self.facts:
            if fact.kind == "missed win" or (
                fact.kind == "ignored threat" and len(fact.cells) == 1
            ):
                return fact
        return None


def losing_step(steps: Sequence[Step], loser: Mark) -> Step | None:
    """Return the last move that took the loser into a lost position; None if it began in one."""
    own = (step for step in reversed(steps) if step.position.turn == loser)
    return next((step for step in own if step.mistake and step.after == "loss"), None)


def key_moments(steps: Sequence[Step]) -> list[Step]:
    """Return the few moves that decided the game, in the order in which they were made."""
    winner = steps[-1].reached.winner if steps else None
    decisive = winner and losing_step(steps, winner.other)

    def weight(step: Step) -> tuple[bool, ...]:
        """Rank the losing move first, then plain oversights, then what is proven."""
        return step is decisive, step.mistake, bool(step.overlooked), step.proven

    flawed = [step for step in reversed(steps) if step.mistake or step.overlooked]
    weightiest = sorted(flawed, key=weight, reverse=True)[:MOMENTS]
    return sorted(weightiest, key=lambda step: step.number)
