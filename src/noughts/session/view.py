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


class Placed(NamedTuple):
    """A mark that has been set up by hand."""

    cell: str
    mark: Mark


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
    placed: tuple[Placed, ...] = ()  # on an empty position, while it is being set up
    flipped: bool = False  # row 1 is at the bottom

    @property
    def line_shown(self) -> int:
        """How many moves of a forcing line are drawn. The first of them may have gone again."""
        return self.ghosts[-1].number if self.ghosts else 0

    def mark_on(self, cell: str) -> Mark | None:
        """Return the mark that is drawn on a cell."""
        if any(ghost.cell == cell for ghost in self.ghosts):
            return None
        return next((it.mark for it in self.placed if it.cell == cell), self.position[cell])


class Remark(NamedTuple):
    """What the coach says. `prompt` stands in while there is no `text`.

    `win` spells out a forcing line of `line_length` moves, by which `winner` wins. The `footnote`
    is a key to what is drawn, or a tally.
    """

    title: str
    text: str
    prompt: str
    certainty: Certainty
    win: str
    winner: Mark | None
    line_length: int
    footnote: str

    @property
    def spoken(self) -> str:
        """All of it, for a reader who sees no drawing."""
        label = self.certainty and f"[{self.certainty}]"
        return " ".join(filter(None, (label, self.text, self.win)))


class Side(NamedTuple):
    """One line of the scoreboard. `title` is 'You' where that is meant, and else the name.

    `present` is known only of a friend at another screen.
    """

    mark: Mark
    name: str
    title: str
    wins: int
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
    ladder_step: str = ""  # the headline says it too
    kind: Literal["game"] = "game"


class ReviewPart(NamedTuple):
    """A game that is looked at, at move `number` of the line `branch`, of which 0 is the game.

    `progress` runs up to 1 while the coach looks deeper.
    """

    moves: tuple[ListedMove, ...]
    number: int
    leads: tuple[float, ...]
    moments: tuple[int, ...]
    progress: float | None
    branches: tuple[str, ...]
    branch: int
    showing_values: bool
    kind: Literal["review"] = "review"


class SetupPart(NamedTuple):
    """Marks that are being set up."""

    kind: Literal["setup"] = "setup"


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

    part: GamePart | ReviewPart | SetupPart | PuzzlePart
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
        over = isinstance(self.part, GamePart | PuzzlePart) and self.part.over
        urgent = first in (Action.ACCEPT, Action.ASK_AGAIN, Action.TRY_AGAIN, Action.DONE)
        return first if over or urgent else None
