"""Keeping a session's slow work going while its screen stays alive.

A front end says only how an errand is run: in a thread, in another process, or between requests.
"""

from collections.abc import Callable
from typing import Any

from noughts.common import clock
from noughts.play.session.jobs import Interrupted
from noughts.play.session.session import Session
from noughts.play.session.tasks import Task


class Errand:
    """A task that is under way. Whoever runs it delivers its outcome once no seconds are left."""

    def __init__(self, task: Task[Any], finish: Callable[[object], None]) -> None:
        self.task, self._finish = task, finish
        self.is_wanted = True
        self.on_cancel: Callable[[], object] = lambda: None
        self._due = clock.elapsed() + task.pause

    @property
    def seconds_left(self) -> float:
        return max(0, self._due - clock.elapsed())

    def stop_unless_wanted(self) -> None:
        if not self.is_wanted:
            raise Interrupted

    def deliver(self, outcome: object) -> None:
        """Hand over a result or an error. It is dropped if the errand has been cancelled."""
        if self.is_wanted:
            self._finish(outcome)


class Dispatcher:
    """One screen's errands. At most one is wanted at a time."""

    def __init__(self, start: Callable[[Errand], None], on_delivery: Callable[[], None]) -> None:
        self._start, self._on_delivery = start, on_delivery
        self._errand: Errand | None = None

    def follow(self, session: Session) -> None:
        """Work on what a session wants now, and give up anything else."""
        task = session.task()
        if task is (self._errand and self._errand.task):
            return
        self.cancel()
        if task:

            def finish(outcome: object) -> None:
                self._errand = None
                session.finish(task, outcome)
                self._on_delivery()

            self._errand = Errand(task, finish)
            self._start(self._errand)

    def cancel(self) -> None:
        if self._errand:
            self._errand.is_wanted = False
            self._errand.on_cancel()
        self._errand = None
