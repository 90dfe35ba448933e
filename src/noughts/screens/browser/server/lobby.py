"""The server's lobby, which adds what takes more than one browser: friends, devices and limits."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from noughts.common.errors import RefusedError, StoreError
from noughts.common.text import folded, read_name
from noughts.play.session.archive import UNSAVED
from noughts.play.session.commands import Change, Join, Open
from noughts.play.session.playing import look_at
from noughts.play.settings import NAMELESS, NAMELESS_FRIEND, Choices
from noughts.play.store.database import OWNER
from noughts.play.store.rooms import read_room
from noughts.play.store.store import Store
from noughts.rules.opponents import Friend
from noughts.screens.browser.page import messages, requests
from noughts.screens.browser.page.addresses import (
    HistoryPage,
    Home,
    LinkPage,
    Page,
    link_path,
    review_path,
)
from noughts.screens.browser.page.kept_series import KeptSeries
from noughts.screens.browser.page.lobby import Lobby, home_link
from noughts.screens.browser.page.rooms import Browser, Room, Tab
from noughts.screens.browser.server import limits
from noughts.screens.browser.server.invitations import Invitations
from noughts.screens.browser.server.log import tell
from noughts.screens.browser.server.network import Site
from noughts.screens.browser.server.outbox import Outbox, SocketTab
from noughts.screens.browser.server.people import People, is_a_secret, link_holder
from noughts.screens.browser.server.pools import WorkerPools
from noughts.screens.browser.server.shared_series import LinkRoom, SharedSeries, with_a_qr_code

SIGNED_OUT = "Other browsers are signed out. Noughts has printed a new owner's address."
BRINGS_YOU = (
    "It brings your name, your level and your games here, and adds the games of this browser."
    " Sign out, in History, undoes that."
)
NOT_YOU = (
    "This browser is somebody else's. Its own games are kept apart, and come back with Sign out,"
    " in History."
)


class ServerLobby(Lobby):
    def __init__(self, store: Store, site: Site, seconds: float) -> None:
        """`seconds` is the time to think, in every room."""
        self.site, self.outbox, self.people = site, Outbox(store), People(store)
        self.pools = WorkerPools(self.outbox)
        super().__init__(store, self.pools.start, seconds, site.address)
        self._invitations = Invitations(self, site, self.show_lists_with)
        self._stale_lists: dict[Tab, None] = {}  # in order, and each once
        self._has_stale_lists = asyncio.Event()
        self._former_visitors: set[Browser] = set()
        self._trouble = ""

    def enter(self, tab: Tab, *, is_reconnecting: bool = False) -> None:
        """Also tell the home page of any friend who is waiting."""
        if isinstance(room := self.rooms.get(self.key(tab.page, tab.browser)), LinkRoom):
            room.seat.usual_name = self._usual_name(tab.browser.person)
        super().enter(tab, is_reconnecting=is_reconnecting)
        if isinstance(tab.page, Home):
            self.show_list(tab)

    def leave(self, tab: Tab) -> None:
        self._stale_lists.pop(tab, None)
        super().leave(tab)

    def answer(self, tab: Tab, request: requests.Request) -> messages.Answer | None:
        """Carry out a request that only a server can, or else pass it on."""
        browser, room = tab.browser, tab.room
        match request:
            case requests.Invite():
                return self._invite(browser)
            case requests.Remove(link, undo):
                self._invitations.remove(link, browser, undo=undo)
            case requests.Carry():
                return self._private_link(tab)
            case requests.Claim(secret):
                self._claim(tab, secret)
            case requests.Inspect(secret):
                return self._whose(browser, secret)
            case requests.SignOut() if self.people.can_sign_out(browser):
                self.people.sign_out(browser)
                self.outbox.after_commit(partial(self._reload, browser.person))
            case requests.SignOthersOut() if browser.person == OWNER:
                self._sign_others_out(browser)
                return messages.Notice(SIGNED_OUT)
            case Open(game_id) if address := self._open_with_the_friend(game_id, browser):
                return address
            case Join(name) if isinstance(room, LinkRoom):
                room.apply(Join(read_name(name.strip() or NAMELESS_FRIEND)))
                self._remember_name(browser, name)
            case requests.Choose("name", name) if isinstance(room, LinkRoom):
                room.apply(request.as_command())
                self._remember_name(browser, name)
            case _:
                return super().answer(tab, request)
        return None

    def key(self, page: Page, browser: Browser) -> tuple[Page, Browser]:
        """In a game by link, one person's browsers may have different seats."""
        return (page, browser) if isinstance(page, LinkPage) else super().key(page, browser)

    def new_room(self, page: Page, browser: Browser) -> Room:
        """Make a page's room, unless memory is full of rooms that are in use."""
        if len(self.rooms) >= limits.ROOMS:
            self.tidy(idle_seconds=1)  # long enough for its last move to have been committed
        if len(self.rooms) >= limits.ROOMS:
            raise RefusedError("The server is full. Try again in a few minutes.")
        if not isinstance(page, LinkPage):
            return super().new_room(page, browser)
        shared, context = self._invitations.at(page.link), self.context(browser.person)
        return LinkRoom(self.thinker, browser, shared, context, self._usual_name(browser.person))

    def show_lists_with(self, kept: KeptSeries) -> None:
        """A shared series is on both players' lists, and on their home pages."""
        if not isinstance(kept, SharedSeries):
            return super().show_lists_with(kept)
        for person in {kept.series.owner, kept.series.guest, *kept.holders}:
            for tab in self.tabs.get(person, ()) if person is not None else ():
                self.show_list(tab)
        return None

    def show_list(self, tab: Tab) -> None:
        if isinstance(tab.page, Home | HistoryPage):
            self._stale_lists[tab] = None
            self._has_stale_lists.set()

    async def keep_lists_fresh(self) -> None:
        """Make the lists one at a time, as a long one takes a while."""
        while await self._has_stale_lists.wait():
            async with self.outbox.turn():
                if tab := next(iter(self._stale_lists), None):
                    del self._stale_lists[tab]
                    tab.send(partial(self._list_for, tab))
                else:
                    self._has_stale_lists.clear()

    def on_changes(self) -> None:
        """Show everyone a change of trouble, and the owner whatever another program has done."""
        before, self._trouble = self._trouble, str(self.store.trouble or "")
        if self._trouble != before:
            tell(f"{self._trouble} {UNSAVED}" if self._trouble else "Saving has caught up.")
        self._drop_former_visitors()
        for person in list(self.tabs) if self._trouble != before else [OWNER]:
            self.show_afresh(person)

    def become(self, browser: Browser, person: str) -> Browser:
        """Make a visitor's browser another person's. Its tabs are cut, and come back as theirs."""
        self._former_visitors.add(browser)
        self.outbox.after_commit(self._drop_former_visitors)
        return self.people.become(browser, person, is_the_same=self._may_be(browser, person))

    def _may_be(self, browser: Browser, person: str) -> bool:
        """Two who have played each other, or have given different names, are two people."""
        names = {folded(self._usual_name(one)) for one in (browser.person, person)}
        return len(names - {folded(NAMELESS)}) < 2 and not self.people.have_met(
            browser.person, person
        )

    def _whose(self, browser: Browser, secret: str) -> messages.Whose:
        person = self.people.behind_link(secret)
        if person is None:
            return messages.Whose("This is a private link", "It brings a seat in this game here.")
        name = self._usual_name(person)
        title = "This is a private link" if name == NAMELESS else f"This is {name}'s private link"
        if self._may_be(browser, person):
            return messages.Whose(title, BRINGS_YOU)
        return messages.Whose(title.replace("is a private", "is your friend's private"), NOT_YOU)

    def _reload(self, person: str) -> None:
        """Drop what was loaded for a person. Their tabs come back, and find it as stored."""
        self._drop_links(lambda shared: person in (shared.series.owner, shared.series.guest))
        self.rooms = {key: room for key, room in self.rooms.items() if room.person != person}
        for tab in self.tabs.get(person, ()):
            _cut(tab)

    def _list_for(self, tab: Tab) -> messages.History | messages.Waiting:
        """Make History, or the home page's list of the friends who are waiting."""
        browser, friends = tab.browser, self._invitations.listed(tab.browser)
        if isinstance(tab.page, Home):
            return messages.Waiting(
                tuple(friend for friend in friends if friend.awaited and not friend.removed)
            )
        return self.history(browser)._replace(
            friends=friends,
            is_owner=browser.person == OWNER,
            can_sign_out=self.people.can_sign_out(browser),
        )

    def _invite(self, browser: Browser) -> messages.GoTo:
        home = self.room_for(Home(), browser).kept
        assert home
        shared = self._invitations.open(browser, home.series.settings)
        self.room_for(LinkPage(shared.link), browser).changed()
        return messages.GoTo(link_path(shared.link))

    def _open_with_the_friend(self, game_id: int, browser: Browser) -> messages.GoTo | None:
        """Review a game by link in its own series, so that the way back leads to the friend."""
        archive = self.context(browser.person).archive
        game = archive.game(game_id)
        if not game or game.record.seats.opponent != Friend.BY_LINK or game.record.to_move:
            return None
        look_at(game.saved, archive)  # which refuses a game with no moves
        if not (shared := self._invitations.with_game(game.saved, browser)):
            return None
        return messages.GoTo(review_path(link_path(shared.link), game.saved.token))

    def _usual_name(self, person: str) -> str:
        with suppress(StoreError):
            if home := read_room(self.store.database, home_link(person)):
                return home.settings.seats.name
        return NAMELESS

    def _remember_name(self, browser: Browser, name: str) -> None:
        """Keep a name given in a game by link. At the owner's, another would be another person."""
        if name.strip() and (
            browser.person != OWNER or self._usual_name(browser.person) == NAMELESS
        ):
            with suppress(RefusedError, StoreError):  # it is no reason to refuse the name here
                self.room_for(Home(), browser).apply(Change(Choices(name=read_name(name))))

    def _private_link(self, tab: Tab) -> messages.PrivateLink:
        """Make an address by which another device becomes this person, at the same page."""
        room, path = tab.room, "/history"
        if isinstance(room, LinkRoom) and room.seat.role == "watcher":
            raise RefusedError("Only a player has a seat to carry over.")
        self.room_for(Home(), tab.browser).changed()  # so that there is a person to expire with
        secret = self.people.new_link(tab.browser.person)
        if isinstance(room, LinkRoom):
            if len(room.shared.holders) >= limits.HOLDERS:
                raise RefusedError("This game has been carried to too many devices.")
            room.shared.let_in(link_holder(secret), room.seat.role)
            path = link_path(room.shared.link)
        link = with_a_qr_code(f"{self.site.address}{path}#seat={secret}")
        return messages.PrivateLink(link, self.site.shared)

    def _claim(self, tab: Tab, secret: str) -> None:
        """Follow a private link. The owner stays the owner, and is only given the seat."""
        browser, room, person = tab.browser, tab.room, self.people.behind_link(secret)
        shared = room.shared if isinstance(room, LinkRoom) else None
        role = shared.holders.get(link_holder(secret)) if shared and is_a_secret(secret) else None
        if person is None and role is None:
            raise RefusedError("That private link does not work any more. Make a new one.")
        if shared and role and shared.role_of(browser) not in (role, "watcher"):
            raise RefusedError("This browser already has the other seat in that game.")
        is_moving = person is not None and browser.person not in (person, OWNER)
        if not (role or is_moving or browser.person == person):
            raise RefusedError("This is the owner's browser, so it cannot become a visitor's.")
        if person is not None and is_moving:
            browser = self.become(browser, person)
        if (
            shared
            and role
            and shared.role_of(browser) != role
            and len(shared.holders) < limits.HOLDERS
        ):
            shared.let_in(browser.holder, role)
            shared.show_everyone()
        tab.send(messages.GoTo(link_path(shared.link) if shared else "/history"))

    def _sign_others_out(self, browser: Browser) -> None:
        """Make this the owner's only browser. The others' tabs come back as visitors'."""
        if self.store.trouble:
            raise self.store.trouble
        self.people.keep_only(browser)
        tell(f"Noughts is now at {self.site.address}/#key={self.people.key}", sys.stdout)
        for tab in self.tabs[OWNER]:
            if tab.browser != browser:
                _cut(tab)
        self.outbox.after_commit(lambda: self._drop_links(lambda _: True))  # seats may have changed

    def _drop_former_visitors(self) -> None:
        """Drop all that was loaded for visitors who are now somebody else, once that is saved."""
        if self.store.trouble or not (former := self._former_visitors):
            return
        self._former_visitors = set()
        self._drop_links(
            lambda shared: any(shared.role_of(visitor) != "watcher" for visitor in former)
        )
        people = {browser.person for browser in former}
        self.rooms = {key: room for key, room in self.rooms.items() if room.person not in people}
        for tab in (tab for person in people for tab in self.tabs.get(person, ())):
            _cut(tab)

    def _drop_links(self, is_stale: Callable[[SharedSeries], bool]) -> None:
        """Drop some series by link from memory. Their tabs reconnect, and find them as stored."""
        for key, room in list(self.rooms.items()):
            if isinstance(room, LinkRoom) and is_stale(room.shared):
                del self.rooms[key]
                self._invitations.forget(room.shared)
                for tab in room.tabs:
                    _cut(tab)


def _cut(tab: Tab) -> None:
    """End a tab's connection, once it has been sent what is waiting for it."""
    assert isinstance(tab, SocketTab)
    tab.cut()
