"""Tic-tac-toe on any board. The names in `__all__` are the library; the modules are private."""

from noughts.engine.analysis import analyse, solve
from noughts.errors import (
    IllegalMoveError,
    NoughtsError,
    PositionError,
    RulesError,
    UnreadableMoveError,
)
from noughts.game import Game
from noughts.players import easy, expert, medium, random
from noughts.position import Position
from noughts.referee.check import check
from noughts.rules import Mark, Rules

__version__ = "1.0.0"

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
