"""The series by link: opening one, finding it again, and listing a person's."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from weakref import WeakValueDictionary

from noughts.common.errors import RefusedError, StoreError
from noughts.play.session.commands import NewGame
from noughts.play.session.link import LinkGame
from noughts.play.session.link_seat import LinkSeat
from noughts.play.session.series import Series
from noughts.play.settings import NAMELESS_FRIEND, Settings
from noughts.play.store import rooms as stored
from noughts.play.store.database import OWNER
from noughts.play.store.game_rows import SavedGame
from noughts.rules.opponents import Friend
from noughts.screens.browser.page.kept_series import KeptSeries
from noughts.screens.browser.page.lobby import Lobby
from noughts.screens.browser.page.messages import WithAFriend
from noughts.screens.browser.page.rooms import Browser
from noughts.screens.browser.server import limits
from noughts.screens.browser.server.network import Site
from noughts.screens.browser.server.people import new_secret
from noughts.screens.browser.server.shared_series import SharedSeries

TOO_MANY = "You have {} games with friends, which is the limit. {}"


class Invitations:
    """The shared series. Each stays in memory for as long as one of its rooms does."""

    def __init__(self, lobby: Lobby, site: Site, on_change: Callable[[KeptSeries], None]) -> None:
        self._lobby, self._store, self._site, self._on_change = lobby, lobby.store, site, on_change
        self._open = WeakValueDictionary[str, SharedSeries]()

    def open(self, browser: Browser, settings: Settings) -> SharedSeries:
        """Return a series with a person's settings and an empty seat, a new one if need be."""
        seats = settings.seats._replace(opponent=Friend.BY_LINK, opponent_name=NAMELESS_FRIEND)
        settings = settings._replace(seats=seats, starter="me")
        for shared, _ in self._of(browser):
            is_free = shared.game.is_waiting and not shared.is_removed_by("host")
            if is_free and shared.series.settings[:2] == settings[:2]:
                return shared
        if browser.person != OWNER:
            self._refuse_too_many(browser)
        archive, rng, _ = self._lobby.context(browser.person)
        series = Series(settings, archive, rng, NewGame("me"))
        return self._shared(new_secret(), LinkGame(series))

    def at(self, link: str) -> SharedSeries:
        """Return a series, from memory or from the store, or raise RefusedError or StoreError."""
        if shared := self._open.get(link):
            return shared
        bookmark = stored.read_room(self._store.database, link)
        if bookmark is None or bookmark.settings.seats.opponent != Friend.BY_LINK:
            raise RefusedError("There is no game at this address. It may have expired.")
        archive, rng, _ = self._lobby.context(bookmark.owner)
        series = Series.at(bookmark, self._lobby.limits, archive, rng)
        holders = stored.read_holders(self._store.database, link)
        shared = self._shared(link, LinkGame(series, bookmark.asked))
        shared.holders, shared.removed = holders, dict(bookmark.removed)
        shared.game.unseen = set(bookmark.unseen)
        return shared

    def listed(self, browser: Browser) -> tuple[WithAFriend, ...]:
        """Describe the series in which a browser has a seat."""
        context, found = self._lobby.context(browser.person), []
        for shared, used in self._of(browser):
            seat = LinkSeat(shared.game, context)
            seat.role = shared.role_of(browser)
            removed = shared.is_removed_by(seat.role)
            found.append(
                WithAFriend(shared.link, seat.title, used, seat.standing, seat.awaited, removed)
            )
        return tuple(found)

    def with_game(self, game: SavedGame, browser: Browser) -> SharedSeries | None:
        """Return the series that a game was played in or, failing that, another of its players'."""
        theirs = [
            shared
            for shared, _ in self._of(browser)
            if (shared.series.owner, shared.series.guest) == (game.owner, game.guest)
        ]

        def has_it(shared: SharedSeries) -> bool:
            bookmark = shared.bookmark()
            return game.token in (bookmark.token, *bookmark.earlier)

        return max(theirs, key=has_it, default=None)

    def remove(self, link: str, browser: Browser, *, undo: bool) -> None:
        """Take a series off one player's list, or put it back. The friend notices nothing."""
        shared = self.at(link)
        if (role := shared.role_of(browser)) == "watcher":
            raise RefusedError("That game is not on your list.")
        shared.removed[role] = "" if undo else shared.state
        stored.save_removed(self._store, link, shared.bookmark())
        self._on_change(shared)

    def forget(self, shared: SharedSeries) -> None:
        self._open.pop(shared.link, None)

    def _refuse_too_many(self, browser: Browser) -> None:
        """Limit a visitor's invitations. Those that they have removed count for less."""
        own = {shared for shared, _ in self._of(browser) if shared.series.owner == browser.person}
        if self._store.is_behind:
            own |= {
                shared for shared in self._open.values() if shared.series.owner == browser.person
            }
        if len(own) >= limits.INVITATIONS_KEPT:
            raise RefusedError(TOO_MANY.format(len(own), "Old ones expire after a month."))
        count = sum(not shared.is_removed_by("host") for shared in own)
        if count >= limits.INVITATIONS_A_VISITOR:
            raise RefusedError(TOO_MANY.format(count, "Remove some in History."))

    def _of(self, browser: Browser) -> Iterator[tuple[SharedSeries, str]]:
        """Yield a browser's series and when each was used, latest first, if they can be read."""
        with suppress(StoreError):
            for link, used in stored.rooms_by_link(self._store.database, *browser):
                with suppress(RefusedError):  # a damaged one is left out
                    yield self.at(link), used

    def _shared(self, link: str, game: LinkGame) -> SharedSeries:
        shared = self._open[link] = SharedSeries(self._store, link, game, self._site)
        shared.on_change = self._on_change
        return shared
