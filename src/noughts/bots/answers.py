"""Reading the move that a player has given."""

from noughts.common.errors import BotMoveError, IllegalMoveError, UnreadableMoveError
from noughts.common.text import quoted
from noughts.position import Position, grid_of


def legal_move(position: Position, answer: str | int, *, printed: bool = False) -> str:
    """Return the cell that a bot has returned or `printed`, or raise BotMoveError."""
    grid = grid_of(position)
    try:
        cell = grid.name(answer)
    except UnreadableMoveError:
        advice = "write a cell such as b2, and anything else to standard error"
        problem = f"is unreadable: {advice if printed else 'return a cell such as b2'}"
    except IllegalMoveError:
        problem = f"is off the board, which runs from a1 to {grid.names[-1]} and counts from 1"
    else:
        if cell in position.moves:
            return cell
        problem = "is a square that is taken" if position[cell] else "cannot be played just now"
    raise BotMoveError(f"Its answer {quoted(str(answer))} {problem}.")
