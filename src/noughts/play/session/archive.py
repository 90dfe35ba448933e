"""One person's part of the store, for a session: no failure here ever stops play."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from noughts.bots.commands import is_confined, is_present
from noughts.coach.findings import Finding
from noughts.coach.puzzles import Puzzle
from noughts.common.errors import StoreBusyError, StoreError
from noughts.play.settings import Settings
from noughts.play.store.database import OWNER
from noughts.play.store.game_rows import SavedGame
from noughts.play.store.games import Games, Totals
from noughts.play.store.ladder import LadderResults
from noughts.play.store.lessons import day_due, due_lessons
from noughts.play.store.rooms import Bookmark, read_room, save_room
from noughts.play.store.store import HeldGame, Store
from noughts.position import Position
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Opponent, OutsideBot
from noughts.rules.record import Record, Seats

WINDOW = "window"  # its name among the rooms, where no address can reach it
UNSAVED = "Play goes on unsaved, and saving will catch up when it can."
FOR_VISITORS = "The server cannot use its saved games just now."

Found = TypeVar("Found")


class Archive:
    """One person's saved things. What cannot be read counts as missing: `warnings` says why."""

    def __init__(self, store: Store, person: str = OWNER, *, served: bool = False) -> None:
        """On a page it is `served`: it then offers no bots, and the server does the commits."""
        self.store, self.person, self.is_served = store, person, served
        self.typed: set[Opponent] = set()  # the opponents that have been asked for in this run
        self._problems: dict[str, None] = {}  # in order, and each once
        self._games = Games(store.database, person, self._note_damage)
        self.ladder = LadderResults(store, person)

    @property
    def warnings(self) -> tuple[str, ...]:
        """What is wrong just now. Only the owner is told of paths."""
        trouble = self.store.trouble
        if self.person != OWNER:
            return (f"{FOR_VISITORS} {UNSAVED}",) if trouble else ()
        return *self._problems, *self.store.refused, *([f"{trouble} {UNSAVED}"] if trouble else [])

    @contextmanager
    def up_to_date(self) -> Iterator[None]:
        """Let a change start from what other programs have written, and commit it afterwards."""
        if self.person == OWNER:  # no other program opens a visitor's games
            self.store.refresh()
        yield
        if not self.is_served:
            self.store.sync()

    def can_play(self, opponent: Opponent) -> bool:
        """A bot that cannot be confined runs only if it has been typed, and not just stored."""
        if self.is_served and isinstance(opponent, OutsideBot):
            return False
        return is_present(opponent) and (opponent in self.typed or is_confined(opponent))

    def can_resume(self, record: Record) -> bool:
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

    def remembered_settings(self) -> Settings | None:
        bookmark = self._read(lambda: read_room(self.store.database, WINDOW))
        return bookmark.settings if bookmark else None

    def remember(self, bookmark: Bookmark) -> None:
        with self.up_to_date():
            save_room(self.store, WINDOW, bookmark)

    def played_last(self) -> HeldGame | None:
        own = (
            saved
            for saved in self.store.unsaved
            if saved.owner == self.person and saved.guest is None
        )
        played = [game for game in own if game.record.was_played]
        last = played[-1] if played else self._read(self._games.played_last)
        return self.store.hold(last) if last else None

    def unfinished(self) -> HeldGame | None:
        """Return the game that was played last, of those that can be resumed."""
        held = map(self.store.hold, self._games.unfinished())
        others = (game for game in held if self.can_resume(game.record))
        return self._read(lambda: next(others, None))

    def game(self, game_id: int) -> HeldGame | None:
        saved = self._read(lambda: self._games.with_id(game_id))
        return self.store.hold(saved) if saved else None

    def take_up(self, saved: SavedGame) -> HeldGame:
        """Hold a game that was read before this store was opened, as it stands by now."""
        return self.game(saved.id or 0) or self.store.hold(saved)

    def with_token(self, token: str) -> HeldGame | None:
        """Return a game that a bookmark names. This raises StoreError, as it may well be there."""
        if held := self.store.held(token):
            return held
        saved = self._games.with_token(token)
        return self.store.hold(saved) if saved else None

    def recent(self, count: int) -> list[SavedGame]:
        return self._read(lambda: list(islice(self._games.newest_first(), count))) or []

    def finding(self, position: Position) -> Finding:
        return self.store.findings.of([position], [GameType.of(position).key(position)])[0]

    def learn(self, position: Position, finding: Finding) -> None:
        self.store.findings.learn(position, finding, lasting=self.person == OWNER)

    def untaught(self, from_id: int) -> Iterator[SavedGame]:
        """Yield the recent games whose lessons have not all been drawn."""
        games = self._games.untaught(from_id)
        while game := self._read(lambda: next(games, None)):
            yield game

    def due_lessons(self) -> list[Puzzle]:
        return self._read(lambda: due_lessons(self.store.database, self.person)) or []

    def day_due(self, lesson: Puzzle) -> str | None:
        """Return the day on which a lesson comes back. Empty if it is due, and None if learnt."""
        days = self._read(lambda: [day_due(self.store.database, self.person, lesson)])
        return days[0] if days else ""

    def totals(self) -> list[Totals]:
        return self._read(self._games.totals) or []

    def _note_damage(self, game_id: int) -> None:
        self._problems[self.store.database.skipping(game_id)] = None

    def _read(self, read: Callable[[], Found]) -> Found | None:
        """Read if that is possible now. The store watches a lock, and notices when it ends."""
        try:
            return read()
        except StoreBusyError as error:
            self.store.report(error)
        except StoreError as error:
            if not self.store.trouble:
                self._problems[str(error)] = None
        return None
