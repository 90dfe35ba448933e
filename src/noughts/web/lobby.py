"""Finding the room for a page: in memory, in the store, or new."""

import asyncio
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from random import Random

from noughts import clock
from noughts.coach.words import BY_LETTER
from noughts.errors import RefusedError, StoreBusyError, StoreError
from noughts.opponents import Friend, Ladder
from noughts.record import Seats
from noughts.rules import Mark
from noughts.session import listing
from noughts.session.activity import Activity, Context
from noughts.session.analysing import Analysing
from noughts.session.archive import UNSAVED, Archive
from noughts.session.commands import Change, Handover, Look, NewGame, Practise
from noughts.session.link_seat import LinkSeat
from noughts.session.playing import Playing
from noughts.session.puzzling import Puzzling
from noughts.session.series import Series
from noughts.session.session import Session
from noughts.settings import NAMELESS, Choices, Limits, Settings
from noughts.store import rooms as stored
from noughts.store.database import OWNER
from noughts.web import limits, messages
from noughts.web.invitations import Invitations
from noughts.web.log import tell
from noughts.web.outbox import Screen
from noughts.web.pages import AnalysisPage, Home, LinkPage, Page, PuzzlePage, link_path
from noughts.web.people import Browser
from noughts.web.rooms import Room, Services
from noughts.web.tables import LinkTable, Table

FIRST_OPPONENT = Ladder.LADDER


