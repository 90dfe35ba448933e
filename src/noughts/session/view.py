"""All that a screen shows, as plain data."""

from typing import NamedTuple

from noughts.coach import values, words
from noughts.coach.notes import Highlight, Note
from noughts.coach.steps import Step
from noughts.engine.analysis import Move, Value
from noughts.engine.solver import is_small
from noughts.position import Position
from noughts.rules import Mark
from noughts.session.commands import Action, Coin
from noughts.settings import Settings, Starter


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


class Scene(NamedTuple):
    """What the board shows. `flags` pairs the cell of each mistake so far with its sign."""

    position: Position
    last: str | None = None
    playable: bool = False
    highlights: tuple[Highlight, ...] = ()
    rings: tuple[str, ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    badges: tuple[Badge, ...] = ()
    flags: tuple[tuple[str, str], ...] = ()
    ticks: tuple[str, ...] = ()  # recommended squares where a ring would seem to mean a ghost


class Side(NamedTuple):
    """One line of the scoreboard. `title` is 'You' where that is meant, and else the name."""

    mark: Mark
    name: str
    title: str
    wins: int
    to_move: bool
    present: bool = True


class Entry(NamedTuple):
    """One move of a list: the game's, or a forcing line's."""

    number: int
    mark: Mark
    place: str
    flag: str = ""


class ReviewView(NamedTuple):
    """The move on the board, and the steps of the review, which are empty until it is ready."""

    number: int
    steps: tuple[Step, ...]
    moments: tuple[int, ...]


class View(NamedTuple):
    """`headline` says whose turn it is or how it ended, and `title` what the coach's note is about.

    `actions` are those on offer now, the likeliest first. `line` is the note's forcing line, of
    which the scene shows some or all. `stalled` means that the computer could not move.
    """

    revision: int
    scene: Scene
    settings: Settings
    headline: str
    actions: tuple[Action, ...]
    title: str = ""
    note: Note = Note()
    line: tuple[Entry, ...] = ()
    moves: tuple[Entry, ...] = ()
    sides: tuple[Side, ...] = ()
    ties: int = 0
    starter: Starter = "x"
    toss: Coin | None = None
    review: ReviewView | None = None
    record: tuple[Mark, tuple[str, ...]] | None = None  # the starter and moves, once it is over
    solved: tuple[int, int] | None = None  # puzzles, out of so many
    showing_values: bool = False
    over: bool = False
    thinking: bool = False
    stalled: bool = False
    warnings: tuple[str, ...] = ()

    @property
    def default_action(self) -> Action | None:
        """What Enter does, when no move is asked for and there is a plain next step."""
        wanted = (Action.ACCEPT, Action.ASK_AGAIN, Action.TRY_AGAIN)
        first = self.actions[0] if self.actions else None
        return first if first in wanted or (self.over and not self.review) else None

    @property
    def first(self) -> Mark:
        """The side that starts this game."""
        return self.moves[0].mark if self.moves else self.scene.position.turn

    @property
    def prompt(self) -> str:
        """What the coach's place says while there is no note."""
        if self.thinking and (self.review or self.over or not is_small(self.settings.rules)):
            return "Thinking..."
        if self.review:
            return "Nothing to remark on here."
        if any(badge.value == "unknown" for badge in self.scene.badges):
            return "The numbered squares are my choices, in order. That is opinion, not proof."
        if self.scene.badges and not is_small(self.settings.rules):
            return "W wins, D draws and L loses, in so many moves. These are proven."
        if self.solved:
            return "Solved: {} of {}.".format(*self.solved)
        if self.over:
            return "Review the game to go through it move by move."
        if self.toss and len(self.moves) < 2:
            return f"The coin shows {self.toss}, so {self.first.upper()} starts."
        rule = f"{self.settings.rules.line} in a row wins: across, down or diagonally."
        return (
            f"{rule} Ask for a hint whenever you like." if Action.VALUES in self.actions else rule
        )


def annotated(scene: Scene, note: Note, shown: int | None) -> Scene:
    """Draw a note on a scene, with `shown` moves of its line.

    A line from an earlier position, such as a missed win, needs that position under it. So it is
    drawn only on request, and any other line is drawn whole until then.
    """
    if note.highlights or note.rings:
        scene = scene._replace(highlights=note.highlights, rings=note.rings)
    if note.line is None:
        return scene
    start, moves = note.line
    if shown is None:
        shown = len(moves) if start == scene.position else 0
    if shown and start != scene.position:
        scene = Scene(start)
    marks = start.turn, start.turn.other
    ghosts = (Ghost(cell, marks[at % 2], at + 1) for at, cell in enumerate(moves[:shown]))
    ticks = tuple(cell for cell in scene.rings if scene.flags and cell in moves[:shown])
    return scene._replace(
        ghosts=tuple(ghosts),
        rings=tuple(cell for cell in scene.rings if cell not in ticks),
        ticks=ticks,
        badges=() if shown else scene.badges,
    )


def entries(start: Position, moves: tuple[str, ...]) -> tuple[Entry, ...]:
    """List moves that are made by turns from a position."""
    marks, places = (start.turn, start.turn.other), words.places(start, moves)
    return tuple([Entry(at + 1, marks[at % 2], place) for at, place in enumerate(places)])


def badges(moves: tuple[Move, ...]) -> tuple[Badge, ...]:
    """Label moves with their values. Those that are not proven are numbered in order of opinion."""
    return tuple(
        Badge(move.cell, move.value, f"{rank}?", f"choice {rank}")
        if move.value == "unknown"
        else Badge(move.cell, move.value, values.badge(move), values.worth(move))
        for rank, move in enumerate(moves, start=1)
    )
