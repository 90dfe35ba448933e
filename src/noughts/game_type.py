"""Which game is played. The layers above handle one of these without looking inside."""

import re
from typing import NamedTuple, Self

from noughts.errors import RulesError
from noughts.position import Position
from noughts.rules import STANDARD, Mark, Rules
from noughts.text import quoted


class GameType(NamedTuple):
    """A board, and the rules that are played on it."""

    rules: Rules = STANDARD

    @classmethod
    def of(cls, position: Position) -> Self:
        """Return the game that a position is from."""
        return cls(position.rules)

    @classmethod
    def read(cls, code: str) -> Self:
        """Read a `code` back."""
        if found := re.fullmatch(r"(\d\d?)x(\d\d?)-(\d\d?)", code):
            return cls(Rules(*map(int, found.groups())))
        raise RulesError(f"{quoted(code)} is not a board, such as 15x15-5.")

    def start(self, first: Mark = Mark.X) -> Position:
        """Return the empty board."""
        return Position(self.rules, first)

    @property
    def code(self) -> str:
        """Its name in an address or in the store: 15x15-5."""
        return "{}x{}-{}".format(*self.rules)

    @property
    def title(self) -> str:
        """Its name for people: 15x15, 5 in a row."""
        return str(self.rules)

    @property
    def short_title(self) -> str:
        """The same without the line, if that is the usual one for the size."""
        width, height, _ = self.rules
        return f"{width}x{height}" if self.rules == Rules(width, height) else self.title

    @property
    def goal(self) -> str:
        """How to win, in a sentence."""
        return f"{self.rules.line} in a row wins: across, down or diagonally."
