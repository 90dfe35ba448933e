"""Slow work, as data that can be sent to another process, and the runner that does it."""

from collections.abc import Callable
from enum import Enum, auto
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from noughts.bots.starting import BotOptions, start_bot
from noughts.coach import advice, puzzles, review
from noughts.coach.findings import Finding
from noughts.common.text import printable
from noughts.engine.analysis import Analysis
from noughts.engine.budget import Budget, carry_on
from noughts.engine.levels import level_move
from noughts.engine.solvers import Solvers
from noughts.play.formats import files
from noughts.play.formats.study import Study
from noughts.position import Position
from noughts.rules.game_type import GameType
from noughts.rules.opponents import RUNGS, Level, OutsideBot
from noughts.rules.record import Record

if TYPE_CHECKING:
    from noughts.bots.line_bot import Bot

Result = TypeVar("Result", covariant=True)

LIGHTEST_LEVELS = Level.RANDOM, Level.EASY, Level.MEDIUM, *RUNGS[:5]  # a few ms on any board


class Pace(Enum):
    """How soon a job is wanted, for whoever must share the thinking out."""

    INSTANT = auto()  # it takes next to no time
    LIVE = auto()  # a game waits for it, and it can make do with less time
    PATIENT = auto()

    @classmethod
    def on(cls, position: Position, otherwise: "Pace") -> "Pace":
        """All the work on a solved game is instant."""
        return cls.INSTANT if GameType.of(position).is_solved else otherwise


class Job(Protocol[Result]):
    """A question about a position, or about the game that starts from it."""

    @property
    def pace(self) -> Pace:
        """How soon it is wanted."""

    @property
    def seconds(self) -> float:
        """The time that it may take."""

    def run(self, runner: "JobRunner", budget: Budget) -> Result:
        """Answer it."""


class Interrupted(BaseException):
    """What unwinds a job that must stop. The solvers keep what it has found."""


class JobRunner:
    """What jobs share: the solvers, and the process of the bot in play. It does one at a time."""

    def __init__(self, *, trust: bool = False, warn: Callable[[str], None] | None = None) -> None:
        """Python bots are confined unless you `trust` them. Close it if a job may have used one."""
        self.solvers, self._trust, self._warn = Solvers(), trust, warn
        self._bots: dict[tuple[OutsideBot, float | None], Bot] = {}

    def run(
        self, job: Job[Result], on_step: Callable[[], None] = carry_on, seconds: float | None = None
    ) -> Result | Exception:
        """Return a job's result or error, perhaps in fewer `seconds`. `on_step` may interrupt."""
        try:
            return job.run(self, Budget(seconds or job.seconds, on_step))
        except Exception as error:
            return error

    def bot(self, bot: OutsideBot, deadline: float | None, rng: Random) -> "Bot":
        if (bot, deadline) not in self._bots:
            self.close()
            self._bots[bot, deadline] = start_bot(bot, rng, BotOptions(deadline, trust=self._trust))
            for remark in self._bots[bot, deadline].remarks:
                if self._warn:
                    self._warn(f"{printable(str(bot))}: {remark}")
        return self._bots[bot, deadline]

    def close(self) -> None:
        while self._bots:
            self._bots.popitem()[1].close()


class ChooseMove(NamedTuple):
    """The computer's move. The seed comes with it, so that it is the same wherever it is run."""

    position: Position
    seconds: float
    player: Level | OutsideBot
    deadline: float | None
    seed: int
    last: str | None

    @property
    def pace(self) -> Pace:
        """The weak levels hardly think."""
        return Pace.on(self.position, Pace.INSTANT if self.player in LIGHTEST_LEVELS else Pace.LIVE)

    def run(self, runner: JobRunner, budget: Budget) -> str:
        rng = Random(self.seed)
        if isinstance(self.player, Level):
            return level_move(self.player, self.position, rng, runner.solvers, budget, self.last)
        return runner.bot(self.player, self.deadline, rng)(self.position, budget.on_step)


class FindHint(NamedTuple):
    """A move to recommend, or at least one more that is refuted."""

    position: Position
    seconds: float
    known: Finding

    @property
    def pace(self) -> Pace:
        return Pace.on(self.position, Pace.LIVE)

    def run(self, runner: JobRunner, budget: Budget) -> Finding:
        return advice.hint(runner.solvers.of(self.position), self.position, self.known, budget)


class FindValues(NamedTuple):
    position: Position
    seconds: float

    @property
    def pace(self) -> Pace:
        return Pace.on(self.position, Pace.PATIENT)

    def run(self, runner: JobRunner, budget: Budget) -> Analysis:
        return runner.solvers.of(self.position).analyse(self.position, budget)


class ReviewGame(NamedTuple):
    """A little more of what there is to know about a game."""

    position: Position
    seconds: float
    record: Record
    found: list[Finding]
    plan: review.Plan
    pause: float

    @property
    def pace(self) -> Pace:
        """A review comes in short pieces, so that others get their turns."""
        return Pace.on(self.position, Pace.PATIENT)

    def run(self, runner: JobRunner, budget: Budget) -> list[Finding]:
        """Answer the open questions, until it is time to `pause` and show the answers."""
        solver, pause = runner.solvers.of(self.position), budget.within(self.pause)
        return review.review(solver, self.record, self.found, self.plan, budget, pause)


class ReadRecord(NamedTuple):
    """What a file or a paste holds. Bare moves are for the game that is `shown`."""

    data: bytes
    shown: Record
    pace: Pace = Pace.PATIENT
    seconds: float = 1

    def run(self, runner: JobRunner, budget: Budget) -> Study:
        return files.read_anything(self.data, self.shown)


class FindPuzzle(NamedTuple):
    """A new puzzle on this board, near a level and unlike those `seen`."""

    position: Position
    seconds: float
    level: int
    seen: tuple[Position, ...]
    seed: int

    @property
    def pace(self) -> Pace:
        """With less time, the search might find none."""
        return Pace.on(self.position, Pace.PATIENT)

    def run(self, runner: JobRunner, budget: Budget) -> puzzles.Puzzle | None:
        solver, board = runner.solvers.of(self.position), GameType.of(self.position)
        return puzzles.find_puzzle(solver, board, self.level, self.seen, Random(self.seed), budget)


class JudgeAnswer(NamedTuple):
    position: Position
    seconds: float
    puzzle: puzzles.Puzzle
    tried: Record
    known: Finding

    @property
    def pace(self) -> Pace:
        """With less time, the search might misjudge."""
        return Pace.on(self.position, Pace.PATIENT)

    def run(self, runner: JobRunner, budget: Budget) -> puzzles.Attempt:
        solver = runner.solvers.of(self.position)
        return puzzles.judge(solver, self.puzzle, self.tried, self.known, budget)
