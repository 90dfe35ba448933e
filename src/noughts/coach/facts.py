"""What a move does, in the form in which each game tells the coach."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from noughts.position import Position
from noughts.rules.game_type import GameType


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


class Kind(Enum):
    """A kind of fact, whose value is its `Wording`. Each game lists its own in a subclass."""

    value: Wording


class Shared(Kind):
    """The kinds that most games have, and that the coach itself looks for."""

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
    IGNORED_THREAT = Wording(
        Role.IGNORES, "ignores {rival}'s threat on {lines}", "{rival} had two in a row."
    )


class Fact(NamedTuple):
    """One thing that a move does.

    `lines` are the stretches of the board that it concerns, and `cells` the squares on which their
    owner would go on. `place` names the part of the board that it is about.
    """

    kind: Kind
    lines: tuple[tuple[str, ...], ...] = ()
    cells: tuple[str, ...] = ()
    place: str = ""


class Coach(NamedTuple):
    """One game's part of the coach. It has `reworded` the kinds whose own words do not fit it.

    `losing` is why any lost game is lost, if that is always so. `now_lost` tells a child that a
    move has lost, when it does nothing that can be pointed at. `plain_clue` is for a puzzle
    whose answer does nothing of the kind.
    """

    facts_of: Callable[[Position, str], tuple[Fact, ...]]
    reworded: Mapping[Kind, Wording] = {}
    losing: str = ""
    now_lost: str = "Now {rival} has a sure way to win."
    plain_clue: str = "The move is a quiet one: it makes no threat yet."


def facts_of(position: Position, move: str, *roles: Role) -> list[tuple[Fact, Wording]]:
    """Return a legal move's facts with their words: all, or those that have one of some `roles`."""
    coach = GameType.of(position).coach
    facts = [
        (fact, coach.reworded.get(fact.kind, fact.kind.value))
        for fact in coach.facts_of(position, move)
    ]
    return [(fact, wording) for fact, wording in facts if not roles or wording.role in roles]
