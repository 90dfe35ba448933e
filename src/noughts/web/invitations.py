"""The games by link: opening one, finding it again, listing a person's, and removing it."""

from contextlib import suppress
from random import Random
from weakref import WeakValueDictionary

from noughts.coach.words import BY_LETTER
from noughts.errors import RefusedError, StoreError
from noughts.opponents import Friend
from noughts.session.activity import Context
from noughts.session.archive import Archive
from noughts.session.commands import NewGame
from noughts.session.link import LinkGame
from noughts.session.link_seat import LinkSeat
from noughts.session.series import Series
from noughts.settings import Limits, Settings
from noughts.store import rooms as stored
from noughts.store.database import OWNER
from noughts.store.store import Store
from noughts.web import limits
from noughts.web.addresses import Site
from noughts.web.messages import WithAFriend
from noughts.web.people import Browser, new_secret
from noughts.web.tables import LinkTable


class Invitations:
    """A table stays in memory for as long as a room at it does."""

    def __init__(self, store: Store, site: Site, thinking: Limits, rng: Random) -> None:
        """Start with none in memory."""
        self._store, self._site, self._thinking, self._rng = store, site, thinking, rng
        self._tables = WeakValueDictionary[str, LinkTable]()

    def open(self, person: str, settings: Settings) -> LinkTable:
        """Make a table with a person's settings, and an empty seat for a friend."""
        links = {room.link for room in self._shared(person) if room.owner == person}
        if self._store.trouble:
            links |= {table.link for table in self._tables.values() if table.series.owner == person}
        if person != OWNER and len(links) >= limits.INVITATIONS_A_VISITOR:
            raise RefusedError(
                f"You have {len(links)} games with friends, which is the limit."
                " Remove some in History."
            )
        seats = settings.seats._replace(opponent=Friend.BY_LINK, opponent_name="Friend")
        settings = settings._replace(seats=seats, starter="me")
        series = Series(settings, self._archive(person), self._rng, NewGame("me"))
        return self._lay(new_secret(), LinkGame(series), {})

    def table(self, link: str) -> LinkTable:
        """Return a table, from memory or from the store, or raise RefusedError or StoreError."""
        if table := self._tables.get(link):
            return table
        room = stored.read_room(self._store.database, link)
        if room is None or room.settings.seats.opponent != Friend.BY_LINK:
            raise RefusedError("There is no game at this address. It may have expired.")
        series = Series.at(room, self._thinking, self._archive(room.owner), self._rng)
        holders = stored.read_holders(self._store.database, link)
        return self._lay(link, LinkGame(series, room.asked), holders)

    def listed(self, browser: Browser) -> tuple[WithAFriend, ...]:
        """Describe the games in which a browser has a seat."""
        context, found = Context(self._archive(browser.person), self._rng, BY_LETTER), []
        for link, _, used in self._shared(browser.person):
            with suppress(RefusedError, StoreError):  # a damaged one is left out
                table = self.table(link)
                seat, settings = LinkSeat(table.game, context), table.series.settings
                seat.role = table.role_of(browser)
                who = "An invitation" if table.game.is_waiting else settings.seats
                title, removable = f"{who}, {settings.board.short_title}", table.may_remove(browser)
                found.append(WithAFriend(link, title, used, seat.standing, removable))
        return tuple(found)

    def remove(self, table: LinkTable, browser: Browser) -> None:
        """Delete a table from the store."""
        if not table.may_remove(browser):
            raise RefusedError("Only whoever invited can remove that, and not during a game.")
        stored.remove_room(self._store, table.link)
        self._store.sync()

    def forget(self, table: LinkTable) -> None:
        """Have a table read from the store when it is next wanted."""
        self._tables.pop(table.link, None)

    def _lay(self, link: str, game: LinkGame, holders: dict[str, str]) -> LinkTable:
        """Put a table in memory."""
        table = self._tables[link] = LinkTable(self._store, link, game, self._site, holders)
        return table

    def _shared(self, person: str) -> list[stored.Shared]:
        """Return a person's games with friends, as far as they can be read."""
        self._store.sync()
        with suppress(StoreError):
            return stored.rooms_by_link(self._store.database, person)
        return []

    def _archive(self, person: str) -> Archive:
        """Return a person's saved games."""
        return Archive(self._store, person, served=True)
