"""Running a session's jobs off the thread that draws."""

from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from noughts.common import clock
from noughts.play.session.jobs import JobRunner
from noughts.play.session.session import Session
from noughts.play.session.tasks import Task


class _CancelledError(BaseException):
    """Unwinds a job whose result is no longer wanted."""


class JobThread(QObject):
    """Runs one job at a time, and signals `delivered` when the session has had its result."""

    delivered = Signal()
    _finished = Signal(object, object)

    def __init__(self, parent: QObject, runner: JobRunner) -> None:
        super().__init__(parent)
        self._runner = runner
        self._running: Task[Any] | None = None
        self._thread: Thread | None = None
        self._cancelled = Event()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def follow(self, session: Session) -> None:
        """Work on what the session wants now, giving up anything else."""
        if (task := session.task()) is not self._running:
            self._cancel()
            self._running, self._cancelled = task, Event()
            if task:
                arguments = session, task, self._cancelled
                self._thread = Thread(target=self._run, args=arguments, daemon=True)
                self._thread.start()

    def close(self) -> None:
        self._cancel()
        self._runner.close()

    def _cancel(self) -> None:
        """Stop the job. It has ended when this returns, so two never share the runner."""
        self._cancelled.set()
        if self._thread:
            self._thread.join()

    def _run(self, session: Session, task: Task[Any], cancelled: Event) -> None:
        """Do a job in this thread. The session is only touched back on the drawing thread."""
        due = clock.elapsed() + task.pause

        def stop_if_cancelled() -> None:
            if cancelled.is_set():
                raise _CancelledError

        outcome: Callable[[], None]
        try:
            outcome = partial(session.finish, task, self._runner.run(task.job, stop_if_cancelled))
        except _CancelledError:
            return
        except Exception as error:
            outcome = partial(task.fail, error)
        if not cancelled.wait(due - clock.elapsed()):
            self._finished.emit(cancelled, outcome)

    def _deliver(self, cancelled: Event, outcome: Callable[[], None]) -> None:
        """Pass on a result, unless it was cancelled on its way here."""
        if not cancelled.is_set():
            self._running = None
            outcome()
            self.delivered.emit()
