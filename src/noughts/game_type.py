"""Which game is played. The layers above handle one of these without looking inside."""

import re
from typing import NamedTuple, Self

from noughts.errors import RulesError
from noughts.position import Position, kind_of
from noughts.rules import STANDARD, Mark, Rules
from noughts.text import quoted
from noughts.variants import NORMAL, variant_named


class GameType(NamedTuple):
    """A board, and the rules that are played on it."""

    rules: Rules = STANDARD
    variant: str = NORMAL

    @classmethod
    def of(cls, position: Position) -> Self:
        """Return the game that a position is from."""
        return cls(position.rules, position.variant)

    @classmethod
    def read(cls, code: str) -> Self:
        """Read a `code` back."""
        if found := re.fullmatch(r"(\d\d?)x(\d\d?)-(\d\d?)", code):
            return cls(Rules(*map(int, found.groups())))
        if variant := variant_named(code):
            return cls.of(kind_of(variant)())
        raise RulesError(f"{quoted(code)} is neither a board, such as 15x15-5, nor a variant.")

    def start(self, first: Mark = Mark.X) -> Position:
        """Return the empty board."""
        return kind_of(self.variant)(self.rules, first)

    @property
    def is_normal(self) -> bool:
        """Whether it is the usual game, on a board of any size."""
        return self.variant == NORMAL

    @property
    def code(self) -> str:
        """Its name in an address or in the store: 15x15-5, or the variant's."""
        return "{}x{}-{}".format(*self.rules) if self.is_normal else self.variant

    @property
    def title(self) -> str:
        """Its name for people: 15x15, 5 in a row."""
        return kind_of(self.variant)._title or str(self.rules)

    @property
    def short_title(self) -> str:
        """The same without the line, if that is the usual one for the size."""
        width, height, _ = self.rules
        return f"{width}x{height}" if self == GameType(Rules(width, height)) else self.title

    @property
    def goal(self) -> str:
        """How to win, in a sentence or two."""
        usual = f"{self.rules.line} in a row wins: across, down or diagonally."
        return kind_of(self.variant)._goal or usual
