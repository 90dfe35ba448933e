"""What a check finds, as data."""

from typing import Literal, NamedTuple

from noughts.engine.analysis import Move
from noughts.position import Position
from noughts.rules import Mark

Verdict = Literal["broken", "beatable", "unbeatable", "perfect"]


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


class _Fields(NamedTuple):
    """What was found in the `positions` that were answered. The fullest boards come first."""

    verdict: Verdict
    positions: int
    blunders: tuple[Mistake, ...]
    slow_wins: tuple[Mistake, ...]
    losing_game: LosingGame | None
    faults: tuple[str, ...]


class Findings(_Fields):
    """The fields that programs unpack, and what else is known for the report."""

    clues: tuple[Clue, ...] = ()  # the most telling first
    is_a_file = False
    missing: tuple[str, ...] | None = None  # the course's functions; None if it did not load
    wrong_parameters = False  # its minimax cannot be called with just a board
