"""A reviewed move, and which of a game's moves mattered. All of it is derived from findings."""

from collections.abc import Sequence
from typing import NamedTuple

from noughts.coach.facts import Fact, Role, Shared, facts_of
from noughts.coach.findings import Finding
from noughts.engine.analysis import OPPOSITE, Value
from noughts.position import Position, grid_of
from noughts.rules import Mark
from noughts.rules.record import Record

MOMENTS = 3
OPINION_REACH = 0.85  # how near the edge of the graph an opinion may go; a proof goes all the way
NOTICEABLE_DROP = 0.15  # in opinion; less is within the noise of so short a look


class Step(NamedTuple):
    """One move. `before` and `after` are proven values for the side that made it, or `unknown`.

    `lead` is who is ahead after it, from 1 (X wins) to -1 (O wins). A `slide` is one of the largest
    drops in opinion, in a game that no one move is proven to have lost.
    Where it went wrong, `better` holds moves to play instead, `missed` the win that it let go, from
    the position before, and `line` how the other side takes advantage, from the position after.
    `reply` is the move that came next. An `only_move` is proven to be the one that did not lose.
    """

    number: int
    position: Position
    cell: str
    before: Value
    after: Value
    lead: float
    slide: bool = False
    better: tuple[str, ...] = ()
    missed: tuple[str, ...] = ()
    line: tuple[str, ...] = ()
    reply: str | None = None
    only_move: bool = False

    @property
    def reached(self) -> Position:
        return self.position.play(self.cell)

    @property
    def facts(self) -> list[Fact]:
        """What the move does, and what it overlooks."""
        return [fact for fact, _ in facts_of(self.position, self.cell)]

    @property
    def mistake(self) -> bool:
        """Whether it lowered the value, let a proven win go, or walked into a proven loss."""
        return self.before != self.after and (self.before == "win" or self.after == "loss")

    @property
    def proven(self) -> bool:
        return "unknown" not in (self.before, self.after)

    @property
    def overlooked(self) -> Fact | None:
        """A win in one, or a threat that could be blocked, whatever passing it over cost."""
        for fact in self.facts if self.before == "win" or self.after == "loss" else ():
            could_be_blocked = fact.kind is Shared.IGNORED_THREAT and len(fact.cells) == 1
            if fact.kind is Shared.MISSED_WIN or could_be_blocked:
                return fact
        return None


def bare_steps(record: Record, found: Sequence[Finding]) -> list[Step]:
    """Judge each move by the findings on either side of it, and say no more."""
    steps = []
    for at, cell in enumerate(record.moves):
        before, after = found[at].value, OPPOSITE[found[at + 1].value]
        lead = _lead(record.positions[at + 1], found[at + 1])
        steps.append(Step(at + 1, record.positions[at], cell, before, after, lead))
    for number in _slides(record, found, steps):
        steps[number - 1] = steps[number - 1]._replace(slide=True)
    return steps


def steps_of(record: Record, found: Sequence[Finding]) -> list[Step]:
    """Judge each move, and say what was better and what follows. It is never the move played."""
    steps = bare_steps(record, found)
    for at, step in enumerate(steps):
        own, reply = found[at], found[at + 1]
        if step.mistake or step.slide:
            answer = reply.best[:1] if step.after == "draw" else ()
            moves = own.best if own.is_proven else own.to_play
            steps[at] = step._replace(
                better=tuple(sorted(set(moves) - {step.cell}, key=grid_of(step.position).read)),
                missed=own.line,
                line=reply.line or answer,
                reply=record.moves[at + 1] if at + 1 < len(steps) else None,
            )
        elif step.before == "win" and step.overlooked:
            steps[at] = step._replace(better=step.overlooked.cells)
        elif own.refuted and step.after in ("draw", "unknown"):
            steps[at] = step._replace(only_move=len(own.refuted) + 1 == len(step.position.moves))
    return steps


def losing_step(steps: Sequence[Step], loser: Mark | None) -> Step | None:
    """Return the move from which on the loser is proven lost; None if there is none.

    More proofs can only make it an earlier one. Until its `before` is known, they still may.
    """
    own = (step for step in reversed(steps) if step.position.turn == loser)
    last_chance = next((step for step in own if step.before != "loss"), None)
    return last_chance if last_chance and last_chance.after == "loss" else None


def plainest_step(steps: Sequence[Step], loser: Mark | None) -> Step | None:
    """Return the loser's last move that left a threat open, or else simply their last."""
    own = [step for step in reversed(steps) if step.position.turn == loser]
    careless = (step for step in own if facts_of(step.position, step.cell, Role.IGNORES))
    return next(careless, own[0] if own else None)


def key_moments(steps: Sequence[Step], loser: Mark | None) -> list[Step]:
    """Return the few moves that decided the game, the weightiest first."""
    decisive = losing_step(steps, loser)

    def weight(step: Step) -> tuple[bool, ...]:
        """Rank the losing move first, then what is proven, and the loser's moves before others."""
        is_sure, is_the_losers = step.mistake and step.proven, step.position.turn == loser
        return step == decisive, is_sure, step.mistake or step.slide, is_the_losers

    flawed = [step for step in reversed(steps) if step.mistake or step.slide or step.overlooked]
    return sorted(flawed, key=weight, reverse=True)[:MOMENTS]


def _lead(position: Position, finding: Finding) -> float:
    """Say how far X is ahead."""
    opinion = OPINION_REACH * (finding.opinion or 0.0)
    lead = {"win": 1.0, "loss": -1.0, "draw": 0.0}.get(finding.value, opinion)
    return lead if position.turn == Mark.X else -lead


def _slides(record: Record, found: Sequence[Finding], steps: Sequence[Step]) -> list[int]:
    """Return the numbers of the loser's moves that cost the most in opinion."""
    decisive, drops = losing_step(steps, record.loser), {}
    if decisive and decisive.proven:
        return []
    for step, own, reply in zip(steps, found, found[1:], strict=False):
        is_open = step.position.turn == record.loser and step.before == step.after == "unknown"
        if is_open and own.opinion is not None and reply.opinion is not None:
            drops[step.number] = own.opinion + reply.opinion  # the reply's is the other side's
    largest = sorted(drops, key=drops.__getitem__, reverse=True)[: MOMENTS - 1]
    return [number for number in largest if drops[number] >= NOTICEABLE_DROP]
