"""Deadlines for a search, and a way to watch or stop it from outside."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from time import perf_counter

FIRST_ROUND = 0.004

# Called at every step of a search in this thread. It may show progress, or raise to cancel.
watcher: ContextVar[Callable[[], None]] = ContextVar("watcher", default=lambda: None)


class OutOfTimeError(Exception):
    """Unwinds a search. What it had finished stays in the tables."""


class Clock:
    """A deadline that can be divided up."""

    def __init__(self, seconds: float) -> None:
        """Start counting down."""
        self._deadline = perf_counter() + seconds
        self._watch = watcher.get()

    @property
    def left(self) -> float:
        """The seconds that remain."""
        return max(0.0, self._deadline - perf_counter())

    def tick(self) -> None:
        """Mark one step of work, and raise OutOfTimeError if there is no time for it."""
        self._watch()
        if perf_counter() >= self._deadline:
            raise OutOfTimeError

    def share(self, fraction: float) -> "Clock":
        """Return a clock for a part of the time left."""
        return Clock(self.left * fraction)

    def within(self, seconds: float) -> "Clock":
        """Return a clock for `seconds`, or for the time left if that is less."""
        return Clock(min(seconds, self.left))

    def rounds(self) -> Iterator[float]:
        """Yield ever longer times, at least one, until the deadline.

        Questions that take turns in such rounds are each answered soon after an easy one could be.
        """
        seconds = FIRST_ROUND
        yield seconds
        while self.left:
            seconds *= 2
            yield seconds
