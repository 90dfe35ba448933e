"""Slow work, as data that can be sent to another process, and the runner that does it.

Each job imports its search as it runs, so that a game starts without waiting for the engine.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from noughts.coach import values
from noughts.engine.analysis import Move
from noughts.engine.budget import Budget, carry_on
from noughts.engine.solvers import Solvers
from noughts.game_type import GameType
from noughts.opponents import Level, OutsideBot
from noughts.players.levels import level_move
from noughts.players.roster import BotOptions, start_bot
from noughts.position import Position
from noughts.record import Record
from noughts.rules import STANDARD

if TYPE_CHECKING:
    from noughts.coach import hints, puzzles
    from noughts.coach.steps import Step
    from noughts.players.bots import Bot

Result = TypeVar("Result", covariant=True)
BRIEF_SECONDS = 1.0  # a review that is given longer than this is a long job


class Weight(Enum):
    """How long a job may keep a processor."""

    INSTANT = auto()
    BRIEF = auto()
    LONG = auto()


class Job(Protocol[Result]):
    """A question, with all that is needed to answer it."""

    @property
    def weight(self) -> Weight:
        """How long it may take."""

    def run(self, runner: JobRunner) -> Result:
        """Answer it."""


class JobRunner:
    """What jobs share: the solvers, and the process of the bot in play. It does one at a time."""

    def __init__(self) -> None:
        """It must be closed if a job may have used a bot."""
        self.solvers = Solvers()
        self.on_step: Callable[[], None] = carry_on
        self._bots: dict[tuple[OutsideBot, float | None], Bot] = {}

    def run(self, job: Job[Result], on_step: Callable[[], None] = carry_on) -> Result:
        """Return a job's result. `on_step` is called often, and may raise to cancel."""
        self.on_step = on_step
        return job.run(self)

    def budget(self, seconds: float) -> Budget:
        """Return time for the job that is running."""
        return Budget(seconds, self.on_step)

    def bot(self, bot: OutsideBot, deadline: float | None, rng: Random) -> Bot:
        """Return this bot's process, and let any other go."""
        if (bot, deadline) not in self._bots:
            self.close()
            self._bots[bot, deadline] = start_bot(bot, rng, BotOptions(deadline))
        return self._bots[bot, deadline]

    def close(self) -> None:
        """End the bot's process."""
        while self._bots:
            self._bots.popitem()[1].close()


def _to_search(position: Position) -> Weight:
    """Weigh a search that is given about a second."""
    return Weight.INSTANT if position.rules == STANDARD else Weight.BRIEF


class AskLevel(NamedTuple):
    """The computer's move. The seed comes with it, so that it is the same wherever it is run."""

    level: Level
    position: Position
    seconds: float
    seed: int

    @property
    def weight(self) -> Weight:
        """Only the expert searches."""
        return _to_search(self.position) if self.level == Level.EXPERT else Weight.INSTANT

    def run(self, runner: JobRunner) -> str:
        """Choose the move."""
        rng, budget = Random(self.seed), runner.budget(self.seconds)
        return level_move(self.level, self.position, rng, runner.solvers, budget)


class AskBot(NamedTuple):
    """An outside bot's move."""

    bot: OutsideBot
    position: Position
    deadline: float | None
    seed: int

    @property
    def weight(self) -> Weight:
        """It may use all of its deadline."""
        return Weight.LONG

    def run(self, runner: JobRunner) -> str:
        """Wait for the move."""
        return runner.bot(self.bot, self.deadline, Random(self.seed))(self.position, runner.on_step)


class FindHint(NamedTuple):
    """A move to recommend."""

    position: Position
    seconds: float

    @property
    def weight(self) -> Weight:
        """That of a move."""
        return _to_search(self.position)

    def run(self, runner: JobRunner) -> hints.Hint:
        """Choose it, and find its reasons."""
        from noughts.coach.hints import hint

        return hint(runner.solvers.of(self.position), self.position, runner.budget(self.seconds))


class FindValues(NamedTuple):
    """The values that are worth showing."""

    position: Position
    seconds: float

    @property
    def weight(self) -> Weight:
        """That of a move."""
        return _to_search(self.position)

    def run(self, runner: JobRunner) -> tuple[Move, ...]:
        """Analyse the position."""
        solver, budget = runner.solvers.of(self.position), runner.budget(self.seconds)
        return values.values_that_matter(solver.analyse(self.position, budget), self.position)


class ReviewGame(NamedTuple):
    """A verdict on every move."""

    record: Record
    seconds: float

    @property
    def weight(self) -> Weight:
        """By the time that it is given."""
        return Weight.LONG if self.seconds > BRIEF_SECONDS else _to_search(self.record.start)

    def run(self, runner: JobRunner) -> list[Step]:
        """Judge the moves."""
        from noughts.coach.review import review

        solver = runner.solvers.of(self.record.start)
        return review(solver, self.record, runner.budget(self.seconds))


class FindPuzzle(NamedTuple):
    """A new puzzle, near a level and unlike those `seen`."""

    board: GameType
    level: int
    seen: tuple[Position, ...]
    seconds: float
    seed: int

    @property
    def weight(self) -> Weight:
        """That of a move."""
        return _to_search(self.board.start())

    def run(self, runner: JobRunner) -> puzzles.Puzzle | None:
        """Look through careless games."""
        from noughts.coach.puzzles import find_puzzle

        solver, budget = runner.solvers.of(self.board.start()), runner.budget(self.seconds)
        return find_puzzle(solver, self.board, self.level, self.seen, Random(self.seed), budget)


class FindMissedChances(NamedTuple):
    """The puzzles in one of a person's own games."""

    game: puzzles.OwnGame
    seconds: float

    @property
    def weight(self) -> Weight:
        """That of a move."""
        return _to_search(self.game.record.start)

    def run(self, runner: JobRunner) -> list[puzzles.Puzzle]:
        """Review the game."""
        from noughts.coach.puzzles import missed_chances

        solver = runner.solvers.of(self.game.record.start)
        return missed_chances(solver, self.game, runner.budget(self.seconds))


class JudgeAnswer(NamedTuple):
    """What a move in a puzzle is worth."""

    position: Position
    cell: str
    seconds: float

    @property
    def weight(self) -> Weight:
        """That of a move."""
        return _to_search(self.position)

    def run(self, runner: JobRunner) -> puzzles.Attempt:
        """Find its value, and what follows it."""
        from noughts.coach.puzzles import judge

        solver = runner.solvers.of(self.position)
        return judge(solver, self.position, self.cell, runner.budget(self.seconds))