class Lobby:
    """All the rooms that are in memory."""

    def __init__(self, services: Services, seconds: float) -> None:
        """`seconds` is the time to think, in every room."""
        self.services, self._store, self._limits = services, services.store, Limits(seconds)
        self.reading_history: set[Screen] = set()
        self.door = asyncio.Lock()  # to the analysis boards
        self._rooms: dict[tuple[Page, Browser], Room] = {}
        self._rng = Random()
        self._invitations = Invitations(self._store, services.site, self._limits, self._rng)
        self._trouble = ""
        self._former_visitors: list[Browser] = []

    def room_for(self, page: Page, browser: Browser) -> Room:
        """Return a page's room, or raise RefusedError or StoreError."""
        browser = _whose(page, browser)
        if (page, browser) not in self._rooms:
            self._make_space()
            context = Context(self._archive(browser.person), self._rng, BY_LETTER)
            activity, table = self._activity(page, context)
            session = Session(activity, context)
            self._rooms[page, browser] = Room(self.services, browser, session, table)
        return self._rooms[page, browser]

    def open_room(self, page: Page, browser: Browser) -> Room | None:
        """Return a page's room if it is in memory."""
        return self._rooms.get((page, _whose(page, browser)))

    def hand_over(self, command: Handover, browser: Browser) -> str:
        """Take a game or some puzzles to the person's page for those, and return its address."""
        path = "/puzzles/mine" if isinstance(command, Practise) else "/"
        page = PuzzlePage(mine=True) if isinstance(command, Practise) else Home()
        self.room_for(page, browser).apply(command)
        return path

    def invite(self, browser: Browser) -> str:
        """Open a game for a friend to join, and return its address."""
        home = self.room_for(Home(), browser).table
        assert home
        table = self._invitations.open(browser.person, home.series.settings)
        self.room_for(LinkPage(table.link), browser)
        table.save()
        return link_path(table.link)

    def remove(self, link: str, browser: Browser) -> None:
        """Delete one of a person's games by link, and show their History without it."""
        self._invitations.remove(table := self._invitations.table(link), browser)
        self._invitations.forget(table)
        self._drop_links(lambda each: each is table)
        self._show_the_history(it for it in self.reading_history if it.browser == browser)

    def remember_name(self, browser: Browser, name: str) -> None:
        """Keep the name that somebody has given in a game by link, for their other games."""
        with suppress(RefusedError, StoreError):  # it is no reason to refuse the name here
            self.room_for(Home(), browser).apply(Change(Choices(name=name)))

    def history(self, browser: Browser) -> messages.History:
        """List a person's games, and their games with friends."""
        friends = self._invitations.listed(browser)
        games = listing.history(self._archive(browser.person))
        return messages.History(games, friends, is_owner=browser.person == OWNER)

    def pass_on_the_news(self) -> None:
        """Show everyone a change of trouble, and the owner whatever another program has done."""
        before, self._trouble = self._trouble, str(self._store.trouble or "")
        if for_everyone := self._trouble != before:
            tell(f"{self._trouble} {UNSAVED}" if self._trouble else "Saving has caught up.")
        self._drop_former_seats()
        for room in self._rooms.values():
            if room.table and room.table.series.record.practice:  # it may just have become a copy
                room.table.save()
            if for_everyone or room.browser.person == OWNER:
                room.show()
        self._show_the_history(self.reading_history)

    def reload(self, visitor: str | None) -> None:
        """Have the games by link of a visitor who is now the owner loaded anew."""
        self._store.sync()
        if visitor:
            self._former_visitors.append(Browser(visitor, visitor))
        self._drop_former_seats()

    def sign_others_out(self, browser: Browser) -> None:
        """Make this the owner's only browser. The others' pages come back as visitors'."""
        if self._store.trouble:
            raise self._store.trouble
        people = self.services.people
        people.keep_only(browser)
        tell(f"Noughts is now at {self.services.site.address}/?key={people.key}", sys.stdout)
        self._store.sync()
        self._drop_links(lambda _: True)  # any of them may have a seat that has changed hands
        in_rooms = (screen for room in self._rooms.values() for screen in room.screens)
        for screen in (*in_rooms, *self.reading_history):
            if screen.browser.person == OWNER and screen.browser != browser:
                screen.transport.abort()

    def tidy(self, idle_seconds: float) -> None:
        """Drop the rooms that nobody has looked at for a while."""
        long_ago = clock.elapsed() - idle_seconds
        for key, room in list(self._rooms.items()):
            if not room.screens and room.empty_since <= long_ago:
                del self._rooms[key]

    def _show_the_history(self, screens: Iterable[Screen]) -> None:
        """Send some pages their lists afresh."""
        for screen in screens:
            self.services.outbox.send(screen, partial(self.history, screen.browser))

    def _drop_former_seats(self) -> None:
        """Drop the games in which a seat has passed to the owner, once the file says so."""
        if self._former_visitors and not self._store.is_behind:
            former, self._former_visitors = self._former_visitors, []
            self._drop_links(lambda table: any(table.role_of(it) != "watcher" for it in former))

    def _drop_links(self, is_stale: Callable[[LinkTable], bool]) -> None:
        """Drop some games by link from memory, and their pages with them."""
        for key, room in list(self._rooms.items()):
            if isinstance(table := room.table, LinkTable) and is_stale(table):
                del self._rooms[key]
                self._invitations.forget(table)
                for screen in room.screens:
                    screen.transport.abort()

    def _make_space(self) -> None:
        """Refuse a new room if memory is full of rooms in use."""
        if len(self._rooms) >= limits.ROOMS:
            self.tidy(idle_seconds=1)  # long enough for its last move to have been committed
        if len(self._rooms) >= limits.ROOMS:
            raise RefusedError("The server is full. Try again in a few minutes.")

    def _archive(self, person: str) -> Archive:
        """Return a person's saved games."""
        return Archive(self._store, person, served=True)

    def _activity(self, page: Page, context: Context) -> tuple[Activity, Table | None]:
        """Make what is done at an address."""
        match page:
            case AnalysisPage(record, review):
                look = Look(record, number=None if review else len(record.moves))
                return Analysing(look, context), None
            case PuzzlePage(board, mine):
                return Puzzling(board, context, mine=mine), None
            case LinkPage(link):
                table = self._invitations.table(link)
                return LinkSeat(table.game, context, self._usual_name(context.archive)), table
        own = self._own_table(context.archive)
        return Playing(own.series, context), own

    def _usual_name(self, archive: Archive) -> str:
        """Return the name that a person plays under at home."""
        with suppress(StoreError):
            if home := stored.read_room(self._store.database, f"home {archive.person}"):
                return home.settings.seats.name
        return NAMELESS

    def _own_table(self, archive: Archive) -> Table:
        """Carry on a person's own series. A lock is waited out, but no other failure stops play."""
        link = f"home {archive.person}"
        try:
            room = stored.read_room(self._store.database, link)
            if room and room.settings.seats.opponent != Friend.BY_LINK:
                return Table(self._store, link, Series.at(room, self._limits, archive, self._rng))
        except StoreBusyError:
            raise
        except StoreError:
            link += " meanwhile"  # so that it does not replace the one that could not be read
        name = archive.last_seats().name if archive.person == OWNER else NAMELESS
        seats = Seats(name, Mark.X, FIRST_OPPONENT, FIRST_OPPONENT)
        settings = Settings(seats=seats, limits=self._limits)
        return Table(self._store, link, Series(settings, archive, self._rng, NewGame("x")))


def _whose(page: Page, browser: Browser) -> Browser:
    """One person's browsers share a room, but for a game by link, where each may have a seat."""
    return browser if isinstance(page, LinkPage) else Browser(browser.person, browser.person)
