"""One person at one screen: what they are doing, and any review or tutorial on top of that.

    session.apply(Play("b2"))      # or refuses, with a reason fit to show
    session.view()                 # all that the screen shows, as plain data
    task = session.task()          # slow work, whose job may run in any thread or process
    session.finish(task, result)   # dropped if the game has moved on
    session.refresh()              # after a change that came from elsewhere

Every change begins with what the store has now, and ends with a commit. Reading changes nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from noughts.common.errors import RefusedError
from noughts.play.session.activity import Activity, Context
from noughts.play.session.analysing import Analysing
from noughts.play.session.commands import (
    Action,
    Command,
    ForTheBoard,
    Handover,
    Learn,
    Look,
    OpenStudy,
    Play,
    Practise,
    Resume,
    ShowMove,
)
from noughts.play.session.playing import Playing, look_at
from noughts.play.session.tasks import Task
from noughts.play.session.tutorial import Tutorial
from noughts.play.session.view import ReviewPart, View
from noughts.rules.game_type import GameType

Result = TypeVar("Result")

# A friend's requests can be answered during a review, so that the friend need not wait.
WITH_A_FRIEND = Action.REMATCH, Action.ACCEPT, Action.DECLINE, Action.WITHDRAW
WHAT_NEXT = Action.NEW_GAME, *WITH_A_FRIEND
NOT_YOURS = "That game is not among those of this browser."
QUEUED = "The server is busy with other people's games, so this will take a little longer."


class Session:
    """The `main` activity. It waits untouched under any `look` at a game, and any `tutorial`."""

    def __init__(self, main: Activity, context: Context) -> None:
        self.main, self._context = main, context
        self.look: Analysing | None = None
        self.tutorial: Tutorial | None = None
        self._subject_under_the_look = ""

    @property
    def analysis(self) -> Analysing | None:
        return self.main if isinstance(self.main, Analysing) else self.look

    def view(self) -> View:
        if self.tutorial:
            return self.tutorial.view()
        look, task = self.look, self._urgent_task()
        view = (look or self.main).view()
        if look and isinstance(view.part, ReviewPart):
            for_a_friend = (action for action in self.main.actions() if action in WITH_A_FRIEND)
            view = view._replace(actions=(Action.END_REVIEW, *for_a_friend, *view.actions))
        if task and task.failure:
            view = view._replace(failure=task.failure, actions=(Action.ASK_AGAIN, *view.actions))
        elif task and task.is_queued:
            view = view._replace(remark=view.remark._replace(footnote=QUEUED))
        warnings = self._context.archive.warnings
        return view._replace(warnings=warnings) if warnings else view

    def apply(self, command: Command, *, by_address: bool = False) -> Handover | None:
        """Carry out a command, or raise a NoughtsError that says why not and change nothing.

        If it leads to something that belongs on another page, that command is returned. So is a
        review or a tutorial, for a screen that opens those `by_address`.
        """
        with self._changing():
            while follow_up := self._route(command):
                if by_address and isinstance(follow_up, Look | Learn):
                    return follow_up
                if isinstance(follow_up, Handover) and not self._can_take(follow_up):
                    return follow_up
                command = follow_up
        return None

    def covered(self, token: str, move: int | None, game: GameType | None) -> "Session":
        """Return a session for a saved game's review, or a tutorial, over the same activity."""
        over = Session(self.main, self._context)
        if token == self.main.subject and Action.REVIEW in self.main.actions():
            over.apply(Action.REVIEW if move is None else ShowMove(move))
        elif token:
            archive = self._context.archive
            held = archive.with_token(token)
            if not (held and archive.person in (held.saved.owner, held.saved.guest)):
                raise RefusedError(NOT_YOURS)
            over.apply(look_at(held.saved, archive, move))
        if game:
            over.apply(Learn(game))
        return over

    def task(self) -> Task[Any] | None:
        """Return the work that is wanted now. When this changes, the last may be cancelled."""
        task = self._urgent_task()
        return None if task is None or task.failure else task

    def finish(self, task: Task[Result], outcome: Result | Exception) -> None:
        """Take a task's result or its error, unless it is no longer wanted."""
        with self._changing():
            if task is self.task():
                task.finish(outcome)

    def refresh(self) -> None:
        """Catch up with whatever another screen or another program has done."""
        with self._context.archive.up_to_date():
            self._catch_up()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Make a change to things as they are now, and then work out what follows from it."""
        with self._context.archive.up_to_date():
            self._catch_up()
            yield
            self._catch_up()

    def _catch_up(self) -> None:
        """Refresh each activity. A review ends when the game under it gives way to another."""
        self.main.refresh()
        if self._subject_under_the_look != self.main.subject:
            self.look = None
        if self.look:
            self.look.refresh()

    def _route(self, command: Command) -> Command | None:
        """Pass a command to the activity that it is meant for, and return any that follows."""
        look, task = self.look, self._urgent_task()
        is_for_the_look = isinstance(command, Action | ForTheBoard) and command not in WHAT_NEXT
        match command:
            case Action.HOW_TO_PLAY if (game := GameType.of(self.view().scene.position)).tutorial:
                return Learn(game)
            case Learn(game):
                self.tutorial = Tutorial(game, self._context.words)
            case Play() | Action.NEXT if self.tutorial:
                self.tutorial.apply(command)
            case _ if self.tutorial:  # anything else is meant for what is under it
                self.tutorial = None
                return None if command in (Action.SKIP, Action.START_PLAYING) else command
            case Action.ASK_AGAIN if task and task.failure:
                task.ask_again()
            case OpenStudy() if isinstance(self.main, Analysing):
                self.main = Analysing(command, self._context)
            case Look() | OpenStudy():
                self.look, self._subject_under_the_look = (
                    Analysing(command, self._context),
                    self.main.subject,
                )
            case Action.END_REVIEW if look:
                self.look = None
            case _ if look and is_for_the_look:
                return look.apply(command)
            case Resume():
                self.look = None
                return self.main.apply(command)
            case _:
                return self.main.apply(command)
        return None

    def _can_take(self, command: Handover) -> bool:
        """Tell whether this session can carry out what the analysis board has handed over."""
        if isinstance(command, Look | Learn):
            return True
        if isinstance(command, OpenStudy):  # on the page, the analysis board has its own address
            is_the_board = isinstance(self.main, Analysing) and self.main.is_the_board
            return is_the_board or not self._context.archive.is_served
        return isinstance(self.main, Playing) and not isinstance(command, Practise)

    def _urgent_task(self) -> Task[Any] | None:
        """Return the work that the screen is waiting for, even if it has failed."""
        return (self.tutorial or self.look or self.main).task()
