"""The time that a search may take, and its caller's way to watch or stop it."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from noughts.common import clock

FIRST_ROUND = 0.004  # seconds: enough for most proofs on small boards, and unnoticeable if wasted
SECONDS_A_POSITION = 0.0001  # about what one takes, so that limits in seconds keep their sense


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

    def __init__(
        self,
        seconds: float,
        on_step: Callable[[], None] = carry_on,
        now: Callable[[], float] | None = None,
    ) -> None:
        """`on_step` is called at every step. It may show progress, or raise to cancel the work."""
        self._now = now or clock.elapsed
        self._deadline = self._now() + seconds
        self.on_step = on_step

    @staticmethod
    def of_positions(most: int, on_step: Callable[[], None] = carry_on) -> "Budget":
        """Return a budget whose time passes only as positions are searched, on any machine."""
        searched = 0

        def count_one() -> None:
            nonlocal searched
            searched += 1
            on_step()

        return Budget(most * SECONDS_A_POSITION, count_one, lambda: searched * SECONDS_A_POSITION)

    def at_most(self, positions: int) -> "Budget":
        """Return a budget for the time left, which also runs out after so many positions."""
        counted, seconds = Budget.of_positions(positions, self.on_step), self.left
        scale = seconds / counted.left
        return Budget(seconds, counted.on_step, lambda: -min(self.left, scale * counted.left))

    @property
    def left(self) -> float:
        return max(0.0, self._deadline - self._now())

    def step(self) -> None:
        """Mark the search of one position, and raise OutOfTimeError if there is no time for it."""
        self.on_step()
        if self._now() >= self._deadline:
            raise OutOfTimeError

    def share(self, fraction: float) -> "Budget":
        """Return a budget for a part of the time left."""
        return self.extended(self.left * fraction)

    def within(self, seconds: float) -> "Budget":
        """Return a budget for `seconds`, or for the time left if that is less."""
        return self.extended(min(seconds, self.left))

    def extended(self, seconds: float) -> "Budget":
        """Return a budget for `seconds` whatever is left, which can be stopped in the same way."""
        return Budget(seconds, self.on_step, self._now)

    def rounds(self) -> Iterator[float]:
        """Yield ever longer times, at least one, until the deadline.

        Questions that take turns in such rounds are each answered soon after an easy one could be.
        """
        seconds = FIRST_ROUND
        yield seconds
        while self.left:
            seconds *= 2
            yield seconds
