"""The lobby gives each open tab its room, which is a session, and answers the tab's requests."""

from collections import defaultdict
from functools import partial
from random import Random

from noughts.coach.words import Words
from noughts.common import clock
from noughts.common.errors import RefusedError, StoreBusyError, StoreError
from noughts.play.session import listing
from noughts.play.session.activity import Activity, Context
from noughts.play.session.analysing import Analysing
from noughts.play.session.archive import Archive
from noughts.play.session.commands import Command, Learn, Look, NewGame, Open, OpenStudy, Practise
from noughts.play.session.puzzling import Puzzling
from noughts.play.session.series import Series
from noughts.play.session.session import Session
from noughts.play.session.starting import start_playing
from noughts.play.settings import NAMELESS, Limits, Settings
from noughts.play.store.database import OWNER
from noughts.play.store.rooms import Bookmark, read_room
from noughts.play.store.store import Store
from noughts.rules import Mark
from noughts.rules.opponents import Friend, Ladder
from noughts.rules.record import Seats
from noughts.screens.browser.page import messages, requests
from noughts.screens.browser.page.addresses import (
    PLAIN_PAGES,
    AnalysisPage,
    Cover,
    HistoryPage,
    Home,
    Page,
    PuzzlePage,
    read_cover,
    review_path,
)
from noughts.screens.browser.page.kept_series import KeptSeries
from noughts.screens.browser.page.rooms import Browser, Room, Tab, Thinker

WORDS = Words(numbers=False, brief=True)
NO_SUCH_PAGE = "There is no page at this address."


