"""What a person sets for the games to come: the board, who plays, and who starts."""

from typing import Literal, NamedTuple, Self

from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Level, Opponent, OutsideBot
from noughts.rules.record import Seats

Starter = Literal["me", "opponent", "coin", "x", "o"]
NAMELESS, NAMELESS_FRIEND = "Player", "Friend"


def is_nameless(name: str) -> bool:
    """Tell whether a name only stands in until a person gives their own."""
    return name in (NAMELESS, NAMELESS_FRIEND)


class Limits(NamedTuple):
    """The seconds of `thinking` for the expert and the coach, and an outside bot's `deadline`."""

    thinking: float | None = None
    deadline: float | None = None

    @classmethod
    def of(cls, seconds: float | None, opponent: Opponent) -> Self:
        """Give `--time` its meaning, which depends on the opponent."""
        return cls(deadline=seconds) if isinstance(opponent, OutsideBot) else cls(thinking=seconds)

    def seconds_for(self, opponent: Opponent) -> float | None:
        return self.deadline if isinstance(opponent, OutsideBot) else self.thinking

    def or_else(self, other: "Limits") -> "Limits":
        """Fill in what is not set."""
        return Limits(self.thinking or other.thinking, self.deadline or other.deadline)


class Settings(NamedTuple):
    """The settings from which each new game is made."""

    board: GameType = GameType.sized()
    seats: Seats = Seats(NAMELESS, Mark.X, Level.RANDOM, Level.RANDOM)
    starter: Starter = "x"
    limits: Limits = Limits()

    @property
    def first(self) -> Mark | None:
        """The side that starts; None if a coin decides."""
        mark = self.seats.mark
        return {"me": mark, "opponent": mark.other, "x": Mark.X, "o": Mark.O}.get(self.starter)


class Choices(NamedTuple):
    """What a person has chosen, by flags, answers or menus. None leaves a setting as it is."""

    board: GameType | None = None
    name: str | None = None
    mark: Mark | None = None
    opponent: Opponent | None = None
    friend: str | None = None
    seconds: float | None = None
    starter: Starter | None = None
