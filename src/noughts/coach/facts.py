"""What a move does, in the form in which each game tells the coach."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from noughts.position import Position
from noughts.rules.game_type import GameType


class Fact(NamedTuple):
    """One thing that a move does. Every game has the kind `missed win` if it can have one.

    `lines` are the stretches of the board that it concerns, and `cells` the squares on which their
    owner would go on. `place` names the part of the board that it is about.
    """

    kind: str
    lines: tuple[tuple[str, ...], ...] = ()
    cells: tuple[str, ...] = ()
    place: str = ""


class Role(Enum):
    """How a kind of fact bears on a move."""

    MISSES = auto()  # a chance of the mover's
    IGNORES = auto()  # a danger
    COSTS = auto()
    STOPS = auto()  # a plan of the other side's
    MAKES = auto()
    PREPARES = auto()  # it is told only if there is nothing else to tell


class Wording(NamedTuple):
    """The words for one kind of fact. `does` follows "it". The rest are sentences for a child.

    They are for a move that was `played`, one that is `advised`, one that the other side has been
    `allowed`, and a `clue` to one in a puzzle.
    """

    role: Role
    does: str
    played: str = ""
    advised: str = ""
    allowed: str = ""
    clue: str = ""


class Coach(NamedTuple):
    """One game's part of the coach.

    `losing` is why any lost game is lost, if that is always so. `now_lost` tells a child that a
    move has lost, when it does nothing that can be pointed at.
    """

    facts_of: Callable[[Position, str], tuple[Fact, ...]]
    wordings: Mapping[str, Wording]
    losing: str = ""
    now_lost: str = "Now {rival} has a sure way to win."


# The kinds that most games share.
WIN = Wording(
    Role.MAKES,
    "wins, on {lines}",
    played="{mover} wins!",
    advised="Play here to win!",
    allowed="Now {mover} can win at once.",
    clue="You can win at once.",
)
MISSED_WIN = Wording(
    Role.MISSES, "misses a win in one, on {squares}", "{mover} could have won here."
)
BLOCK = Wording(
    Role.STOPS,
    "blocks {rival}'s threat on {lines}",
    played="Good block!",
    advised="{rival} has two in a row. Block it here.",
    clue="Look at what the other side threatens.",
)


def facts_of(position: Position, move: str, *roles: Role) -> list[tuple[Fact, Wording]]:
    """Return a legal move's facts with their words: all, or those that have one of some `roles`."""
    coach = GameType.of(position).coach
    facts = [(fact, coach.wordings[fact.kind]) for fact in coach.facts_of(position, move)]
    return [(fact, wording) for fact, wording in facts if not roles or wording.role in roles]
