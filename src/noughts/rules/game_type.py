"""A game as one object: what it is called, how it starts, and what Noughts can do with it.

Each game is a folder of `games/`, which is imported when it is first played.
"""

import re
from abc import ABC, abstractmethod
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from noughts.common.errors import RulesError
from noughts.common.text import quoted
from noughts.position import Position, kind_of
from noughts.rules import STANDARD, Mark, Rules
from noughts.rules.game_names import NORMAL, variant_named

if TYPE_CHECKING:
    from noughts.coach.facts import Coach
    from noughts.engine.solver import Solver
    from noughts.rules.tutorial import TutorialStep


_TYPES: dict[str, type["GameType"]] = {}  # by variant


class GameType(ABC):
    """One game, on one size of board. There is just one object for each, so `==` is identity."""

    variant: ClassVar[str]  # its folder, and its name in JSON and in the store
    has_records: ClassVar[bool] = False  # .psq and SGF can hold it
    can_be_set_up: ClassVar[bool] = False  # the marks and the turn are all there is to a position
    bot_functions: ClassVar[tuple[str, ...]] = ("choose",)  # that a Python bot may play it with
    tutorial: ClassVar[tuple["TutorialStep", ...]] = ()

    def __init_subclass__(cls) -> None:
        _TYPES.setdefault(cls.variant, cls)

    def __init__(self, rules: Rules) -> None:
        """Make a game's one object. Callers get it from `of`, `sized` or `read`."""
        self.rules = rules

    @staticmethod
    def of(position: Position) -> "GameType":
        return _game(position.variant, position.rules)

    @staticmethod
    def sized(rules: Rules = STANDARD) -> "GameType":
        """Return the normal game, on a board of some size."""
        return _game(NORMAL, rules)

    @staticmethod
    def read(code: str) -> "GameType":
        if found := re.fullmatch(r"(\d\d?)x(\d\d?)-(\d\d?)", code):
            return GameType.sized(Rules(*map(int, found.groups())))
        if variant := variant_named(code):
            return GameType.of(kind_of(variant)())
        raise RulesError(f"{quoted(code)} is neither a board, such as 15x15-5, nor a variant.")

    @staticmethod
    def stored(variant: str, rules: Rules) -> "GameType":
        """Return the game with this `variant` and, if it comes in several sizes, these rules."""
        return GameType.sized(rules) if variant == NORMAL else GameType.read(variant)

    @property
    @abstractmethod
    def name(self) -> str:
        """What players call it."""

    @property
    @abstractmethod
    def goal(self) -> str:
        """How to win, in a sentence or two."""

    @property
    @abstractmethod
    def is_solved(self) -> bool:
        """Whether every position's value is found at once, whatever the time allowed."""

    @property
    @abstractmethod
    def solver(self) -> "type[Solver]":
        """The class that searches its positions."""

    @property
    @abstractmethod
    def coach(self) -> "Coach":
        """What its moves do, and the words for that."""

    @property
    def aim(self) -> str:
        """The goal in one short sentence, for a screen that has the tutorial for the rest."""
        return self.goal

    @property
    def code(self) -> str:
        """Its name in an address or in the store, such as 15x15-5."""
        return self.variant

    @property
    def title(self) -> str:
        """Its name, with any size and line length."""
        return self.name

    @property
    def short_title(self) -> str:
        """Its name in a table."""
        return self.name

    @property
    def flags(self) -> str:
        """What chooses it on a command line."""
        return f"--variant {self.variant}"

    @property
    def is_gomoku(self) -> bool:
        """Whether a Gomocup engine can play it."""
        return False

    @property
    def has_a_tree(self) -> bool:
        """Whether its whole tree of games can be drawn."""
        return False

    def start(self, first: Mark = Mark.X) -> Position:
        return kind_of(self.variant)(self.rules, first)

    def key(self, position: Position) -> str:
        """Name a position by all that its value depends on, so that a result can be kept by it."""
        return str(position)

    def __repr__(self) -> str:
        return f"GameType.read({self.code!r})"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """Pickle by name, so that another process finds its own one object."""
        return GameType.read, (self.code,)


@cache
def _game(variant: str, rules: Rules) -> GameType:
    if variant not in _TYPES:
        import_module(f"noughts.games.{variant}")
    return _TYPES[variant](rules)
