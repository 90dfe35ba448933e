"""Writing in the background, so that a slow disk or another program's lock never stops play."""

from collections.abc import Callable, Hashable
from pathlib import Path
from threading import Condition, Event, Thread
from time import sleep
from typing import TypeVar

from noughts.errors import StoreBusyError, StoreError
from noughts.store.database import PATIENCE, Database, Row
from noughts.store.games import SavedGame, write_game

LOCK_SECONDS = 0.15  # a lock held longer than this is left alone, and play goes on meanwhile
RETRY_SECONDS = 0.2

Found = TypeVar("Found")


class Slot:
    """The place of one game in the file. Only the saver changes `stored`."""

    def __init__(self, stored: SavedGame | None = None) -> None:
        """`stored` is the game as it was last read or written."""
        self.stored = stored


class Saver:
    """A queue of changes, which a thread commits together. It must be closed.

    A lock only delays them. Any other failure is kept in `failure`, and ends the saving.
    """

    def __init__(self, path: Path, gather_seconds: float = 0) -> None:
        """A server waits `gather_seconds` after each commit, so that many moves share the next."""
        self.path = path
        self.failure: str | None = None
        self._database = Database(path, LOCK_SECONDS)
        self._gather_seconds = gather_seconds
        self._changed = Condition()  # guards all that follows
        self._games: dict[Slot, SavedGame] = {}
        self._statements: dict[Hashable, tuple[str, Row]] = {}
        self._waiting: list[Callable[[], None]] = []
        self._writing = self.locked = self._closing = False
        self._thread: Thread | None = None

    def save(self, slot: Slot, game: SavedGame) -> None:
        """Queue a game, in place of any state of it that is still waiting."""
        with self._changed:
            self._games[slot] = game
            self._wake()

    def execute(self, key: Hashable, statement: str, parameters: Row) -> None:
        """Queue a statement, in place of any with the same key that is still waiting."""
        with self._changed:
            self._statements[key] = statement, parameters
            self._wake()

    def read(self, fetch: Callable[[Database], Found], patience: float) -> Found | None:
        """Read the file, or raise StoreBusyError. One that cannot be read is not written either."""
        try:
            return None if self.failure else fetch(Database(self.path, patience))
        except StoreBusyError:
            raise
        except StoreError as error:
            with self._changed:
                self.failure = str(error)
                self._changed.notify()
            return None

    @property
    def warning(self) -> str | None:
        """What to tell the user, if saving has ended."""
        return self.failure and f"{self.failure} Play goes on unsaved."

    def when_settled(self, callback: Callable[[], None]) -> None:
        """Call back, perhaps from another thread, once all that is queued is safe or held up."""
        with self._changed:
            if self.behind and not self.locked:
                self._waiting.append(callback)
                return
        callback()

    def settle(self, seconds: float = 2.0) -> None:
        """Wait for the same, but not for ever on a disk that hangs."""
        settled = Event()
        self.when_settled(settled.set)
        settled.wait(seconds)

    @property
    def behind(self) -> bool:
        """Whether some change is still to be written."""
        return not self.failure and bool(self._games or self._statements or self._writing)

    def close(self, seconds: float = PATIENCE) -> None:
        """Give a lock some time to go, and then give up."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        if self._thread:
            self._thread.join(seconds)
        if self.behind:
            self.failure = str(self._database.error("another program has kept it locked"))

    def _wake(self) -> None:
        """Set the thread to work, starting it if need be."""
        if self.failure:
            self._games, self._statements = {}, {}
        elif self._thread is None:
            self._thread = Thread(target=self._run, daemon=True)
            self._thread.start()
        self._changed.notify()

    def _run(self) -> None:
        """Write until the end, and then leave nobody waiting."""
        try:
            self._keep_writing()
        finally:
            with self._changed:
                served, self._waiting = self._waiting, []
            for callback in served:
                callback()

    def _keep_writing(self) -> None:
        """Commit whatever has gathered."""
        while not self.failure:
            with self._changed:
                self._changed.wait_for(lambda: self.behind or self._closing or self.failure)
                if not self.behind:
                    return
                games, statements, served = self._games, self._statements, self._waiting
                self._games, self._statements, self._waiting = {}, {}, []
                self._writing = True
            locked = not self._commit(games, statements)
            with self._changed:
                self._writing, self.locked = False, locked
                if locked:
                    self._games = games | self._games
                    self._statements = statements | self._statements
                if locked or not self.behind:
                    served, self._waiting = served + self._waiting, []
            for callback in served:
                callback()
            sleep(RETRY_SECONDS if locked else self._gather_seconds)

    def _commit(
        self, games: dict[Slot, SavedGame], statements: dict[Hashable, tuple[str, Row]]
    ) -> bool:
        """Write one transaction. Returns False if it should be tried again."""
        try:
            with self._database.writing() as database:
                written = {slot: write_game(database, games[slot], slot.stored) for slot in games}
                for statement, parameters in statements.values():
                    database.execute(statement, parameters)
        except StoreBusyError:
            return False
        except StoreError as error:
            self.failure = str(error)
        else:
            for slot, game in written.items():
                slot.stored = game
        return True
