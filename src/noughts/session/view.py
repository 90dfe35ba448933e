"""All that a screen shows, as plain data. The page is sent these, field for field."""

from typing import Literal, NamedTuple

from noughts.coach.notes import Certainty, Highlight
from noughts.engine.analysis import Value
from noughts.position import Position
from noughts.rules import Mark
from noughts.session.commands import Action


class Ghost(NamedTuple):
    """A move that has not been made, and its number in a forcing line."""

    cell: str
    mark: Mark
    number: int


class Badge(NamedTuple):
    """A move's value, in `short` for a small square and in `text` for a large one or to be read."""

    cell: str
    value: Value
    short: str
    text: str


class Flag(NamedTuple):
    """The sign on the cell of a mistake."""

    cell: str
    sign: str


class Scene(NamedTuple):
    """What the board shows."""

    position: Position
    last: str | None = None
    playable: bool = False
    highlights: tuple[Highlight, ...] = ()
    rings: tuple[str, ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    badges: tuple[Badge, ...] = ()
    flags: tuple[Flag, ...] = ()
    ticks: tuple[str, ...] = ()  # recommended squares where a ring would seem to mean a ghost


class Remark(NamedTuple):
    """What the coach says. `prompt` stands in while there is no `text`.

    `win` spells out a forcing line of `line_length` moves, of which the scene shows some or all.
    """

    title: str
    text: str
    prompt: str
    certainty: Certainty
    win: str
    line_length: int

    @property
    def spoken(self) -> str:
        """All of it, for a reader who sees no drawing."""
        label = self.certainty and f"[{self.certainty}]"
        return " ".join(filter(None, (label, self.text, self.win)))


class Side(NamedTuple):
    """One line of the scoreboard. `title` is 'You' where that is meant, and else the name.

    `present` is known only of a friend at another screen, and `wins` only in a series.
    """

    mark: Mark
    name: str
    title: str
    wins: int | None
    to_move: bool
    present: bool | None = None


class ListedMove(NamedTuple):
    """One move of the game's list."""

    number: int
    mark: Mark
    place: str
    flag: str


class GamePart(NamedTuple):
    """A game that is being played, or has just ended."""

    sides: tuple[Side, ...]
    ties: int
    moves: tuple[ListedMove, ...]
    over: bool
    showing_values: bool = False
    kind: Literal["game"] = "game"


class ReviewPart(NamedTuple):
    """A game that is being looked at, at move `number`. `leads` is empty until it is judged."""

    sides: tuple[Side, ...]
    moves: tuple[ListedMove, ...]
    number: int
    leads: tuple[float, ...]
    moments: tuple[int, ...]
    kind: Literal["review"] = "review"


class PuzzlePart(NamedTuple):
    """A run of puzzles, of which `solved` out of `posed` have been."""

    solved: int
    posed: int
    over: bool
    kind: Literal["puzzle"] = "puzzle"


class View(NamedTuple):
    """`headline` says whose turn it is or how it ended, and `failure` why the screen must wait.

    `actions` are those on offer now, the likeliest first.
    """

    part: GamePart | ReviewPart | PuzzlePart
    scene: Scene
    headline: str
    remark: Remark
    actions: tuple[Action, ...]
    failure: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def default_action(self) -> Action | None:
        """What Enter does, when no move is asked for and there is a plain next step."""
        first = self.actions[0] if self.actions else None
        over = not isinstance(self.part, ReviewPart) and self.part.over
        urgent = first in (Action.ACCEPT, Action.ASK_AGAIN, Action.TRY_AGAIN)
        return first if over or urgent else None
