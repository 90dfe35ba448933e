"""Finding the room for a page: in memory, in the file, or new."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from random import Random
from time import monotonic
from typing import TypeVar

from noughts.errors import RefusedError
from noughts.game import Game
from noughts.rules import Mark
from noughts.session.archive import Archive
from noughts.session.commands import HOST, NewRound, Open
from noughts.session.link import LinkSession
from noughts.session.play import Session
from noughts.session.puzzles import PuzzleSession
from noughts.session.series import Series
from noughts.settings import HUMAN, LINK, Settings
from noughts.store import rooms as stored
from noughts.store.database import OWNER, Database
from noughts.store.games import Games, SavedGame
from noughts.web import limits
from noughts.web.pages import Page
from noughts.web.people import new_secret
from noughts.web.rooms import LinkRoom, Room, Services

READ_SECONDS = 2.0  # of waiting for a lock, in a thread; then the page is told to try again
FIRST_OPPONENT = "medium"

Found = TypeVar("Found")


class Lobby:
    """The rooms in memory, by link. The file is read in threads, so no game waits for it."""

    def __init__(self, services: Services, seconds: float | None) -> None:
        """`seconds` is the time to think, in every room."""
        self.services, self.seconds = services, seconds
        self._rooms: dict[str, Room] = {}
        self._invitations: dict[str, set[str]] = {}  # the links of each person's rooms in memory
        self._rng = Random()

    def archive(self, person: str) -> Archive:
        """Return a person's saved games."""
        return Archive(self.services.saver, person, served=True)

    async def room_for(self, page: Page, path: str, person: str) -> Room:
        """Return a page's room, or raise RefusedError. The history belongs to the home room."""
        link = {
            "link": page.link,
            "review": path,
            "puzzles": f"{path} {person}",
            "my puzzles": f"{path} {person}",
        }.get(page.kind, f"home {person}")
        if link not in self._rooms:
            self._make_space()
            room = await asyncio.to_thread(self._build, page, link, person)
            if link not in self._rooms:  # or another page has asked for it meanwhile
                self._add(room)
        return self._rooms[link]

    async def shared_rooms(self, person: str) -> list[stored.SavedRoom]:
        """Return a person's games with friends."""
        await self.services.outbox.saved()
        rooms = await asyncio.to_thread(self._read, lambda base: stored.rooms_by_link(base, person))
        return rooms or []

    async def invite(self, person: str, settings: Settings) -> str:
        """Open a game for a friend to join, and return its link."""
        saved = {room.link for room in await self.shared_rooms(person) if room.owner == person}
        count = len(saved | self._invitations.get(person, set()))
        if person != OWNER and count >= limits.INVITATIONS_A_VISITOR:
            raise RefusedError(
                f"You have {count} games with friends, which is the limit. History lists them."
            )
        self._make_space()
        session = LinkSession(settings, self.archive(person), self._rng)
        self._add(room := LinkRoom(self.services, new_secret(), session, person, {}))
        room.save()
        return room.link

    def tidy(self, idle_seconds: float) -> None:
        """Drop the rooms that nobody has looked at for a while, if they can be read back."""
        saver, now = self.services.saver, monotonic()
        safe = saver is not None and not saver.failure and not saver.locked
        for link, room in list(self._rooms.items()):
            has_a_game = room.owner is not None and isinstance(room.session, Series)
            limit = limits.UNSAVED_IDLE_SECONDS if has_a_game and not safe else idle_seconds
            if not room.screens and now - room.empty_since >= limit:
                del self._rooms[link]
                if room.owner in self._invitations:
                    self._invitations[room.owner].discard(link)
        self._invitations = {person: links for person, links in self._invitations.items() if links}

    def _make_space(self) -> None:
        """Refuse a new room if memory is full of rooms in use."""
        if len(self._rooms) >= limits.ROOMS:
            self.tidy(idle_seconds=1)  # long enough for its last move to have been committed
        if len(self._rooms) >= limits.ROOMS:
            raise RefusedError("The server is full. Try again in a few minutes.")

    def _add(self, room: Room) -> None:
        """Keep a room in memory."""
        self._rooms[room.link] = room
        if isinstance(room, LinkRoom) and room.owner is not None:
            self._invitations.setdefault(room.owner, set()).add(room.link)

    def _build(self, page: Page, link: str, person: str) -> Room:
        """Make or load a room."""
        if page.game:
            return Room(self.services, link, self._to_review(page.game), owner=None)
        if page.kind in ("puzzles", "my puzzles"):
            mine = page.kind == "my puzzles"
            puzzles = PuzzleSession(page.rules, self.archive(person), self._rng, mine=mine)
            return Room(self.services, link, puzzles, person)
        saved = self._read(lambda database: stored.read_room(database, link))
        if page.kind != "link":
            return Room(self.services, link, self._at_home(person, saved), person)
        if saved is None or saved.bookmark.settings.opponent != LINK:
            raise RefusedError("There is no game at this address. It may have expired.")
        session = LinkSession(saved.bookmark.settings, self.archive(saved.owner), self._rng)
        session.seat_guest(saved.guest)
        self._restore(session, saved)
        holders = self._read(lambda database: stored.read_seats(database, link))
        return LinkRoom(self.services, link, session, saved.owner, holders or {})

    def _at_home(self, person: str, saved: stored.SavedRoom | None) -> Session:
        """Carry on a person's own series, or start one."""
        archive = self.archive(person)
        name = archive.last_settings().name if person == OWNER else Settings().name
        settings = Settings(
            name=name, opponent=FIRST_OPPONENT, opponent_name=FIRST_OPPONENT, seconds=self.seconds
        )
        session = Session(settings, archive, self._rng, NewRound("x"))
        if saved and saved.bookmark.settings.opponent != LINK:
            self._restore(session, saved)
        elif person == OWNER:
            session.offer_to_resume()
        return session

    def _restore(self, session: Series, saved: stored.SavedRoom) -> None:
        """Put a series back where it was, with this run's time to think."""
        bookmark = saved.bookmark
        game = self._read(
            lambda base: Games(base, saved.owner, lambda _: None).with_token(bookmark.token)
        )
        settings = bookmark.settings._replace(seconds=self.seconds)
        session.return_to(bookmark._replace(settings=settings), game)

    def _to_review(self, game: Game) -> Session:
        """Make a session that holds just one game, and saves nothing."""
        settings = Settings(game.position.rules, "X", Mark.X, HUMAN, "O")
        session = Session(settings, Archive(served=True), self._rng, NewRound("x"))
        played = SavedGame(
            None, datetime.now(UTC), settings, game.first, False, game.moves, game.position.status
        )
        session.apply(HOST, Open(played))
        session.leave(HOST)
        return session

    def _read(self, read: Callable[[Database], Found]) -> Found | None:
        """Read from the file, if there is one that works. A lock raises StoreBusyError."""
        saver = self.services.saver
        return saver.read(read, READ_SECONDS) if saver else None
