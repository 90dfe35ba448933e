"""Who plays whom, and on what board."""

from typing import NamedTuple

from noughts.rules import STANDARD, Mark, Rules

HUMAN = "human"


class Settings(NamedTuple):
    """The first person's `name` and `mark`, and the `opponent`: a player, or `HUMAN`."""

    rules: Rules = STANDARD
    name: str = "Player"
    mark: Mark = Mark.X
    opponent: str = "random"
    opponent_name: str = "random"
    seconds: float | None = None  # a move; None for the opponent's default

    @property
    def names(self) -> dict[Mark, str]:
        """Each side's name."""
        return {self.mark: self.name, self.mark.other: self.opponent_name}

    @property
    def sides(self) -> str:
        """Who plays which mark, as in 'Sam (X) against expert (O)'."""
        return f"{self.names[Mark.X]} (X) against {self.names[Mark.O]} (O)"


class Wishes(NamedTuple):
    """What the command line asked for. None leaves it to a question or a default."""

    rules: Rules = STANDARD
    name: str | None = None
    mark: Mark | None = None
    opponent: str | None = None
    friend: str | None = None
    seconds: float | None = None
    first: str | None = None  # coin, me, opponent or ask
    call: str | None = None
    games: int | None = None
