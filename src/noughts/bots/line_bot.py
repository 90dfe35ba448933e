"""An outside program as a player. This kind speaks the line protocol; the others build on it."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from noughts.bots.answers import legal_move
from noughts.common.errors import BotError, BotTimeoutError
from noughts.engine.budget import carry_on
from noughts.position import Position, cell_sets

if TYPE_CHECKING:
    from noughts.bots.process import Process

START_SECONDS = 2.0  # on top of the first deadline, for an interpreter or a JVM to start


class Bot:
    """A program that is started when needed, and afresh after a fault. It must be closed."""

    _not_answers: tuple[str, ...] = ()
    _sure_to_read = False  # a stranger's program may answer, and leave its input to pile up
    _cores_are_free = False  # if so, work on several at once is charged as on one

    def __init__(self, command: Sequence[str], deadline: float, flag: str) -> None:
        """`deadline` is the seconds for each answer, and `flag` the one that would change it."""
        self._command = command
        self._deadline = deadline
        self._flag = flag
        self._process: Process | None = None
        self._on_wait: Callable[[], None] = carry_on

    def __call__(self, position: Position, on_wait: Callable[[], None] = carry_on) -> str:
        """Return a legal move, or raise BotError. `on_wait` may raise to cancel the wait."""
        self._on_wait = on_wait
        with self.conversation(lambda: f"In {self._describe(position)}"):
            return legal_move(position, self._move(position), printed=True)

    @property
    def remarks(self) -> list[str]:
        return []

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def seconds_worked(self) -> float:
        return self._process.seconds_worked() if self._process else 0

    def _start(self) -> "Process":
        """Start the program, as a shell would."""
        from noughts.bots.process import Process
        from noughts.bots.sandbox.sandbox import Launch

        launch = Launch(self._command, os.environ)
        return Process(launch, self._not_answers, cores_are_free=self._cores_are_free)

    def _describe(self, position: Position) -> str:
        return str(started_by_x(position))

    def _move(self, position: Position) -> str:
        return self._ask(str(started_by_x(position)))

    def _ask(self, line: str, limit: float | None = None, grace: float = 0) -> str:
        """Exchange one line, within the deadline or some other `limit`."""
        limit = limit or self._deadline
        seconds = limit + grace
        if self._process is None:
            self._process = self._start()
            seconds += START_SECONDS
        try:
            return self._process.ask(line, seconds, self._on_wait, reads=self._sure_to_read)
        except BotTimeoutError:
            late = f"It gave no answer within {limit:g} s{self._why_late(self._process)}"
            raise BotTimeoutError(f"{late}. {self._flag} sets the limit.") from None

    def _why_late(self, process: "Process") -> str:
        """Finish the sentence about a missed deadline."""
        if process.answers_once_input_ends():
            return ", but did once its input was closed: too slow, or a missing flush"
        return ": it hangs or is too slow"

    @contextmanager
    def conversation(self, where: Callable[[], str]) -> Iterator[None]:
        """Say `where` a fault happened, and drop a process that may be out of step."""
        try:
            yield
        except BaseException as error:
            self.close()
            if isinstance(error, BotError):
                error.where = where()
            raise


def started_by_x(position: Position) -> Position:
    """Swap the marks if O started, as many bots tell whose turn it is by counting them."""
    mine, theirs = cell_sets(position)
    starter = position.turn if mine.bit_count() == theirs.bit_count() else position.turn.other
    if starter == "x":
        return position
    return Position.parse(str(position).translate(str.maketrans("xo", "ox")))
