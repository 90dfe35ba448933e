"""All that a person can ask of a session, and who is asking."""

from enum import StrEnum
from typing import Literal, NamedTuple

from noughts.settings import Choices, Starter
from noughts.store.games import SavedGame

Role = Literal["host", "guest", "watcher"]
Coin = Literal["heads", "tails"]


class Seat(NamedTuple):
    """The host plays the first person's mark, and both marks if two people share a screen.

    Each `screen` steps through a review by itself.
    """

    role: Role = "host"
    screen: int = 0


HOST = Seat()


class Action(StrEnum):
    """The commands that need nothing more said. Each one's value is the text of its button."""

    NEW_GAME = "New game"
    UNDO = "Undo"
    HINT = "Hint"
    VALUES = "Values"
    REVIEW = "Review"
    RETRY = "Retry"
    RESUME = "Resume"
    ASK_AGAIN = "Ask again"
    END_REVIEW = "Back to the game"
    # Between two screens
    TAKE_BACK = "Take back"
    REMATCH = "Rematch"
    ACCEPT = "Accept"
    DECLINE = "Decline"
    RESIGN = "Resign"
    # In puzzles
    NEXT_PUZZLE = "Next puzzle"
    TRY_AGAIN = "Try again"
    SHOW_ANSWER = "Show answer"


class Play(NamedTuple):
    """Move. A screen that may be out of date says what position it has `seen`."""

    move: str
    seen: str | None = None


class NewRound(NamedTuple):
    """Start the next game in a particular way. For a toss, `call` is the first person's call."""

    starter: Starter
    call: Coin = "heads"


class Change(NamedTuple):
    """Change the settings. A new name keeps the game, and a new starter keeps the tally."""

    choices: Choices


class Open(NamedTuple):
    """Resume a saved game or, if it cannot go on, review it."""

    game: SavedGame


class ShowMove(NamedTuple):
    """Review the move with this number."""

    number: int


class ShowLine(NamedTuple):
    """Show just so many moves of the forcing line that the coach is drawing."""

    moves: int


class Join(NamedTuple):
    """Take the empty seat."""

    name: str


Command = Action | Play | NewRound | Change | Open | ShowMove | ShowLine | Join
