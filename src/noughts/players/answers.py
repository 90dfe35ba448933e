"""Reading the move that a player has given."""

from noughts.errors import BotMoveError, IllegalMoveError, UnreadableMoveError
from noughts.position import Position, grid_of
from noughts.text import quoted


def legal_move(position: Position, answer: str | int) -> str:
    """Return the cell that a bot's answer names, or raise BotMoveError."""
    grid = grid_of(position)
    try:
        cell = grid.name(answer)
    except UnreadableMoveError:
        problem = "is unreadable: write a cell such as b2, and anything else to standard error"
    except IllegalMoveError:
        problem = f"is off the board, which runs from a1 to {grid.names[-1]} and counts from 1"
    else:
        if position[cell] is None:
            return cell
        problem = "is a square that is taken"
    raise BotMoveError(f"Its answer {quoted(str(answer))} {problem}.")
