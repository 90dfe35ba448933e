"""Tic-tac-toe on any board. The names in `__all__` are the library; the modules are private."""

from importlib import import_module
from typing import TYPE_CHECKING

from noughts.common.errors import (
    IllegalMoveError,
    NoughtsError,
    PositionError,
    RulesError,
    UnreadableMoveError,
)
from noughts.position import Position
from noughts.rules import Mark, Rules

__version__ = "1.1.0"

__all__ = [
    "Game",
    "IllegalMoveError",
    "Mark",
    "NoughtsError",
    "Position",
    "PositionError",
    "Rules",
    "RulesError",
    "UnreadableMoveError",
    "analyse",
    "check",
    "easy",
    "expert",
    "medium",
    "random",
    "solve",
]

if TYPE_CHECKING:
    from noughts.engine.api import analyse, solve
    from noughts.engine.levels import easy, expert, medium, random
    from noughts.marker.check import check
    from noughts.rules.rounds import Game
else:
    # Starting is most of a 3x3 command's time, so these are imported when they are first used.
    _HOMES = {
        **dict.fromkeys(("analyse", "solve"), "engine.api"),
        **dict.fromkeys(("random", "easy", "medium", "expert"), "engine.levels"),
        "Game": "rules.rounds",
        "check": "marker.check",
    }

    def __getattr__(name: str) -> object:
        """Import one of the library's names."""
        if name not in _HOMES:
            raise AttributeError(f"module 'noughts' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"noughts.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        """List the library, for completion."""
        return [*__all__, "__version__"]
