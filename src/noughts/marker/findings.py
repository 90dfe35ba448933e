"""What a check finds, as data."""

from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from typing import Literal, NamedTuple

from noughts.engine.analysis import Move
from noughts.position import Position
from noughts.rules import Mark

Verdict = Literal["broken", "beatable", "unbeatable", "perfect"]
TestedAs = Literal["function", "dialogue", ""]


class LosingGame(NamedTuple):
    """A game from the empty board, X starting, that the player loses as `bot`."""

    bot: Mark
    moves: tuple[str, ...]


class Mistake(NamedTuple):
    """A position, the player's worst answer there, and a best move."""

    position: Position
    played: Move
    best: Move

    @property
    def foresight(self) -> int:
        """How many moves ahead, counting this one, a game ends that shows it to be wrong."""
        return min(move.plies for move in (self.played, self.best) if move.plies)


class Clue(NamedTuple):
    """A `fact` about a player's answers, and its usual cause."""

    fact: str
    guess: str = ""


class Tactics(NamedTuple):
    """Whole percentages of a player's chances to win at once, and to block. None if it had none."""

    wins_taken: int | None = None
    blocks_made: int | None = None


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
    asked: int = 1  # how often, in each position
    function: str = ""  # which of a file's functions gave the moves
    missing: tuple[str, ...] = ()  # the course's functions that a file in its layout lacks
    tested_as: TestedAs = ""
    tactics: Tactics = Tactics()  # noqa: RUF009 (a tuple)
    point: str = ""  # of a console program, what its row says
    account: str = ""  # and what its report says
    is_untested: bool = False
    remedy: Remedy | None = None

    def __repr__(self) -> str:
        counts = f"blunders: {len(self.blunders)}, slow wins: {len(self.slow_wins)}"
        return f"<Report: {self.verdict}, {counts}, faults: {list(self.faults)}>"

    def __str__(self) -> str:
        return str(import_module("noughts.marker.report").full_report(self))


def broken(fault: str, tested_as: TestedAs = "") -> Report:
    return Report("broken", faults=(fault,), tested_as=tested_as)


def not_tested(why: str, seen: str = "", remedy: Remedy | None = None) -> Report:
    """Report on a program that may be right, but that Noughts has no way to play."""
    return Report(
        "broken", faults=(f"Not tested: {why}",), account=seen, is_untested=True, remedy=remedy
    )
