"""The time that a search may take, and its caller's way to watch or stop it."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from noughts import clock

FIRST_ROUND = 0.004  # seconds: enough for most proofs on small boards, and unnoticeable if wasted


class OutOfTimeError(Exception):
    """Unwinds a search. What it had finished stays in the tables."""


def carry_on() -> None:
    """Neither watch a search nor stop it."""


@contextmanager
def collector_paused() -> Iterator[None]:
    """Hold back Python's cycle collector, whose sweeps would eat into a move's time.

    A search makes no cycles, so its memory is freed all the same.
    """
    if not gc.isenabled():  # by the caller, or by another thread, which will start it again
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class Budget:
    """A deadline that can be divided up."""

    def __init__(self, seconds: float, on_step: Callable[[], None] = carry_on) -> None:
        """`on_step` is called at every step. It may show progress, or raise to cancel the work."""
        self._deadline = clock.elapsed() + seconds
        self.on_step = on_step

    @property
    def left(self) -> float:
        """The seconds that remain."""
        return max(0.0, self._deadline - clock.elapsed())

    def step(self) -> None:
        """Mark one step of work, and raise OutOfTimeError if there is no time for it."""
        self.on_step()
        if clock.elapsed() >= self._deadline:
            raise OutOfTimeError

    def share(self, fraction: float) -> "Budget":
        """Return a budget for a part of the time left."""
        return Budget(self.left * fraction, self.on_step)

    def within(self, seconds: float) -> "Budget":
        """Return a budget for `seconds`, or for the time left if that is less."""
        return Budget(min(seconds, self.left), self.on_step)

    def extended(self, seconds: float) -> "Budget":
        """Return a budget for `seconds` whatever is left, which can be stopped in the same way."""
        return Budget(seconds, self.on_step)

    def rounds(self) -> Iterator[float]:
        """Yield ever longer times, at least one, until the deadline.

        Questions that take turns in such rounds are each answered soon after an easy one could be.
        """
        seconds = FIRST_ROUND
        yield seconds
        while self.left:
            seconds *= 2
            yield seconds
