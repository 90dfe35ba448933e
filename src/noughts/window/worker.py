"""Running a session's jobs off the thread that draws."""

from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from time import monotonic

from PySide6.QtCore import QObject, Qt, Signal

from noughts.session.activity import Activity
from noughts.session.jobs import PAUSE_SECONDS, Job, Workshop, why_it_failed


class _CancelledError(BaseException):
    """Unwinds a job whose result is no longer wanted."""


class Worker(QObject):
    """Runs one job at a time, and signals `delivered` when the session has had its result."""

    delivered = Signal()
    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        """Start idle."""
        super().__init__(parent)
        self._workshop = Workshop()
        self._running: tuple[Activity, Job | None] | None = None
        self._thread: Thread | None = None
        self._cancelled = Event()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def follow(self, session: Activity) -> None:
        """Work on what the session wants now, giving up anything else."""
        job = session.pending()
        if (session, job) != self._running:
            self._cancel()
            self._running, self._cancelled = (session, job), Event()
            if job:
                self._thread = Thread(
                    target=self._run, args=(session, job, self._cancelled), daemon=True
                )
                self._thread.start()

    def close(self) -> None:
        """Stop the thread, and any bot."""
        self._cancel()
        self._workshop.close()

    def _cancel(self) -> None:
        """Stop the job. It has ended when this returns, so two never share the workshop."""
        self._cancelled.set()
        if self._thread:
            self._thread.join()

    def _run(self, session: Activity, job: Job, cancelled: Event) -> None:
        """Do a job in this thread. The session is only touched back on the drawing thread."""
        due = monotonic() + (PAUSE_SECONDS if job.is_a_move else 0)

        def stop_if_cancelled() -> None:
            if cancelled.is_set():
                raise _CancelledError

        outcome: Callable[[], None]
        try:
            outcome = partial(session.finish, job, self._workshop.do(job, stop_if_cancelled))
        except _CancelledError:
            return
        except Exception as error:
            outcome = partial(session.fail, job, why_it_failed(error))
        if not cancelled.wait(due - monotonic()):
            self._finished.emit(cancelled, outcome)

    def _deliver(self, cancelled: Event, outcome: Callable[[], None]) -> None:
        """Pass on a result, unless it was cancelled on its way here."""
        if not cancelled.is_set():
            self._running = None
            outcome()
            self.delivered.emit()
