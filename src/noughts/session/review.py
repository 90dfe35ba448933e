"""The coach's review of one game: a quick answer first, and then a deep one if it is wanted."""

from collections.abc import Sequence

from noughts.coach.steps import Step, losing_step
from noughts.engine.api import ANALYSE_SECONDS
from noughts.engine.solvers import is_small
from noughts.record import Record
from noughts.rules import Mark
from noughts.session.jobs import ReviewGame
from noughts.session.tasks import Task

QUICK_SECONDS = 1.0


class Review:
    """The line after a game and the review itself share one of these, and so agree."""

    def __init__(self, record: Record, seconds: float | None) -> None:
        """The quick answer takes at most `seconds`, and never so long that the next game waits."""
        self._record = record
        quick = min(seconds or QUICK_SECONDS, QUICK_SECONDS)
        self._tasks = [Task(ReviewGame(record.start, quick, record, deep=False))]
        if not is_small(record.start.rules):
            self._tasks.append(Task(ReviewGame(record.start, ANALYSE_SECONDS, record, deep=True)))

    @property
    def steps(self) -> Sequence[Step]:
        """The deepest judgement of the moves so far; empty until there is one."""
        return next((task.result for task in reversed(self._tasks) if task.result), ())

    def task(self, *, deep: bool) -> Task[list[Step]] | None:
        """Return the work that is still to do."""
        wanted = self._tasks if deep else self._tasks[:1]
        return next((task for task in wanted if not task.done), None)

    def retry_from(self, marks: tuple[Mark, ...]) -> Record | None:
        """Return the game just before the move with which one of these sides lost it."""
        winner = self._record.position.winner
        step = losing_step(self.steps, winner.other) if winner and winner.other in marks else None
        return self._record.after(step.number - 1) if step else None
