"""All that a screen shows, as plain data. The page is sent these, field for field."""

from typing import Literal, NamedTuple

from noughts.coach.notes import Highlight
from noughts.engine.analysis import Value
from noughts.play.session.commands import Action
from noughts.position import Position
from noughts.rules import Mark

_PLAIN_NEXT_STEPS = (
    Action.ACCEPT,
    Action.ASK_AGAIN,
    Action.TRY_AGAIN,
    Action.DONE,
    Action.NEXT,
    Action.START_PLAYING,
)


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
    cell: str
    sign: str


class Placed(NamedTuple):
    """A mark that has been set up by hand."""

    cell: str
    mark: Mark


class Scene(NamedTuple):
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
    rings_replace: bool = False  # they are moves to make in place of the last

    @property
    def line_shown(self) -> int:
        """How many moves of a forcing line are drawn. The first of them may have gone again."""
        return self.ghosts[-1].number if self.ghosts else 0

    def mark_on(self, cell: str) -> Mark | None:
        """Return the mark that is drawn on a cell."""
        if any(ghost.cell == cell for ghost in self.ghosts):
            return None
        return next(
            (placed.mark for placed in self.placed if placed.cell == cell), self.position[cell]
        )


class Remark(NamedTuple):
    """What the coach says: one short `text`, and behind it the `reasons` and any `opinion`.

    `prompt` stands in while there is no text. `win` spells out a forcing line of `line_length`
    moves, by which `winner` wins. `key` explains what is drawn, `caption` is what the game itself
    has to say, and `footnote` is news from the session.
    """

    title: str
    text: str
    prompt: str
    reasons: str
    proven: bool
    opinion: str
    win: str
    winner: Mark | None
    line_length: int
    key: str
    caption: str
    footnote: str = ""

    @property
    def certainty(self) -> Literal["proven", "opinion", ""]:
        """A label that holds for all of it."""
        return (
            ("" if self.opinion else "proven") if self.proven else "opinion" if self.opinion else ""
        )

    @property
    def spoken(self) -> str:
        """All of it, for a reader who sees no drawing."""
        facts = ["[proven]" if self.proven else "", self.reasons, self.win]
        guess = [f"[opinion] {self.opinion}"] if self.opinion else []
        return " ".join(filter(None, facts + guess)) or self.text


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
    is_your_level: bool = False  # and so it changes, unlike a level that was chosen


class ListedMove(NamedTuple):
    number: int
    mark: Mark
    place: str
    flag: str


class GamePart(NamedTuple):
    """A game that is being played, or has just ended.

    `outcome` is for whoever is at this screen: between two there, a win is always `won`.
    """

    sides: tuple[Side, ...]
    ties: int
    moves: tuple[ListedMove, ...]
    over: bool
    outcome: Literal["won", "lost", "tied", ""] = ""
    showing_values: bool = False
    ladder_step: str = ""  # such as "Up to level 4."
    next_level: int | None = None  # if this game has changed it
    is_best_level: bool = False
    is_practice: bool = False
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
    kind: Literal["setup"] = "setup"


class PuzzlePart(NamedTuple):
    """A run of puzzles, of which `solved` out of `posed` have been. The last `is_solved`."""

    solved: int
    posed: int
    over: bool
    is_solved: bool
    kind: Literal["puzzle"] = "puzzle"


class TutorialPart(NamedTuple):
    number: int
    steps: int
    kind: Literal["tutorial"] = "tutorial"


class View(NamedTuple):
    """`headline` says whose turn it is or how it ended, and `failure` why the screen must wait.

    `actions` are those on offer now, the likeliest first.
    """

    part: GamePart | ReviewPart | SetupPart | PuzzlePart | TutorialPart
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
        return first if over or first in _PLAIN_NEXT_STEPS else None
