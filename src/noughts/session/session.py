"""One person at one page: what they are doing and, over that, at most one game being looked at.

    session.apply(Play("b2"))      # or refuses, with a reason fit to show
    session.view()                 # all that the screen shows, as plain data
    task = session.task()          # slow work, whose job may run in any thread or process
    session.finish(task, result)   # dropped if the game has moved on

Every change begins with what the store has now, and ends with a commit.
"""

from itertools import takewhile
from typing import Any, TypeVar

from noughts.session.activity import Activity, Context
from noughts.session.analysing import Analysing
from noughts.session.commands import Action, Command, Look, Play, Resume, ShowLine, ShowMove
from noughts.session.tasks import Task
from noughts.session.view import View

Result = TypeVar("Result")

WHAT_NEXT = Action.NEW_GAME, Action.REMATCH, Action.ACCEPT, Action.DECLINE  # a review passes on


class Session:
    """While there is a `look`, the `main` activity waits underneath, untouched."""

    def __init__(self, main: Activity, context: Context) -> None:
        """Start with nothing being looked at."""
        self.main, self._context = main, context
        self._look: Analysing | None = None
        self._looked_from: object = None

    @property
    def look(self) -> Analysing | None:
        """The game that is being looked at."""
        return self._look if self._looked_from is self.main.subject else None

    def view(self) -> View:
        """Return what the screen shows."""
        look, task = self.look, self._urgent_task()
        view = (look or self.main).view()
        if look:
            next_steps = takewhile(WHAT_NEXT.__contains__, self.main.actions())
            view = view._replace(actions=(Action.END_REVIEW, *next_steps, *view.actions))
        if task and task.failure:
            view = view._replace(failure=task.failure, actions=(Action.ASK_AGAIN, *view.actions))
        warnings = self._context.archive.warnings
        return view._replace(warnings=warnings) if warnings else view

    def apply(self, command: Command) -> None:
        """Carry out a command, or raise a NoughtsError that says why not and change nothing."""
        with self._context.archive.up_to_date():
            step: Command | None = command
            while step:
                step = self._route(step)

    def task(self) -> Task[Any] | None:
        """Return the work that is wanted now. When this changes, the last may be cancelled."""
        task = self._urgent_task()
        return None if task is None or task.failure else task

    def finish(self, task: Task[Result], result: Result) -> None:
        """Take a task's result, unless it is no longer wanted."""
        with self._context.archive.up_to_date():
            if task is self.task():
                task.finish(result)

    def _route(self, command: Command) -> Command | None:
        """Pass a command to the activity that it is meant for, and return any that follows."""
        look, task = self.look, self._urgent_task()
        match command:
            case Action.ASK_AGAIN if task and task.failure:
                task.ask_again()
            case Look():
                self._look = Analysing(command, self._context.words)
                self._looked_from = self.main.subject
            case Action.END_REVIEW if look:
                self._look = None
            case Action() | Play() | ShowMove() | ShowLine() if look and command not in WHAT_NEXT:
                return look.apply(command)
            case Resume():
                self._look = None
                return self.main.apply(command)
            case _:
                return self.main.apply(command)
        return None

    def _urgent_task(self) -> Task[Any] | None:
        """Return the work that the screen is waiting for, even if it has failed."""
        return (self.look or self.main).task()
