"""A series with a friend by link: who may sit at it, and the room in which each of them sees it."""

from functools import cached_property

import segno

from noughts.play.formats.links import link_to
from noughts.play.session.activity import Context
from noughts.play.session.link import LinkGame, Role
from noughts.play.session.link_seat import LinkSeat
from noughts.play.session.session import Session
from noughts.play.store.rooms import Bookmark, save_holder
from noughts.play.store.store import Store
from noughts.screens.browser.page.addresses import link_path
from noughts.screens.browser.page.kept_series import KeptSeries
from noughts.screens.browser.page.messages import Link, LinkStatus, ViewMessage
from noughts.screens.browser.page.rooms import Browser, Room, Tab, Thinker
from noughts.screens.browser.server.network import Site


class SharedSeries(KeptSeries):
    """A seat belongs to the person who took it. `holders` gives the role of anyone else let in.

    `removed` has, for each role that has taken it off its list, how the series stood then.
    """

    def __init__(self, store: Store, link: str, game: LinkGame, site: Site) -> None:
        super().__init__(store, link, game.series)
        self.game, self.site = game, site
        self.holders: dict[str, str] = {}
        self.removed: dict[str, str] = {}
        self.rooms: set[LinkRoom] = set()  # that a tab shows

    def role_of(self, browser: Browser) -> Role:
        held = self.holders.get(browser.holder) or self.holders.get(browser.person)
        if held is None and browser.person in (self.series.owner, self.series.guest):
            held = "host" if browser.person == self.series.owner else "guest"
        return "host" if held == "host" else "guest" if held == "guest" else "watcher"

    def let_in(self, holder: str, role: str) -> None:
        self.holders[holder] = role
        save_holder(self._store, self.link, holder, role)

    @property
    def state(self) -> str:
        """A name for how it stands, which changes with each move and each request."""
        request = self.game.open_request
        return f"{self.game.state} {request and request.mark}"

    def is_removed_by(self, role: Role) -> bool:
        """Tell whether it is off a player's list. It comes back if the friend plays on."""
        return self.removed.get(role) == self.state

    def show_everyone(self) -> None:
        self.game.present = {self.role_of(room.browser) for room in self.rooms}
        for room in self.rooms:
            room.show()

    def bookmark(self) -> Bookmark:
        """Note any request too, and who has removed it."""
        removed, unseen = tuple(self.removed.items()), tuple(sorted(self.game.unseen))
        return super().bookmark()._replace(asked=self.game.asked, removed=removed, unseen=unseen)

    def save(self) -> None:
        """Once a removed series has come back, it stays, even if a move is taken back."""
        self.removed = {role: state for role, state in self.removed.items() if state == self.state}
        super().save()

    @cached_property
    def invitation(self) -> Link:
        return with_a_qr_code(self.site.address + link_path(self.link))


class LinkRoom(Room):
    """One browser's view of a shared series. A change in any such room is shown in all."""

    def __init__(
        self, thinker: Thinker, browser: Browser, shared: SharedSeries, context: Context, name: str
    ) -> None:
        """`name` is the one that they would join under."""
        self.browser, self.shared = browser, shared
        self.seat = LinkSeat(shared.game, context, name)
        self.seat.role = shared.role_of(browser)
        super().__init__(thinker, browser.person, Session(self.seat, context), shared)

    def enter(self, tab: Tab) -> None:
        self.tabs.add(tab)
        self.shared.rooms.add(self)
        if self.seat.role != "watcher":
            self.shared.game.unseen.discard(self.seat.role)
            self.shared.save()  # a game that its players look at does not expire
        self.shared.show_everyone()

    def leave(self, tab: Tab) -> None:
        super().leave(tab)
        if not self.tabs:
            self.shared.rooms.discard(self)
            self.shared.show_everyone()

    def changed(self) -> None:
        self.shared.save()
        self.shared.show_everyone()

    def show(self) -> None:
        """Show the game from this browser's seat, which it may only just have taken."""
        self.seat.role = self.shared.role_of(self.browser)
        super().show()

    def message(self, session: Session) -> ViewMessage:
        """Add this browser's place, and the address of a game that is over."""
        message, seat, shared = super().message(session), self.seat, self.shared
        waiting, played = shared.game.is_waiting, shared.series.record
        invitation = shared.invitation if waiting and seat.role == "host" else None
        status = LinkStatus(
            seat.role, seat.name, seat.request_told, waiting, invitation, shared.site.shared
        )
        address = link_to(played) if played.moves and played.to_move is None else None
        return message._replace(link=status, address=message.address or address)


def with_a_qr_code(address: str) -> Link:
    code = segno.make_qr(address, mask=2)  # to try all eight masks would hold up every game
    return Link(address, tuple("".join(map(str, row)) for row in code.matrix))
