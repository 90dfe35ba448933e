"""All that can be asked of a session."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

from noughts.play.formats.study import Study
from noughts.play.settings import Choices, Starter
from noughts.play.store.game_rows import SavedGame
from noughts.play.store.store import HeldGame
from noughts.play.store.studies import SavedStudy
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.record import Record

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
    OTHER_BOARD = auto()
    BRING_BACK = auto()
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
    # Learning a variant
    HOW_TO_PLAY = auto()
    NEXT = auto()
    SKIP = auto()
    START_PLAYING = auto()

    @property
    def caption(self) -> str:
        """The text of its button, which is only ever shown."""
        return _CAPTIONS.get(self) or self.replace("_", " ").capitalize()


_CAPTIONS = {
    Action.END_REVIEW: "Back to the game",
    Action.RETRY: "Try again",
    Action.BRING_BACK: "Earlier study",
    Action.OTHER_SIDE: "Swap turn",
    Action.ANALYSE: "Analysis board",
}


@dataclass(frozen=True)
class Play:
    """Move. A screen that may be out of date says what position it has `seen`."""

    move: str
    seen: str | None = None


@dataclass(frozen=True)
class NewGame:
    """Start the next game in a particular way. For a toss, `call` is the first person's call."""

    starter: Starter
    call: Coin = "heads"


@dataclass(frozen=True)
class Change:
    """Change the settings. A new name keeps the game that is on."""

    choices: Choices


@dataclass(frozen=True)
class Open:
    """Resume the saved game with this id or, if it cannot go on, look at it."""

    id: int


@dataclass(frozen=True)
class ShowMove:
    number: int


@dataclass(frozen=True)
class ShowBranch:
    """Go to one of the analysis board's lines, of which 0 is the game."""

    line: int


@dataclass(frozen=True)
class Load:
    """Put what was pasted, or what a file holds, on the analysis board."""

    data: bytes


@dataclass(frozen=True)
class ShowStudy:
    """Put something that has already been read on the analysis board."""

    study: Study


@dataclass(frozen=True)
class OpenStudy:
    """Open the analysis board: as it was left, at the saved study of this `name`, or `fresh`."""

    name: str | None = None
    fresh: SavedStudy | None = None


@dataclass(frozen=True)
class Rematch:
    """Ask a friend for another game, of this kind."""

    board: GameType


@dataclass(frozen=True)
class ShowLine:
    moves: int


@dataclass(frozen=True)
class Join:
    name: str


# The rest are what those above come to, when one activity hands over to another.


@dataclass(frozen=True)
class Look:
    """Review a record, which may be of a saved `game`. The person's `own` sides may try again.

    It opens at move `number`, or else at the one that mattered.
    """

    record: Record
    game: SavedGame | None = None
    own: tuple[Mark, ...] = ()
    number: int | None = None


@dataclass(frozen=True)
class Learn:
    """Go through a game's tutorial."""

    game: GameType


@dataclass(frozen=True)
class Resume:
    game: HeldGame


@dataclass(frozen=True)
class Retry:
    """Start a practice game after these moves, between the same two sides."""

    record: Record


@dataclass(frozen=True)
class PlayOn:
    """Start a practice game after these moves, in which the person has this `mark`."""

    record: Record
    mark: Mark


@dataclass(frozen=True)
class Practise:
    """Set the mistakes that these `marks` made in a game as the next puzzles."""

    record: Record
    game: SavedGame | None
    marks: tuple[Mark, ...]


ForTheBoard = Play | ShowMove | ShowBranch | ShowLine | Load | ShowStudy
Handover = Retry | PlayOn | Practise | OpenStudy | Look | Learn
Command = Action | ForTheBoard | NewGame | Change | Open | Join | Rematch | Resume | Handover
