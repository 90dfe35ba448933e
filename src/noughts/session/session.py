"""One person at one page: what they are doing and, over that, at most one game being looked at.

    session.apply(Play("b2"))      # or refuses, with a reason fit to show
    session.view()                 # all that the screen shows, as plain data
    task = session.task()          # slow work, whose job may run in any thread or process
    session.finish(task, result)   # dropped if the game has moved on

Every change begins with what the store has now, and ends with a commit.
"""

from typing import Any, TypeVar

from noughts.session.activity import Activity, Context
from noughts.session.analysing import Analysing
from noughts.session.commands import Action, Command, ForTheBoard, Handover, Look, Practise, Resume
from noughts.session.playing import Playing
from noughts.session.tasks import Task
from noughts.session.view import ReviewPart, View

Result = TypeVar("Result")

# These work during a review, which so keeps nobody waiting.
WITH_A_FRIEND = Action.REMATCH, Action.ACCEPT, Action.DECLINE, Action.WITHDRAW
WHAT_NEXT = Action.NEW_GAME, *WITH_A_FRIEND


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

    @property
    def analysis(self) -> Analysing | None:
        """The analysis board, if that is what the screen shows."""
        return self.main if isinstance(self.main, Analysing) else self.look

    def view(self) -> View:
        """Return what the screen shows."""
        look, task = self.look, self._urgent_task()
        view = (look or self.main).view()
        if look and isinstance(view.part, ReviewPart):
            for_a_friend = (action for action in self.main.actions() if action in WITH_A_FRIEND)
            view = view._replace(actions=(Action.END_REVIEW, *for_a_friend, *view.actions))
        if task and task.failure:
            view = view._replace(failure=task.failure, actions=(Action.ASK_AGAIN, *view.actions))
        warnings = self._context.archive.warnings
        return view._replace(warnings=warnings) if warnings else view

    def apply(self, command: Command) -> Handover | None:
        """Carry out a command, or raise a NoughtsError that says why not and change nothing.

        If it leads to a game or a puzzle that belongs on another page, that command is returned.
        """
        with self._context.archive.up_to_date():
            while follow_up := self._route(command):
                if isinstance(follow_up, Handover) and not self._can_take(follow_up):
                    return follow_up
                command = follow_up
        return None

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
        is_for_the_look = isinstance(command, Action | ForTheBoard) and command not in WHAT_NEXT
        match command:
            case Action.ASK_AGAIN if task and task.failure:
                task.ask_again()
            case Look():
                self._look = Analysing(command, self._context)
                self._looked_from = self.main.subject
            case Action.END_REVIEW if look:
                self._look = None
            case _ if look and is_for_the_look:
                return look.apply(command)
            case Resume():
                self._look = None
                return self.main.apply(command)
            case _:
                return self.main.apply(command)
        return None

    def _can_take(self, command: Handover) -> bool:
        """Tell whether this is the page for a game that the analysis board has started."""
        return isinstance(self.main, Playing) and not isinstance(command, Practise)

    def _urgent_task(self) -> Task[Any] | None:
        """Return the work that the screen is waiting for, even if it has failed."""
        return (self.look or self.main).task()
