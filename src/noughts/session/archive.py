"""One person's part of the store, for a session: no failure here ever stops play."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from noughts.errors import StoreBusyError, StoreError
from noughts.opponents import Opponent, OutsideBot
from noughts.players.programs import is_present
from noughts.record import Record, Seats
from noughts.settings import Settings
from noughts.store.database import OWNER
from noughts.store.game_rows import SavedGame
from noughts.store.games import Games, Totals
from noughts.store.store import HeldGame, Store

UNSAVED = "Play goes on unsaved, and saving will catch up when it can."
FOR_VISITORS = "The server cannot use its saved games just now."

Found = TypeVar("Found")


class Archive:
    """What cannot be read is treated as not there, and `warnings` says why."""

    def __init__(self, store: Store, person: str = OWNER, *, served: bool = False) -> None:
        """One that is `served` offers no bots, and leaves the commits to the server."""
        self.store, self.person, self._served = store, person, served
        self._problems: dict[str, None] = {}  # in order, and each once
        self._games = Games(store.database, person, self._note_damage)

    @property
    def warnings(self) -> tuple[str, ...]:
        """What is wrong just now. Only the owner is told of paths."""
        trouble = self.store.trouble
        if self.person != OWNER:
            return (f"{FOR_VISITORS} {UNSAVED}",) if trouble else ()
        return (*self._problems, f"{trouble} {UNSAVED}") if trouble else tuple(self._problems)

    @contextmanager
    def up_to_date(self) -> Iterator[None]:
        """Let a change start from what other programs have written, and commit it afterwards."""
        if self.person == OWNER:  # no other program opens a visitor's games
            self.store.refresh()
        yield
        if not self._served:
            self.store.sync()

    def can_play(self, opponent: Opponent) -> bool:
        """Tell whether a game against this opponent can be played at this screen."""
        return not (self._served and isinstance(opponent, OutsideBot)) and is_present(opponent)

    def can_resume(self, record: Record) -> bool:
        """Tell whether a game can go on at this screen."""
        return record.to_move is not None and self.can_play(record.seats.opponent)

    def from_own_side(self, game: SavedGame) -> Record:
        """Return a game with this person in its first seat, though they may have been the guest."""
        record = game.record
        is_guest = game.guest == self.person != game.owner
        return record._replace(seats=record.seats.for_the_guest) if is_guest else record

    def last_seats(self) -> Seats:
        """Return who played the newest game, with the usual opponent if its own has gone."""
        own = (game for game in self._games.newest_first() if game.owner == self.person)
        last, usual = self._read(lambda: next(own, None)), Settings().seats
        seats = last.record.seats if last else usual
        if self.can_play(seats.opponent):
            return seats
        return usual._replace(name=seats.name, mark=seats.mark)

    def unfinished(self, besides: HeldGame | None = None) -> HeldGame | None:
        """Return the game that was played last, of those that can be resumed."""
        held = map(self.store.hold, self._games.unfinished())
        others = (game for game in held if game is not besides and self.can_resume(game.record))
        return self._read(lambda: next(others, None))

    def game(self, game_id: int) -> HeldGame | None:
        """Return one of this person's games."""
        saved = self._read(lambda: self._games.with_id(game_id))
        return self.store.hold(saved) if saved else None

    def with_token(self, token: str) -> HeldGame | None:
        """Return a game that a bookmark names. This raises StoreError, as it may well be there."""
        if held := self.store.held(token):
            return held
        saved = self._games.with_token(token)
        return self.store.hold(saved) if saved else None

    def recent(self, count: int) -> list[SavedGame]:
        """Return the newest games."""
        return self._read(lambda: list(islice(self._games.newest_first(), count))) or []

    def totals(self) -> list[Totals]:
        """Return the results against each opponent."""
        return self._read(self._games.totals) or []

    def _note_damage(self, game_id: int) -> None:
        """Warn of a game that is skipped."""
        self._problems[self.store.database.skipping(game_id)] = None

    def _read(self, read: Callable[[], Found]) -> Found | None:
        """Read if that is possible now. The store watches a lock, and has news when it goes."""
        try:
            return read()
        except StoreBusyError as error:
            self.store.report(error)
        except StoreError as error:
            if not self.store.trouble:
                self._problems[str(error)] = None
        return None
