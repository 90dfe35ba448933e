"""A room: one person's session at one address, the tabs that show it, and the job that it wants."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from noughts.common import clock
from noughts.play.formats.files import as_text
from noughts.play.formats.links import link_to
from noughts.play.session.commands import Command, Handover
from noughts.play.session.errands import Dispatcher, Errand
from noughts.play.session.session import Session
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


Thinker = Callable[[str, Errand], None]  # starts a person's errand, and keeps no tab waiting


class Room:
    """A session, which stays as it is while no tab shows it. One that plays has a `kept` series."""

    def __init__(
        self, thinker: Thinker, person: str, session: Session, kept: KeptSeries | None = None
    ) -> None:
        self.person, self.session, self.kept = person, session, kept
        self.tabs: set[Tab] = set()
        self.empty_since = clock.elapsed()
        self._jobs = Dispatcher(partial(thinker, person), self.changed)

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

    def changed(self) -> None:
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
        for tab in self.tabs:
            tab.send(self.message)
        self._think()

    def _think(self) -> None:
        if self.tabs:
            self._jobs.follow(self.session)
        else:
            self._jobs.cancel()
