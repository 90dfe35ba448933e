"""What every kind of session has in common: the four calls, and the revision."""

from abc import ABC, abstractmethod
from typing import Any

from noughts.errors import RefusedError
from noughts.session.commands import Action, Command, Seat
from noughts.session.jobs import Job
from noughts.session.view import View


class Activity(ABC):
    """`revision` rises with every change, so a screen can tell whether it is up to date."""

    revision = 0

    def apply(self, seat: Seat, command: Command) -> None:
        """Carry out a command, or raise a NoughtsError that says why not and change nothing."""
        self._obey(seat, command)
        self.revision += 1

    def arrive(self, seat: Seat) -> None:  # noqa: B027 (most sessions do not mind)
        """Note a screen that has opened."""

    def leave(self, seat: Seat) -> None:  # noqa: B027
        """Note a screen that has closed."""

    @abstractmethod
    def view(self, seat: Seat) -> View:
        """Return what that seat's screen shows."""

    @abstractmethod
    def pending(self) -> Job | None:
        """Return the most urgent work. When this changes, the job before may be cancelled."""

    def finish(self, job: Job, result: Any) -> None:
        """Take a job's result, unless it is no longer wanted."""
        if job == self.pending():
            self._take(job, result)
            self.revision += 1

    def fail(self, job: Job, reason: str) -> None:
        """Show why a job gave no result, and stop asking for it."""
        if job == self.pending():
            self._give_up(job, reason)
            self.revision += 1

    @abstractmethod
    def _obey(self, seat: Seat, command: Command) -> None:
        """Carry out a command."""

    @abstractmethod
    def _take(self, job: Job, result: Any) -> None:
        """Take the result of the pending job."""

    @abstractmethod
    def _give_up(self, job: Job, reason: str) -> None:
        """Note that the pending job failed."""


def refusal(command: Command) -> RefusedError:
    """Say that a command is not on offer."""
    if command in (Action.UNDO, Action.TAKE_BACK):
        return RefusedError("There is no move to undo.")
    name = f"'{command}'" if isinstance(command, Action) else "That"
    return RefusedError(f"{name} is not possible just now.")
