"""A room: one person's session at one address, the tabs that show it, and the job that it wants."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from noughts.common import clock
from noughts.play.formats.files import as_text
from noughts.play.formats.links import link_to
from noughts.play.session.commands import Command, Handover
from noughts.play.session.session import Session
from noughts.play.session.tasks import Task
from noughts.rules.game_type import GameType
from noughts.screens.browser.page import messages
from noughts.screens.browser.page.addresses import Page
from noughts.screens.browser.page.kept_series import KeptSeries
from noughts.screens.browser.page.messages import Message

Letter = Message | Callable[[], Message]


class Browser(NamedTuple):
    """Whose a browser is. `holder` is the hash of its own secret; one `person` may have several."""

    person: str
    holder: str


class Tab(ABC):
    """A page that is open in a browser."""

    def __init__(self, page: Page, browser: Browser) -> None:
        """The lobby gives it its room. History needs none."""
        self.page, self.browser = page, browser
        self.room: Room | None = None

    @abstractmethod
    def send(self, message: Letter) -> None:
        """Send a message after the next commit. A function is called then, to write it."""


class Thinker(Protocol):
    """Whatever does the rooms' jobs, without keeping a tab waiting."""

    def start(self, task: Task[Any], room: "Room") -> Callable[[], object]:
        """Have a job done, and then call the room's `finish` or `fail`. Return a way to stop it."""


class Room:
    """A session, which stays as it is while no tab shows it. One that plays has a `kept` series."""

    def __init__(
        self, thinker: Thinker, person: str, session: Session, kept: KeptSeries | None = None
    ) -> None:
        self.person, self.session, self.kept = person, session, kept
        self.tabs: set[Tab] = set()
        self.empty_since = clock.elapsed()
        self._thinker = thinker
        self._task: Task[Any] | None = None
        self._stop_thinking: Callable[[], object] | None = None

    def enter(self, tab: Tab) -> None:
        self.tabs.add(tab)
        self.show()

    def leave(self, tab: Tab) -> None:
        """Let a tab go. If it was the last, thinking stops."""
        self.tabs.discard(tab)
        self.empty_since = clock.elapsed()
        self._think()

    def apply(self, command: Command) -> Handover | None:
        """Carry out a command, and return any that it leaves for another page."""
        handover = self.session.apply(command)
        self.changed()
        return handover

    def finish(self, task: Task[Any], result: object) -> None:
        self._task = self._stop_thinking = None
        self.session.finish(task, result)
        self.changed()

    def fail(self, task: Task[Any], error: Exception) -> None:
        self._task = self._stop_thinking = None
        task.fail(error)
        self.show()

    def changed(self) -> None:
        """Save the series, and show the change."""
        if self.kept:
            self.kept.save()
        self._send_and_think()

    def show(self) -> None:
        """Catch up with what has happened elsewhere, and show that."""
        if self.tabs:
            self.session.refresh()
        self._send_and_think()

    def message(self) -> messages.ViewMessage:
        view, series = self.session.view(), self.kept and self.kept.series
        address = copyable = None
        if analysis := self.session.analysis:
            line, number = analysis.branches.line, analysis.branches.number
            address = link_to(line, number)
            copyable = messages.Copyable(as_text(line), str(line.positions[number]))
        return messages.ViewMessage(
            view=view,
            game=messages.shown_game(GameType.of(view.scene.position)),
            buttons=messages.buttons(view),
            settings=messages.shown_settings(series.settings, series.record) if series else None,
            link=None,
            address=address,
            copyable=copyable,
        )

    def _send_and_think(self) -> None:
        """Send each tab the view, and start any work that it waits for."""
        for tab in self.tabs:
            tab.send(self.message)
        self._think()

    def _think(self) -> None:
        """Work on the job that the session wants, and on no other, while a tab shows it."""
        task = self.session.task() if self.tabs else None
        if task is not self._task:
            if self._stop_thinking:
                self._stop_thinking()
            self._task = task
            self._stop_thinking = self._thinker.start(task, self) if task else None
