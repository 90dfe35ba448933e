"""What a session asks of the thing that a person is doing."""

from random import Random
from typing import Any, NamedTuple, Protocol

from noughts.coach.words import Words
from noughts.common.errors import RefusedError
from noughts.play.session.archive import Archive
from noughts.play.session.commands import Action, Command
from noughts.play.session.tasks import Task
from noughts.play.session.view import View


class Context(NamedTuple):
    """What every activity needs: one person's saved games, random numbers, and their words."""

    archive: Archive
    rng: Random
    words: Words


class Activity(Protocol):
    """Playing, puzzling, or looking at a game."""

    @property
    def subject(self) -> str:
        """A name for what it is busy with. When that changes, any review over it ends."""

    def refresh(self) -> None:
        """Catch up with the game and the store. `view`, `actions` and `task` change nothing."""

    def view(self) -> View:
        """Return what the screen shows."""

    def actions(self) -> tuple[Action, ...]:
        """Return what may be done now, the likeliest first."""

    def apply(self, command: Command) -> Command | None:
        """Carry out a command, or return the one that it amounts to. A refusal changes nothing."""

    def task(self) -> Task[Any] | None:
        """Return the most urgent work that has no result yet."""


def offered(*offers: tuple[Action, object]) -> tuple[Action, ...]:
    """Keep the actions whose conditions hold."""
    return tuple([action for action, possible in offers if possible])


def refusal(command: Command) -> RefusedError:
    if command in (Action.UNDO, Action.TAKE_BACK):
        return RefusedError("There is no move to undo.")
    name = f"'{command.caption}'" if isinstance(command, Action) else "That"
    return RefusedError(f"{name} is not possible just now.")
