"""Finding the room for a page: in memory, in the store, or new."""

import asyncio
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from random import Random
from weakref import WeakValueDictionary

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
from noughts.session.link import LinkGame
from noughts.session.link_seat import LinkSeat
from noughts.session.playing import Playing
from noughts.session.puzzling import Puzzling
from noughts.session.series import Series
from noughts.session.session import Session
from noughts.settings import NAMELESS, Choices, Limits, Settings
from noughts.store import rooms as stored
from noughts.store.database import OWNER
from noughts.web import limits, messages
from noughts.web.outbox import Screen
from noughts.web.pages import AnalysisPage, Home, LinkPage, Page, PuzzlePage, link_path
from noughts.web.people import Browser, new_secret
from noughts.web.rooms import Room, Services
from noughts.web.tables import LinkTable, Table

FIRST_OPPONENT = Ladder.LADDER


class Lobby:
    """A table stays in memory for as long as a room at it does."""

    def __init__(self, services: Services, seconds: float) -> None:
        """`seconds` is the time to think, in every room."""
        self.services, self._store, self._limits = services, services.store, Limits(seconds)
        self.reading_history: set[Screen] = set()
        self.door = asyncio.Lock()  # to the analysis boards
        self._rooms: dict[tuple[Page, Browser], Room] = {}
        self._links = WeakValueDictionary[str, LinkTable]()
        self._rng = Random()
        self._trouble = ""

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
        person, home = browser.person, self.room_for(Home(), browser).table
        assert home
        links = {room.link for room in self._shared(person) if room.owner == person}
        if self._store.trouble:
            links |= {table.link for table in self._links.values() if table.series.owner == person}
        if person != OWNER and len(links) >= limits.INVITATIONS_A_VISITOR:
            raise RefusedError(
                f"You have {len(links)} games with friends, which is the limit. See History."
            )
        seats = home.series.settings.seats._replace(opponent=Friend.BY_LINK, opponent_name="Friend")
        settings = home.series.settings._replace(seats=seats, starter="me")
        series = Series(settings, self._archive(person), self._rng, NewGame("me"))
        link = new_secret()
        table = LinkTable(self._store, link, LinkGame(series), self.services.site, {})
        self._links[link] = table
        self.room_for(LinkPage(link), browser)
        table.save()
        return link_path(link)

    def remove(self, link: str, browser: Browser) -> None:
        """Delete one of a person's invitations, or a series in which no game is under way."""
        table = self._link_table(link)
        if table.series.owner != browser.person or not table.can_be_removed:
            raise RefusedError(
                "Only whoever invited can remove that, and not in the middle of a game."
            )
        stored.remove_room(self._store, link)
        self._drop_links(lambda each: each is table)
        self._show_the_history(it for it in self.reading_history if it.browser == browser)

    def remember_name(self, browser: Browser, name: str) -> None:
        """Keep the name that somebody has given in a game by link, for their other games."""
        with suppress(RefusedError, StoreError):  # it is no reason to refuse the name here
            self.room_for(Home(), browser).apply(Change(Choices(name=name)))

    def history(self, browser: Browser) -> messages.History:
        """List a person's games, and their games with friends."""
        archive, friends = self._archive(browser.person), []
        for link, owner, used in self._shared(browser.person):
            with suppress(RefusedError, StoreError):  # a damaged one is left out
                table = self._link_table(link)
                seat = LinkSeat(table.game, Context(archive, self._rng, BY_LETTER))
                seat.role, (board, seats, *_) = table.role_of(browser), table.series.settings
                title = (
                    f"{'An invitation' if table.game.is_waiting else seats}, {board.short_title}"
                )
                removable = owner == browser.person and table.can_be_removed
                friends.append(messages.WithAFriend(link, title, used, seat.standing, removable))
        return messages.History(listing.history(archive), tuple(friends), browser.person == OWNER)

    def pass_on_the_news(self) -> None:
        """Show everyone a change of trouble, and the owner whatever another program has done."""
        before, self._trouble = self._trouble, str(self._store.trouble or "")
        if for_everyone := self._trouble != before:
            news = f"{self._trouble} {UNSAVED}" if self._trouble else "Saving has caught up."
            print(news, file=sys.stderr, flush=True)
        for room in self._rooms.values():
            if room.table and room.table.series.record.practice:  # it may just have become a copy
                room.table.save()
            if for_everyone or room.browser.person == OWNER:
                room.show()
        self._show_the_history(self.reading_history)

    def _show_the_history(self, screens: Iterable[Screen]) -> None:
        """Send some pages their lists afresh."""
        for screen in screens:
            self.services.outbox.send(screen, partial(self.history, screen.browser))

    def reload(self, visitor: str | None) -> None:
        """Drop the games by link of a visitor who is now the owner. Their pages load them anew."""
        self._store.sync()
        if visitor is None or self._store.is_behind:
            return
        browser = Browser(visitor, visitor)
        self._drop_links(lambda table: table.role_of(browser) != "watcher")

    def sign_others_out(self, browser: Browser) -> None:
        """Make this the owner's only browser. The others' pages come back as visitors'."""
        people = self.services.people
        people.keep_only(browser)
        print(f"Noughts is now at {self.services.site.address}/?key={people.key}", flush=True)
        self._store.sync()
        self._drop_links(lambda table: table.role_of(browser) != "watcher")
        in_rooms = (screen for room in self._rooms.values() for screen in room.screens)
        for screen in (*in_rooms, *self.reading_history):
            if screen.browser.person == OWNER and screen.browser != browser:
                screen.transport.abort()

    def _drop_links(self, is_stale: Callable[[LinkTable], bool]) -> None:
        """Drop some games by link from memory, and their pages with them."""
        for key, room in list(self._rooms.items()):
            if isinstance(table := room.table, LinkTable) and is_stale(table):
                del self._rooms[key]
                self._links.pop(table.link, None)
                for screen in room.screens:
                    screen.transport.abort()

    def tidy(self, idle_seconds: float) -> None:
        """Drop the rooms that nobody has looked at for a while."""
        long_ago = clock.elapsed() - idle_seconds
        for key, room in list(self._rooms.items()):
            if not room.screens and room.empty_since <= long_ago:
                del self._rooms[key]

    def _make_space(self) -> None:
        """Refuse a new room if memory is full of rooms in use."""
        if len(self._rooms) >= limits.ROOMS:
            self.tidy(idle_seconds=1)  # long enough for its last move to have been committed
        if len(self._rooms) >= limits.ROOMS:
            raise RefusedError("The server is full. Try again in a few minutes.")

    def _archive(self, person: str) -> Archive:
        """Return a person's saved games."""
        return Archive(self._store, person, served=True)

    def _shared(self, person: str) -> list[stored.Shared]:
        """Return a person's games with friends, as far as they can be read."""
        self._store.sync()
        with suppress(StoreError):
            return stored.rooms_by_link(self._store.database, person)
        return []

    def _activity(self, page: Page, context: Context) -> tuple[Activity, Table | None]:
        """Make what is done at an address."""
        match page:
            case AnalysisPage(record, review):
                look = Look(record, number=None if review else len(record.moves))
                return Analysing(look, context), None
            case PuzzlePage(board, mine):
                return Puzzling(board, context, mine=mine), None
            case LinkPage(link):
                table = self._link_table(link)
                return LinkSeat(table.game, context, self._usual_name(context.archive)), table
        own = self._own_table(context.archive)
        return Playing(own.series, context), own

    def _link_table(self, link: str) -> LinkTable:
        """Return a game with a friend, from memory or from the store."""
        if table := self._links.get(link):
            return table
        room = stored.read_room(self._store.database, link)
        if room is None or room.settings.seats.opponent != Friend.BY_LINK:
            raise RefusedError("There is no game at this address. It may have expired.")
        series = Series.at(room, self._limits, self._archive(room.owner), self._rng)
        holders = stored.read_holders(self._store.database, link)
        table = LinkTable(
            self._store, link, LinkGame(series, room.asked), self.services.site, holders
        )
        self._links[link] = table
        return table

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
