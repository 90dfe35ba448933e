"""The four levels. A player is a function from an unfinished position to a move."""

from random import Random

from noughts.cells import NOWHERE, CellSet
from noughts.engine.api import LIBRARY_SOLVER, THINKING_SECONDS
from noughts.engine.board import Board
from noughts.engine.budget import Budget
from noughts.engine.solver import Solver
from noughts.errors import IllegalMoveError
from noughts.position import Position

EASY_SEES = 2 / 3  # of the threats against it
EASY_CHOICES, MEDIUM_CHOICES = 9, 3  # how many of the hottest squares each picks among

_UNSEEDED = Random()


def random(position: Position, *, rng: Random = _UNSEEDED) -> str:
    """Play any empty square."""
    return rng.choice(_unfinished(position).moves)


def easy(position: Position, *, rng: Random = _UNSEEDED) -> str:
    """Take a win, but see only two threats in three."""
    board = Board.of(_unfinished(position))
    urgent = board.wins() or (board.blocks() if rng.random() < EASY_SEES else NOWHERE)
    return _one_of_the_best(board, urgent, EASY_CHOICES, rng)


def medium(position: Position, *, rng: Random = _UNSEEDED) -> str:
    """Take a win and block a threat, but look no further."""
    board = Board.of(_unfinished(position))
    return _one_of_the_best(board, board.wins() or board.blocks(), MEDIUM_CHOICES, rng)


def expert(
    position: Position, *, rng: Random = _UNSEEDED, seconds: float = THINKING_SECONDS
) -> str:
    """Play perfectly on up to 12 squares, and elsewhere the best move found in `seconds`."""
    return level_move("expert", position, rng, LIBRARY_SOLVER, Budget(seconds))


def level_move(level: str, position: Position, rng: Random, solver: Solver, budget: Budget) -> str:
    """Ask the level of that name. Only the expert uses the solver and the budget."""
    if level == "expert":
        from noughts.engine.choice import best_moves  # the other levels start sooner without it

        return rng.choice(best_moves(solver, _unfinished(position), budget)).cell
    return {"random": random, "easy": easy, "medium": medium}[level](position, rng=rng)


def _one_of_the_best(board: Board, urgent: CellSet, choices: int, rng: Random) -> str:
    """Pick an urgent cell if there is one, else one of the few that lie on the best lines."""
    return board.layout.grid.names[rng.choice(board.ranked(urgent or board.empty)[:choices])]


def _unfinished(position: Position) -> Position:
    """Refuse a position that has no move to choose."""
    if position.status != "playing":
        raise IllegalMoveError(f"The game is over in {position}.")
    return position
