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
from noughts.screens.browser.page.addresses import Cover, Page
from noughts.screens.browser.page.kept_series import KeptSeries
from noughts.screens.browser.page.messages import Message

Letter = Message | Callable[[], Message]


class Browser(NamedTuple):
    """Whose a browser is. `holder` is the hash of its own secret; one `person` may have several."""

    person: str
    holder: str


class Tab(ABC):
    """A page that is open in a browser. If its address has a `cover`, `over` is that session."""

    def __init__(self, page: Page, browser: Browser) -> None:
        """The lobby gives it its room. History needs none."""
        self.page, self.browser = page, browser
        self.room: Room | None = None
        self.cover = Cover()
        self.over: Session | None = None

    @abstractmethod
    def send(self, message: Letter) -> None:
        """Send a message after the next commit. A function is called then, to write it."""

    @property
    def session(self) -> Session:
        assert self.room
        return self.over or self.room.session

    def view(self) -> Message:
        """Return what it shows or, if its review or tutorial has ended, the address to go on to."""
        assert self.room
        look, tutorial = self.session.look, self.session.tutorial
        review = Cover(self.cover.review, look.move_chosen) if look else Cover()
        now = review._replace(learn=self.cover.learn if tutorial else None)
        if (now.review, now.learn) != (self.cover.review, self.cover.learn):
            return messages.Turn(now.query)
        return self.room.message(self.session)._replace(cover=now.query)


Thinker = Callable[[str, Errand], None]  # starts a person's errand, and keeps no tab waiting


class Room:
    """A session, which stays as it is while no tab shows it. One that plays has a `kept` series."""

    def __init__(
        self, thinker: Thinker, person: str, session: Session, kept: KeptSeries | None = None
    ) -> None:
        self.person, self.session, self.kept = person, session, kept
        self.tabs: set[Tab] = set()
        self.empty_since = clock.elapsed()
        self._start = partial(thinker, person)
        self._jobs: dict[Session, Dispatcher] = {}

    def enter(self, tab: Tab) -> None:
        self.tabs.add(tab)
        self.show()

    def leave(self, tab: Tab) -> None:
        """Let a tab go. If it was the last, thinking stops."""
        self.tabs.discard(tab)
        self.empty_since = clock.elapsed()
        self._think()

    def cover(self, tab: Tab, cover: Cover) -> None:
        """Give a tab the review or the tutorial that its address asks for, or neither."""
        tab.over = self.session.covered(*cover) if cover.review or cover.learn else None
        tab.cover = cover

    def apply(self, command: Command, tab: Tab | None = None) -> Handover | None:
        """Carry out a command, and return any that it leaves for another address."""
        handover = (tab.session if tab else self.session).apply(command, by_address=True)
        self.changed()
        return handover

    def changed(self) -> None:
        if self.kept:
            self.kept.save()
        for over in self._shown() - {self.session}:
            over.refresh()
        self._send_and_think()

    def show(self) -> None:
        """Catch up with what has happened elsewhere, and show that."""
        for session in self._shown():
            session.refresh()
        self._send_and_think()

    def message(self, session: Session) -> messages.ViewMessage:
        view, series = session.view(), self.kept and self.kept.series
        address = copyable = None
        if analysis := session.analysis:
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

    def _shown(self) -> set[Session]:
        return {tab.over or self.session for tab in self.tabs}

    def _send_and_think(self) -> None:
        for tab in self.tabs:
            tab.send(tab.view)
        self._think()

    def _think(self) -> None:
        shown = self._shown()
        for session in self._jobs.keys() - shown:
            self._jobs.pop(session).cancel()
        for session in shown:
            if session not in self._jobs:
                self._jobs[session] = Dispatcher(self._start, self.changed)
            self._jobs[session].follow(session)
