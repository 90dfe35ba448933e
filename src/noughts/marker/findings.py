"""What a check finds, as data."""

from typing import Literal, NamedTuple, Self

from noughts.engine.analysis import Move
from noughts.position import Position
from noughts.rules import Mark

Verdict = Literal["broken", "beatable", "unbeatable", "perfect"]
TestedAs = Literal["function", "dialogue", ""]

NOT_TESTED = "Not tested"
ADD_CHOOSE = "It could be checked through a choose(board, moves), as in examples/starter.py."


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


class Details(NamedTuple):
    """What else a check has learnt, for its report and its row."""

    clues: tuple[Clue, ...] = ()  # the most telling first
    remarks: tuple[str, ...] = ()  # what the reader must know, though it is no fault
    asked: int = 1  # how often, in each position
    function: str = ""  # which of a file's functions gave the moves
    missing: tuple[str, ...] = ()  # the course's functions that a file in its layout lacks
    tested_as: TestedAs = ""
    tactics: Tactics = Tactics()
    point: str = ""  # of a console program, what its row says
    account: str = ""  # and what its report says


class _Fields(NamedTuple):
    """What was found in the `positions` that were answered. The fullest boards come first."""

    verdict: Verdict
    positions: int
    blunders: tuple[Mistake, ...]
    slow_wins: tuple[Mistake, ...]
    losing_game: LosingGame | None
    faults: tuple[str, ...]


class Findings(_Fields):
    """The six fields that programs unpack, and the `details`."""

    details = Details()

    @classmethod
    def of(cls, fields: _Fields, details: Details) -> Self:
        found = cls(*fields)
        found.details = details
        return found


def broken(fault: str, tested_as: TestedAs = "") -> Findings:
    """Report on a bot that made no move."""
    return Findings.of(Findings("broken", 0, (), (), None, (fault,)), Details(tested_as=tested_as))


def not_tested(why: str, seen: str = "") -> Findings:
    """Report on a program that may be right, but that Noughts has no way to play."""
    return Findings.of(broken(f"{NOT_TESTED}: {why}"), Details(account=seen))
