"""Thinking off the UI thread."""

from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from noughts.engine.clock import watcher
from noughts.errors import BotError

Result = TypeVar("Result")


class _CancelledError(Exception):
    """Unwinds a job whose answer is no longer wanted."""


class Worker(QObject):
    """Runs one job at a time. A job that was cancelled delivers nothing, however far it had got."""

    failed = Signal(str)
    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        """Start idle."""
        super().__init__(parent)
        self._thread: Thread | None = None
        self._cancelled = Event()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self, job: Callable[[], Result], deliver: Callable[[Result], None], pause: float = 0
    ) -> None:
        """Replace any running job. `deliver` runs on the UI thread, after at least `pause`."""
        self.cancel()
        cancelled = self._cancelled = Event()
        due = monotonic() + pause

        def stop_if_cancelled() -> None:
            """Searches and waits for a bot call this many times a second."""
            if cancelled.is_set():
                raise _CancelledError

        def run() -> None:
            """Do the job, and wait out the pause."""
            watcher.set(stop_if_cancelled)
            try:
                outcome = partial(deliver, job())
            except _CancelledError:
                return
            except BotError as error:
                outcome = partial(self.failed.emit, str(error))
            if not cancelled.wait(due - monotonic()):
                self._finished.emit(cancelled, outcome)

        self._thread = Thread(target=run, daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        """Stop the job. It has ended when this returns, so two never share a bot."""
        self._cancelled.set()
        if self._thread:
            self._thread.join()

    def _deliver(self, cancelled: Event, outcome: Callable[[], None]) -> None:
        """Pass on a result, unless it was cancelled on its way here."""
        if not cancelled.is_set():
            outcome()
