"""All that can be asked of a session."""

from enum import StrEnum, auto
from typing import Literal, NamedTuple

from noughts.coach.puzzles import Puzzle
from noughts.record import Record
from noughts.rules import Mark
from noughts.session.review import Review
from noughts.settings import Choices, Starter
from noughts.store.store import HeldGame

Coin = Literal["heads", "tails"]


class Action(StrEnum):
    """The commands that need nothing more said. Each has a button."""

    NEW_GAME = auto()
    UNDO = auto()
    HINT = auto()
    VALUES = auto()
    REVIEW = auto()
    RETRY = auto()
    RESUME = auto()
    ASK_AGAIN = auto()
    END_REVIEW = auto()
    # On the analysis board
    ANALYSE = auto()
    PLAY_FROM_HERE = auto()
    PRACTISE = auto()
    FLIP = auto()
    DELETE_BRANCH = auto()
    SET_UP = auto()
    OTHER_SIDE = auto()
    CLEAR = auto()
    DONE = auto()
    CANCEL = auto()
    # Between two screens
    TAKE_BACK = auto()
    REMATCH = auto()
    ACCEPT = auto()
    DECLINE = auto()
    WITHDRAW = auto()
    RESIGN = auto()
    # In puzzles
    NEXT_PUZZLE = auto()
    TRY_AGAIN = auto()
    SHOW_ANSWER = auto()

    @property
    def caption(self) -> str:
        """The text of its button, which is only ever shown."""
        return _CAPTIONS.get(self) or self.replace("_", " ").capitalize()


_CAPTIONS = {
    Action.END_REVIEW: "Back to the game",
    Action.OTHER_SIDE: "Swap turn",
    Action.ANALYSE: "Analysis board",
}


class Play(NamedTuple):
    """Move. A screen that may be out of date says what position it has `seen`."""

    move: str
    seen: str | None = None


class NewGame(NamedTuple):
    """Start the next game in a particular way. For a toss, `call` is the first person's call."""

    starter: Starter
    call: Coin = "heads"


class Change(NamedTuple):
    """Change the settings. A new name keeps the game, and a new starter keeps the tally."""

    choices: Choices


class Open(NamedTuple):
    """Resume the saved game with this id or, if it cannot go on, look at it."""

    id: int


class ShowMove(NamedTuple):
    """Review the move with this number."""

    number: int


class ShowBranch(NamedTuple):
    """Go to one of the analysis board's lines, of which 0 is the game."""

    line: int


class Load(NamedTuple):
    """Put what was pasted, or what a file holds, on the analysis board."""

    data: bytes


class ShowLine(NamedTuple):
    """Show just so many moves of the forcing line that the coach is drawing."""

    moves: int


class Join(NamedTuple):
    """Take the empty seat."""

    name: str


# The rest are what those above come to, when one activity hands over to another.


class Look(NamedTuple):
    """Review a game, from move `number` or else the first that mattered. `own` sides may retry."""

    record: Record
    review: Review | None = None
    own: tuple[Mark, ...] = ()
    number: int | None = None


class Resume(NamedTuple):
    """Make an unfinished game the one that is on."""

    game: HeldGame


class Retry(NamedTuple):
    """Start a practice game after these moves, between the same two sides."""

    record: Record


class PlayOn(NamedTuple):
    """Start a practice game after these moves, with the person to move."""

    record: Record


class Practise(NamedTuple):
    """Set these puzzles next."""

    puzzles: tuple[Puzzle, ...]


ForTheBoard = Play | ShowMove | ShowBranch | ShowLine | Load
Handover = Retry | PlayOn | Practise
Command = Action | ForTheBoard | NewGame | Change | Open | Join | Look | Resume | Handover
