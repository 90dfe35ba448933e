"""Slow work, as data that can be pickled, and the workshop in which it is done.

Each task imports its search as it runs, so that a game starts without waiting for the engine.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from noughts.coach import values
from noughts.engine.analysis import Move
from noughts.engine.budget import Budget, carry_on
from noughts.engine.solver import Solver
from noughts.errors import NoughtsError
from noughts.players.levels import level_move
from noughts.players.roster import Terms, outside_bot
from noughts.position import Position
from noughts.rules import Rules
from noughts.settings import LEVELS
from noughts.text import clipped

if TYPE_CHECKING:
    from noughts.coach import hints, puzzles
    from noughts.coach.steps import Step
    from noughts.players.bots import Bot

PAUSE_SECONDS = 0.45  # on a screen, so that the computer's reply is seen as a move of its own


class Job(NamedTuple):
    """One of the tasks below, with its arguments. Equal jobs have equally good results."""

    task: Callable[..., Any]
    rules: Rules
    seconds: float
    arguments: tuple[Any, ...]

    @property
    def is_a_move(self) -> bool:
        """Whether it is the computer's move, which a screen may hold back so that it is seen."""
        return self.task is choose_move


class Workshop:
    """What jobs share: a solver, and the process of the bot in play. It does one job at a time."""

    def __init__(self) -> None:
        """It must be closed if a job may have used a bot."""
        self.solver = Solver()
        self._bots: dict[tuple[str, float | None], Bot] = {}

    def do(self, job: Job, on_step: Callable[[], None] = carry_on) -> Any:
        """Run a job and return its result. `on_step` is called often, and may raise to cancel."""
        return job.task(self, Budget(job.seconds, on_step), *job.arguments)

    def bot(self, spec: str, deadline: float | None, rng: Random) -> Bot:
        """Return this bot, and let any other go."""
        if (spec, deadline) not in self._bots:
            self.close()
            self._bots[spec, deadline] = outside_bot(spec, rng, Terms(deadline))
        return self._bots[spec, deadline]

    def close(self) -> None:
        """End the bot's process."""
        while self._bots:
            self._bots.popitem()[1].close()


def why_it_failed(error: BaseException) -> str:
    """Word a job's failure. Only our own errors are written for users."""
    if isinstance(error, NoughtsError):
        return str(error)
    return f"Something went wrong in Noughts: {clipped(repr(error), 200)}."


def choose_move(
    shop: Workshop, budget: Budget, spec: str, position: Position, deadline: float | None, seed: int
) -> str:
    """Ask a level or a bot for its move."""
    if spec in LEVELS:
        return level_move(spec, position, Random(seed), shop.solver, budget)
    return shop.bot(spec, deadline, Random(seed))(position, budget.on_step)


def find_hint(shop: Workshop, budget: Budget, position: Position) -> hints.Hint:
    """Recommend a move."""
    from noughts.coach import hints

    return hints.hint(shop.solver, position, budget)


def find_values(shop: Workshop, budget: Budget, position: Position) -> tuple[Move, ...]:
    """Find the values that are worth showing."""
    return values.values_that_matter(shop.solver.analyse(position, budget), position)


def review_game(
    shop: Workshop, budget: Budget, start: Position, moves: tuple[str, ...]
) -> list[Step]:
    """Judge every move."""
    from noughts.coach import review

    return review.review(shop.solver, start, moves, budget)


def find_puzzle(
    shop: Workshop, budget: Budget, rules: Rules, level: int, seen: tuple[Position, ...], seed: int
) -> puzzles.Puzzle | None:
    """Make a new puzzle."""
    from noughts.coach import puzzles

    return puzzles.find_puzzle(shop.solver, rules, level, seen, Random(seed), budget)


def find_missed_chances(
    shop: Workshop, budget: Budget, game: puzzles.OwnGame
) -> list[puzzles.Puzzle]:
    """Make puzzles of a person's mistakes in one game."""
    from noughts.coach import puzzles

    return puzzles.missed_chances(shop.solver, game, budget)


def judge_answer(shop: Workshop, budget: Budget, position: Position, cell: str) -> puzzles.Attempt:
    """Judge a move in a puzzle."""
    from noughts.coach import puzzles

    return puzzles.judge(shop.solver, position, cell, budget)
