"""The record of a check: a tree of the games that a program has really played.

Playing only adds what it has seen. It judges nothing: `verdict` does that, from this alone.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import NamedTuple
from zlib import crc32

from noughts.common.errors import BotError
from noughts.marker.positions import Solved, every_position
from noughts.rules import Mark

Shares = dict[Solved, dict[str, float]]  # how often the computer played each move in a position


class Typed(NamedTuple):
    """One step of a console program: an answer, or None for its start, and how its chance fell."""

    answer: str | None
    picks: tuple[int | None, ...]
    seed: int
    is_rare: bool = False


class Run(NamedTuple):
    """All the steps of a console program so far."""

    typed: tuple[Typed, ...]

    @classmethod
    def start(cls, seed: int) -> "Run":
        return cls((Typed(None, (), seed),))

    def then(self, answer: str) -> "Run":
        """Type one more answer. Its seed is fresh, so no two games share their numbers."""
        seed = crc32(f"{self.typed[-1][1:3]} {answer}".encode(errors="replace"))
        return Run((*self.typed, Typed(answer, (), seed)))

    @property
    def answers(self) -> list[str]:
        return [step.answer or "" for step in self.typed[1:]]

    @property
    def steps(self) -> list["Run"]:
        """The run at its start, and after each answer."""
        return [Run(self.typed[: count + 1]) for count in range(len(self.typed))]


class Sides(NamedTuple):
    """Any side that the program plays, and its own `marks` for whoever starts and the other."""

    computer: Mark | None
    marks: tuple[str, str] = "X", "O"

    def mark_of(self, side: Mark) -> str:
        return self.marks[side == Mark.O]


@dataclass(eq=False, slots=True)
class Point:
    """A point that a game has come to, by a `move` from the one `before`. X has always started.

    It `is_over` if the program has ended a game that had nothing left in it, and `is_cut` if one of
    the ways on from here could not be followed. Its `run` or what was `printed` tells how it came.
    """

    board: Solved
    sides: Sides
    before: "Point | None" = None
    move: str = ""
    run: Run | None = None
    printed: str = ""
    branches: list[tuple[str, "Point"]] = field(default_factory=list)
    is_cut: bool = False
    is_over: bool = False

    @property
    def moves(self) -> tuple[str, ...]:
        return (*self.before.moves, self.move) if self.before else ()

    @property
    def is_the_computers_turn(self) -> bool:
        return self.board.turn == self.sides.computer


class Event(Enum):
    """Something that should not have happened, the gravest first."""

    CRASH = auto()  # or a hang, or an illegal move
    COMPUTER_OVERWRITES = auto()
    TURN_MISSED = auto()
    TWO_MOVES = auto()
    ENDS_TOO_SOON = auto()
    PLAYS_ON = auto()
    WRONG_WINNER = auto()
    WIN_CALLED_A_TIE = auto()
    TIE_CALLED_A_WIN = auto()
    ASKS_WHEN_FULL = auto()
    PERSON_OVERWRITES = auto()
    TAKEN_STOPS_IT = auto()
    TYPO_STOPS_IT = auto()
    TYPO_IS_MARKED = auto()
    NOT_FOLLOWED = auto()  # this one is our limit, and no fault


class Sighting(NamedTuple):
    """Where something was seen, the `run` that shows it, and any `error` and what was `printed`."""

    point: Point
    run: Run | None = None
    error: BotError | None = None
    printed: str = ""


class Evidence:
    """`played` has the first point that each of the computer's moves led to, in each position."""

    def __init__(self) -> None:
        self.starts: list[Point] = []
        self.played: dict[Solved, dict[str, Point]] = defaultdict(dict)
        self.shares: Shares = defaultdict(dict)
        self.loss: Point | None = None  # a shortest
        self.sightings: dict[Event, Sighting] = {}
        # Whether each search for a console program's event could be followed to its end.
        self.ruled_out: dict[Event, bool] = {}
        self.uses_chance = self.is_sampled = False

    @property
    def is_for_two(self) -> bool:
        return any(start.sides.computer is None for start in self.starts)

    def is_whole(self) -> bool:
        """Tell whether every move that a person could ever make has been followed to an end."""

        @cache
        def is_followed(point: Point) -> bool:
            moves = {move for move, _ in point.branches}
            has_its_moves = moves and (
                point.is_the_computers_turn or moves >= point.board.after.keys()
            )
            if point.is_cut or not (point.is_over or has_its_moves):
                return False
            return all(is_followed(after) for _, after in point.branches)

        return bool(self.starts) and all(map(is_followed, self.starts))

    def start(self, sides: Sides, run: Run | None = None) -> Point:
        """Add a game that must be played out. Until it has been, there can be no pass."""
        self.starts.append(point := Point(every_position()[0], sides, run=run))
        return point

    def reach(self, before: Point, move: str, run: Run | None = None, printed: str = "") -> Point:
        """Add the point that a move has led to."""
        point = Point(before.board.after[move], before.sides, before, move, run, printed)
        computer, winner = point.sides.computer, point.board.position.winner
        is_lost = computer and winner and winner != computer
        if is_lost and (not self.loss or point.board.marks < self.loss.board.marks):
            self.loss = point
        return point

    def link(
        self,
        before: Point,
        move: str,
        point: Point,
        share: float = 1,
        run: Run | None = None,
        printed: str = "",
    ) -> None:
        """Note that a move was made. The point may have been reached first in another order."""
        before.branches.append((move, point))
        if before.is_the_computers_turn:
            shares, played = self.shares[before.board], self.played[before.board]
            shares[move] = shares.get(move, 0) + share
            if move not in played:
                played[move] = Point(point.board, point.sides, before, move, run, printed)

    def note(self, event: Event, sighting: Sighting) -> None:
        """Keep a sighting, unless there is one in as short a game."""
        known = self.sightings.get(event)
        if not known or sighting.point.board.marks < known.point.board.marks:
            self.sightings[event] = sighting

    def rule_out(self, event: Event, *, is_sure: bool = True) -> None:
        self.ruled_out[event] = is_sure and self.ruled_out.get(event, True)

    def add(self, other: "Evidence") -> None:
        """Take in some other games."""
        self.starts += other.starts
        for board, moves in other.played.items():
            self.played[board] = self.played[board] | moves
            for move, share in other.shares[board].items():
                self.shares[board][move] = self.shares[board].get(move, 0) + share
        if other.loss and (not self.loss or other.loss.board.marks <= self.loss.board.marks):
            self.loss = other.loss
        for event, sighting in other.sightings.items():
            self.note(event, sighting)
        for event, is_sure in other.ruled_out.items():
            self.rule_out(event, is_sure=is_sure)
        self.is_sampled |= other.is_sampled