class Lobby:
    """The rooms that are in memory, and each person's open tabs."""

    def __init__(self, store: Store, thinker: Thinker, seconds: float, server: str = "") -> None:
        """`seconds` is the time to think. `server` is the public address, if there is a server."""
        self.store, self.thinker, self.limits, self.rng = store, thinker, Limits(seconds), Random()
        self.rooms: dict[tuple[Page, Browser], Room] = {}
        self.tabs: dict[str, set[Tab]] = defaultdict(set)
        self._options = messages.options(server)

    def enter(self, tab: Tab, *, is_reconnecting: bool = False) -> None:
        page, browser = tab.page, tab.browser
        tab.send(self._options)
        if isinstance(page, HistoryPage):
            self.show_list(tab)
        else:
            was_open = self.key(page, browser) in self.rooms
            tab.room = self.room_for(page, browser)
            if isinstance(page, AnalysisPage) and page.game and was_open and not is_reconnecting:
                tab.room.session = self._session(page, browser)  # back to the address's game
            tab.room.cover(tab, tab.cover)
            tab.room.enter(tab)
        self.tabs[browser.person].add(tab)

    def leave(self, tab: Tab) -> None:
        self.tabs[tab.browser.person].discard(tab)
        if not self.tabs[tab.browser.person]:
            del self.tabs[tab.browser.person]
        if tab.room:
            tab.room.leave(tab)

    def answer(self, tab: Tab, request: requests.Request) -> messages.Answer | None:
        """Carry out a request, or raise the reason why not. A command's answer is the next view."""
        match request:
            case requests.Ping():
                return messages.Pong()
            case requests.Visit(cover) if tab.room:
                tab.room.cover(tab, read_cover(f"?{cover}"))
                tab.room.show()
                return None
            case Open():
                return self.send_to(Home(), request, tab.browser)
            case requests.Reopen(name):
                return self.send_to(AnalysisPage(), OpenStudy(name), tab.browser)
            case requests.Save(form) if tab.room and (analysis := tab.session.analysis):
                return messages.File(f"noughts.{form}", analysis.written(form))
            case requests.Press(action):
                return self.apply(tab, action)
            case requests.Choose():
                return self.apply(tab, request.as_command())
        if not isinstance(request, requests.SessionCommand):
            raise RefusedError(requests.NOT_UNDERSTOOD)
        return self.apply(tab, request)

    def apply(self, tab: Tab, command: Command) -> messages.GoTo | messages.Turn | None:
        """Give a tab's session a command. If that leads to another page, say which."""
        if tab.room is None:
            raise RefusedError(requests.NOT_UNDERSTOOD)
        match handover := tab.room.apply(command, tab):
            case None:
                return None
            case Look(game=game, number=number) if game:
                return messages.Turn(Cover(game.token, number).query)
            case Learn(game):
                return messages.Turn(tab.cover._replace(learn=game).query)
            case Practise():
                return self.send_to(PuzzlePage(mine=True), handover, tab.browser)
            case OpenStudy():
                return self.send_to(AnalysisPage(), handover, tab.browser)
        return self.send_to(Home(), handover, tab.browser)

    def send_to(self, page: Page, command: Command, browser: Browser) -> messages.GoTo:
        """Carry out a command on one of a person's own pages, and send them there."""
        look = self.room_for(page, browser).apply(command)
        path = next(path for path in PLAIN_PAGES if PLAIN_PAGES[path] == page)
        game = look.game if isinstance(look, Look) else None
        return messages.GoTo(review_path(path, game.token) if game else path)

    def room_for(self, page: Page, browser: Browser) -> Room:
        if (key := self.key(page, browser)) not in self.rooms:
            self.rooms[key] = self.new_room(page, browser)
        return self.rooms[key]

    def key(self, page: Page, browser: Browser) -> tuple[Page, Browser]:
        """Name a room. All of one person's browsers share it."""
        return page, Browser(browser.person, browser.person)

    def new_room(self, page: Page, browser: Browser) -> Room:
        if not isinstance(page, Home):
            return Room(self.thinker, browser.person, self._session(page, browser))
        context, link = self.context(browser.person), home_link(browser.person)
        try:
            session, series = self._carry_on(read_room(self.store.database, link), context)
        except StoreBusyError:
            raise  # a lock is waited out, but no other failure stops play
        except StoreError:
            link += " meanwhile"  # so that it does not replace the one that could not be read
            session, series = self._carry_on(None, context)
        kept = KeptSeries(self.store, link, series)
        kept.on_change = self.show_lists_with
        return Room(self.thinker, browser.person, session, kept)

    def tidy(self, idle_seconds: float) -> None:
        """Drop the rooms that nobody has looked at for a while."""
        long_ago = clock.elapsed() - idle_seconds
        for key, room in list(self.rooms.items()):
            if not room.tabs and room.empty_since <= long_ago:
                del self.rooms[key]

    def context(self, person: str) -> Context:
        return Context(Archive(self.store, person, served=True), self.rng, WORDS)

    def show_afresh(self, person: str) -> None:
        """Show a person's tabs what another program has done."""
        for tab in self.tabs.get(person, ()):
            self.show_list(tab)
        for room in {tab.room for tab in self.tabs.get(person, ()) if tab.room}:
            if room.kept and room.kept.series.record.practice:  # a clash may have made a copy
                room.kept.save()
            room.show()

    def show_lists_with(self, kept: KeptSeries) -> None:
        """Bring up to date each list that shows a series."""
        for tab in self.tabs.get(kept.series.owner, ()):
            if isinstance(tab.page, HistoryPage):
                self.show_list(tab)

    def show_list(self, tab: Tab) -> None:
        if isinstance(tab.page, HistoryPage):
            tab.send(partial(self.history, tab.browser))

    def history(self, browser: Browser) -> messages.History:
        archive = self.context(browser.person).archive
        return messages.History(listing.history(archive), listing.studies(archive))

    def _session(self, page: Page, browser: Browser) -> Session:
        context = self.context(browser.person)
        activity: Activity
        match page:
            case AnalysisPage(game):
                activity = Analysing(
                    Look(game.record, number=game.at) if game else OpenStudy(), context
                )
            case PuzzlePage(board, mine):
                activity = Puzzling(board, context, mine=mine)
            case _:
                raise RefusedError(NO_SUCH_PAGE)
        return Session(activity, context)

    def _carry_on(self, bookmark: Bookmark | None, context: Context) -> tuple[Session, Series]:
        """Take up a person's own series where it was left, or else start them on the ladder."""
        archive = context.archive
        if bookmark and bookmark.settings.seats.opponent != Friend.BY_LINK:
            return start_playing(Settings(limits=self.limits), bookmark, context)
        name = archive.last_seats().name if archive.person == OWNER else NAMELESS
        seats = Seats(name, Mark.X, Ladder.LADDER, Ladder.LADDER)
        return start_playing(Settings(seats=seats, limits=self.limits), NewGame("x"), context)


def home_link(person: str) -> str:
    """Return the name under which a person's own series is stored. No address can reach it."""
    return f"home {person}"
