"""A table: a series that is kept at an address and, in a game by link, who may sit at it."""

from collections.abc import Callable
from functools import cached_property

from noughts.errors import RefusedError
from noughts.session.link import LinkGame, Role
from noughts.session.link_seat import LinkSeat
from noughts.session.series import Series
from noughts.store import rooms as stored
from noughts.store.store import Store
from noughts.web.addresses import Site
from noughts.web.messages import Link, LinkStatus, link_to
from noughts.web.pages import link_path
from noughts.web.people import Browser, hashed, is_a_secret, new_secret

MOST_HOLDERS = 40  # of a game's two seats: its private links, and the browsers that used them


class Table:
    """`viewers` has, for each browser that is looking, the call that shows it the game afresh."""

    def __init__(self, store: Store, link: str, series: Series) -> None:
        """`link` is its name in the store."""
        self.link, self.series, self._store = link, series, store
        self.viewers: dict[Browser, Callable[[], None]] = {}
        self._saved: stored.Bookmark | None = None

    def save(self) -> None:
        """Store what a restart would need, if that has changed or it was only just loaded."""
        if (bookmark := self._bookmark()) != self._saved:
            self._saved = bookmark
            stored.save_room(self._store, self.link, bookmark)

    def show_everyone(self) -> None:
        """Show the game to all who are looking."""
        for show in self.viewers.values():
            show()

    def _bookmark(self) -> stored.Bookmark:
        """Note where play has got to."""
        return self.series.bookmark()


class LinkTable(Table):
    """A seat belongs to whoever took it, and to those they let in."""

    def __init__(
        self, store: Store, link: str, game: LinkGame, site: Site, holders: dict[str, str]
    ) -> None:
        """`holders` gives the role of each private link, and of each browser that has used one."""
        super().__init__(store, link, game.series)
        self.game, self._site, self._holders = game, site, holders

    def role_of(self, browser: Browser) -> Role:
        """Return where a browser sits."""
        held = self._holders.get(browser.holder) or self._holders.get(browser.person)
        if held is None and browser.person in (self.series.owner, self.series.guest):
            held = "host" if browser.person == self.series.owner else "guest"
        return "host" if held == "host" else "guest" if held == "guest" else "watcher"

    def status(self, seat: LinkSeat) -> LinkStatus:
        """Describe a page's place."""
        role, waiting = seat.role, self.game.is_waiting
        invitation = self._invitation if waiting and role == "host" else None
        return LinkStatus(
            role, seat.name, seat.request_told, waiting, invitation, self._site.shared
        )

    def show_everyone(self) -> None:
        """Show the game, and who is there."""
        self.game.present = set(map(self.role_of, self.viewers))
        super().show_everyone()

    def private_link(self, browser: Browser) -> Link:
        """Make an address that lets another device into a browser's seat."""
        if (role := self.role_of(browser)) == "watcher":
            raise RefusedError("Only a player has a seat to carry over.")
        secret = new_secret()
        self._let_in(f"link {hashed(secret)}", role)
        return link_to(f"{self._invitation.address}#seat={secret}")

    def claim(self, browser: Browser, secret: str) -> None:
        """Seat a browser that has a private link."""
        role = self._holders.get(f"link {hashed(secret)}") if is_a_secret(secret) else None
        if role is None:
            raise RefusedError("That private link is not for this game.")
        if self.role_of(browser) == "watcher":
            self._let_in(browser.person, role)
        self.show_everyone()

    def may_remove(self, browser: Browser) -> bool:
        """Tell whether a browser's person made the invitation, and would cut no game short."""
        record = self.series.record
        return browser.person == self.series.owner and not (record.moves and record.to_move)

    def _bookmark(self) -> stored.Bookmark:
        """Note any request too."""
        return super()._bookmark()._replace(asked=self.game.asked)

    @cached_property
    def _invitation(self) -> Link:
        """The game's own address."""
        return link_to(self._site.address + link_path(self.link))

    def _let_in(self, holder: str, role: str) -> None:
        """Add a holder of a seat."""
        if len(self._holders) >= MOST_HOLDERS:
            raise RefusedError("This game has been carried to too many devices.")
        self._holders[holder] = role
        stored.save_holder(self._store, self.link, holder, role)
