"""A room: one session, the pages that are looking at it, and its job."""

import asyncio
from functools import cached_property
from time import monotonic
from typing import NamedTuple

from noughts.errors import RefusedError
from noughts.session.activity import Activity
from noughts.session.commands import HOST, Command, Join, Play, Role, Seat
from noughts.session.jobs import PAUSE_SECONDS, Job, why_it_failed
from noughts.session.link import LinkSession
from noughts.session.series import Series
from noughts.store import rooms as stored
from noughts.store.database import OWNER
from noughts.store.saver import Saver
from noughts.web import messages
from noughts.web.addresses import Site
from noughts.web.lanes import Lanes
from noughts.web.messages import Message
from noughts.web.outbox import Outbox, Screen
from noughts.web.pages import link_path
from noughts.web.people import hashed, is_a_secret, new_secret

MOST_HOLDERS = 40  # of a room's two seats: its private links, and the browsers that used them
UNSAVED = "Games cannot be saved just now, so they last only while the server runs."


class Services(NamedTuple):
    """What every room uses."""

    site: Site
    outbox: Outbox
    lanes: Lanes
    saver: Saver | None


class Room:
    """The `owner`'s pages all share the host's seat. With no owner, everybody watches."""

    def __init__(self, services: Services, link: str, session: Activity, owner: str | None) -> None:
        """`link` is the room's name in the lobby, and in the file."""
        self.link, self.session, self.owner = link, session, owner
        self.screens: set[Screen] = set()
        self.empty_since = monotonic()
        self._services = services
        self._job: Job | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._saved: stored.SavedRoom | None = None

    def enter(self, screen: Screen) -> None:
        """Seat a page, and show it the game."""
        self.screens.add(screen)
        screen.seat = self._seat(screen)
        self.session.arrive(screen.seat)
        self.changed()

    def exit(self, screen: Screen) -> None:
        """Let a page go. The host's review stays where it is, to be there after a reload."""
        self.screens.discard(screen)
        self.empty_since = monotonic()
        if screen.seat != HOST:
            self.session.leave(screen.seat)
        self.changed()

    def apply(self, screen: Screen, command: Command) -> None:
        """Carry out a page's command."""
        self.session.apply(screen.seat, command)
        if self._saved is None or not isinstance(command, Play):  # a move changes only its game
            self.save()
        self.changed()

    def save(self) -> None:
        """Store what a restart would need, if that has changed or the room was only just loaded."""
        session, saver = self.session, self._services.saver
        if saver and self.owner is not None and isinstance(session, Series):
            guest = session.guest if isinstance(session, LinkSession) else None
            room = stored.SavedRoom(self.link, self.owner, guest, session.bookmark())
            if room != self._saved:
                self._saved = room
                stored.save_room(saver, room)

    def changed(self) -> None:
        """Show every page its view, and think about what the session wants, while anyone looks."""
        for screen in self.screens:
            self.show(screen)
        job = self.session.pending() if self.screens else None
        if job != self._job:
            if self._thinking:
                self._thinking.cancel()
            self._job = job
            self._thinking = asyncio.create_task(self._think(job)) if job else None

    def show(self, screen: Screen) -> None:
        """Send one page its view."""
        self._services.outbox.send(screen, self._message)

    def _seat(self, screen: Screen) -> Seat:
        """Return where a page sits."""
        return HOST if screen.person == self.owner else screen.seat

    def _message(self, screen: Screen) -> Message:
        """Describe a page's view. Only the owner is told the paths in a warning."""
        message = messages.view_message(self.session.view(screen.seat))
        if message["warning"] and screen.person != OWNER:
            saver = self._services.saver
            message["warning"] = UNSAVED if saver and saver.failure else ""
        if message["reviewLink"]:
            message["reviewLink"] = self._services.site.address + message["reviewLink"]
        message["role"] = screen.seat.role
        return message

    async def _think(self, job: Job) -> None:
        """Have a job done, and give the session its result."""
        due = monotonic() + (PAUSE_SECONDS if job.is_a_move else 0)
        try:
            result = await self._services.lanes.do(job)
        except Exception as error:
            self.session.fail(job, why_it_failed(error))
        else:
            await asyncio.sleep(due - monotonic())
            self.session.finish(job, result)
        self._job = self._thinking = None
        if job.is_a_move and self._saved is None:
            self.save()
        self.changed()


class LinkRoom(Room):
    """A game with a friend. A seat belongs to whoever took it, and to those they let in."""

    session: LinkSession

    def __init__(
        self,
        services: Services,
        link: str,
        session: LinkSession,
        owner: str,
        holders: dict[str, str],
    ) -> None:
        """`holders` gives the role of each private link, and of each browser that has used one."""
        super().__init__(services, link, session, owner)
        self._holders = holders

    def apply(self, screen: Screen, command: Command) -> None:
        """Carry out a page's command. Joining seats all of that browser's pages."""
        if not isinstance(command, Join):
            super().apply(screen, command)
            return
        if screen.seat.role != "guest":  # or Join was pressed twice, which is no fault
            self.session.apply(screen.seat, command)
            self.session.seat_guest(screen.person)
        self._reseat()

    def private_link(self, screen: Screen) -> str:
        """Make an address that lets another device into this page's seat."""
        if screen.seat.role == "watcher":
            raise RefusedError("Only a player has a seat to carry over.")
        secret = new_secret()
        self._let_in(f"link {hashed(secret)}", screen.seat.role)
        return f"{self._address}#seat={secret}"

    def claim(self, screen: Screen, secret: str) -> None:
        """Seat a browser that has a private link."""
        role = self._holders.get(f"link {hashed(secret)}") if is_a_secret(secret) else None
        if role is None:
            raise RefusedError("That private link is not for this game.")
        if screen.seat.role == "watcher":
            self._let_in(screen.person, role)
        self._reseat()

    @property
    def _address(self) -> str:
        """The invitation."""
        return self._services.site.address + link_path(self.link)

    @cached_property
    def _invitation(self) -> Message:
        """The invitation, as the host's page shows it."""
        shared = self._services.site.shared
        return {"link": self._address, "qr": messages.qr_code(self._address), "shared": shared}

    def _let_in(self, holder: str, role: str) -> None:
        """Add a holder of a seat."""
        if len(self._holders) >= MOST_HOLDERS:
            raise RefusedError("This game has been carried to too many devices.")
        self._holders[holder] = role
        if self._services.saver:
            stored.save_seat(self._services.saver, self.link, holder, role)

    def _reseat(self) -> None:
        """Move the pages whose right to a seat has changed."""
        for screen in self.screens:
            self.session.leave(screen.seat)
            screen.seat = self._seat(screen)
            self.session.arrive(screen.seat)
        self.save()
        self.changed()

    def _seat(self, screen: Screen) -> Seat:
        """Return where a page sits. Each has a seat of its own, so that its leaving is noticed."""
        carried = self._holders.get(screen.person)
        role: Role = "watcher"
        if screen.person == self.owner or carried == "host":
            role = "host"
        elif screen.person == self.session.guest or carried == "guest":
            role = "guest"
        return Seat(role, id(screen))

    def _message(self, screen: Screen) -> Message:
        """Add the invitation, while it is open."""
        message = super()._message(screen)
        message["waiting"] = waiting = self.session.guest is None
        if waiting and screen.seat.role == "host":
            message["invitation"] = self._invitation
        return message
