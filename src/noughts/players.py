"""The four levels. A player is a function from an unfinished position to a move."""

from collections.abc import Callable
from functools import partial
from random import Random

from noughts.engine.board import Board
from noughts.engine.choice import THINKING_SECONDS, best_moves
from noughts.errors import IllegalMoveError
from noughts.position import Position

Player = Callable[[Position], str | int]

_UNSEEDED = Random()


def random(position: Position, *, rng: Random = _UNSEEDED) -> str:
    """Play any empty square."""
    return rng.choice(_unfinished(position).moves)


def easy(position: Position, *, rng: Random = _UNSEEDED) -> str:
    """Take a win, but see only two threats in three."""
    board = Board.of(_unfinished(position))
    urgent = board.wins() or (board.blocks() if rng.random() < 2 / 3 else 0)
    return _one_of_the_best(board, urgent, 9, rng)


def medium(position: Position, *, rng: Random = _UNSEEDED) -> str:
    """Take a win and block a threat, but look no further."""
    board = Board.of(_unfinished(position))
    return _one_of_the_best(board, board.wins() or board.blocks(), 3, rng)


def expert(
    position: Position, *, rng: Random = _UNSEEDED, seconds: float = THINKING_SECONDS
) -> str:
    """Play perfectly on up to 12 squares, and elsewhere the best move found in `seconds`."""
    return rng.choice(best_moves(_unfinished(position), seconds)).cell


LEVELS = ("random", "easy", "medium", "expert")


def level_player(level: str, rng: Random, seconds: float | None) -> Player:
    """Return the level of that name, with its source of chance and its time to think."""
    if level == "expert":
        return partial(expert, rng=rng, seconds=seconds or THINKING_SECONDS)
    return partial({"random": random, "easy": easy, "medium": medium}[level], rng=rng)


def _one_of_the_best(board: Board, urgent: int, choices: int, rng: Random) -> str:
    """Pick an urgent cell if there is one, else one of the few that lie on the best lines."""
    return board.layout.grid.names[rng.choice(board.ranked(urgent or board.empty)[:choices])]


def _unfinished(position: Position) -> Position:
    """Refuse a position that has no move to choose."""
    if position.status != "playing":
        raise IllegalMoveError(f"The game is over in {position}.")
    return position
