"""A job that an activity wants done, and what has come of it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from noughts.common.errors import NoughtsError
from noughts.common.text import clipped
from noughts.play.session.jobs import Job

Result = TypeVar("Result")


class Task(Generic[Result]):
    """A job, and what to do with its result. One with a `failure` waits to be asked for again."""

    def __init__(
        self,
        job: Job[Result],
        then: Callable[[Result], None] | None = None,
        *,
        pause: float = 0,
        if_it_fails: str = "",
    ) -> None:
        """`then` is given the result, which a screen holds back for `pause` seconds."""
        self.job, self.pause = job, pause
        self._then, self._if_it_fails = then, if_it_fails
        self.result: Result | None = None
        self.done = False
        self.hurried = False  # it was given less than its time
        self.is_queued = False  # behind other people's
        self.failure = ""

    def finish(self, outcome: Result | Exception) -> None:
        """Act on a result, or note an error. Only our own errors are written for users."""
        if isinstance(outcome, Exception):
            unexpected = f"Something went wrong in Noughts: {clipped(repr(outcome), 200)}."
            reason = outcome if isinstance(outcome, NoughtsError) else unexpected
            self.failure = f"{self._if_it_fails} {reason}".strip()
            return
        self.result, self.done = outcome, True
        if self._then:
            self._then(outcome)

    def ask_again(self) -> None:
        self.failure = ""
