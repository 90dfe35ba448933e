"""Whatever can choose a move: the four levels, and outside bots with their processes."""

from noughts.players.levels import easy, expert, medium, random

__all__ = ["easy", "expert", "medium", "random"]
