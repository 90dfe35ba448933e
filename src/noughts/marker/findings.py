"""What a check finds, as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from typing import Literal, NamedTuple

from noughts.marker.evidence import Evidence, Shares
from noughts.marker.figures import Mistake, blocks_made, mistakes_in, wins_taken
from noughts.marker.verdict import Verdict, verdict_on
from noughts.rules import Mark

PASSES = "unbeatable", "perfect"
SECONDS_IN_ALL, USUAL_SEED = 300.0, 1
TestedAs = Literal["function", "dialogue", ""]


class LosingGame(NamedTuple):
    """A game from the empty board, X starting, that the player loses as `bot`."""

    bot: Mark
    moves: tuple[str, ...]


class Clue(NamedTuple):
    """A `fact` about a player's answers, and its usual cause."""

    fact: str
    guess: str = ""


class Asking(NamedTuple):
    """How a bot is questioned: how often, with what opening `answers`, and whom to tell of each.

    A file has so many `seconds` of its own time in all.
    """

    repeat: int | None = None
    answers: Sequence[str] = ()
    on_question: Callable[[], None] = lambda: None
    seed: int = USUAL_SEED
    seconds: float = SECONDS_IN_ALL

    @property
    def past_the_limit(self) -> str:
        return f"It was too slow to play all of its games within the limit of {self.seconds:g} s."


class Remedy(Enum):
    """What would let an untested program be tested. Each screen says it in its own way."""

    GIVE_ANSWERS = auto()
    ADD_CHOOSE = auto()


@dataclass(frozen=True)
class Report:
    """What was found in the `positions` that were answered. The fullest boards come first."""

    verdict: Verdict
    positions: int = 0
    blunders: tuple[Mistake, ...] = ()
    slow_wins: tuple[Mistake, ...] = ()
    losing_game: LosingGame | None = None
    faults: tuple[str, ...] = ()
    clues: tuple[Clue, ...] = ()  # the most telling first
    remarks: tuple[str, ...] = ()  # what the reader must know, though it is no fault
    function: str = ""  # which of a file's functions gave the moves
    missing: tuple[str, ...] = ()  # the course's functions that a file in its layout lacks
    tested_as: TestedAs = ""
    wins_taken: int | None = None
    blocks_made: int | None = None
    point: str = ""  # of a console program, what its row says
    account: str = ""  # and what its report says
    remedy: Remedy | None = None

    @property
    def passed(self) -> bool:
        return self.verdict in PASSES and not self.faults

    def __repr__(self) -> str:
        counts = f"blunders: {len(self.blunders)}, slow wins: {len(self.slow_wins)}"
        return f"<Report: {self.verdict}, {counts}, faults: {list(self.faults)}>"

    def __str__(self) -> str:
        return str(import_module("noughts.marker.report").full_report(self))


def broken(fault: str, tested_as: TestedAs = "") -> Report:
    return Report("broken", faults=(fault,), tested_as=tested_as)


def untested(why: str, seen: str = "", remedy: Remedy | None = None) -> Report:
    """Report on a program that may be right, but that Noughts has no way to play."""
    return Report("untested", point=why, account=seen, remedy=remedy)


def judged(evidence: Evidence, survey: Shares | None = None) -> Report:
    """Start a report with all that follows from the evidence."""
    shares, loss = survey or evidence.shares, evidence.loss
    chance = "It uses chance, and each way that it can fall was tried."
    if evidence.is_sampled:
        chance = "It uses chance, which was sampled afresh in each game."
    return Report(
        verdict := verdict_on(evidence, survey),
        len(shares),
        *mistakes_in(shares),
        losing_game=LosingGame(loss.sides.computer, loss.moves) if loss else None,
        remarks=(chance,) if evidence.uses_chance and verdict in PASSES else (),
        wins_taken=wins_taken(shares),
        blocks_made=blocks_made(shares),
    )
