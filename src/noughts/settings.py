"""Who plays whom, and on what board."""

from typing import Literal, NamedTuple

from noughts.rules import STANDARD, Mark, Rules

LEVELS = ("random", "easy", "medium", "expert")
BOTS = "FILE.py, run:COMMAND or gomocup:COMMAND"  # as help and errors spell them
HUMAN = "human"  # a second person at the same screen
LINK = "link"  # a second person at another screen, who came by an invitation

Starter = Literal["me", "opponent", "coin", "x", "o"]


class Settings(NamedTuple):
    """The first person's `name` and `mark`, and the `opponent`: a level, a bot, HUMAN or LINK."""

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

    @property
    def for_the_guest(self) -> "Settings":
        """The same game, told from the second person's side."""
        return self._replace(name=self.opponent_name, mark=self.mark.other, opponent_name=self.name)

    @property
    def computer(self) -> Mark | None:
        """The side that a level or a bot plays."""
        return None if self.opponent in (HUMAN, LINK) else self.mark.other


class Choices(NamedTuple):
    """What a person has chosen, by flags, answers or menus. None leaves a setting as it is."""

    rules: Rules | None = None
    name: str | None = None
    mark: Mark | None = None
    opponent: str | None = None
    friend: str | None = None
    seconds: float | None = None
    starter: Starter | None = None
