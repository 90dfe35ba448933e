"""The file itself: where it is, transactions on it, and what to say when it fails."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from operator import methodcaller
from pathlib import Path
from typing import Any

from noughts.common import clock
from noughts.common.errors import StoreBusyError, StoreError
from noughts.common.text import printable
from noughts.play.store import schema

PATIENCE = 10.0  # seconds to wait for another program's lock, where nobody is playing
OWNER = ""  # the person whose computer this is; a visitor is known by the hash of a secret

Row = Mapping[str, Any]


def default_path() -> Path:
    """Return the file in NOUGHTS_HOME, or else in the platform's data folder."""
    if home := os.environ.get("NOUGHTS_HOME"):
        return Path(home, "games.sqlite3")
    from platformdirs import user_data_path

    return user_data_path("noughts", appauthor=False) / "games.sqlite3"


class Database:
    """Each call raises StoreError if it fails, and the next tries afresh. It must be closed."""

    def __init__(self, path: Path | None, patience: float = PATIENCE) -> None:
        """Nothing is created before the first write. With no path, it is all kept in memory."""
        self.path = path
        self._patience = patience
        self._connection: sqlite3.Connection | None = None
        self._file: int | None = None  # the inode that the connection has open
        self._openings = 0
        self._copy: tuple[int, sqlite3.Connection] | None = None  # with the `data_version` it is of

    @property
    def exists(self) -> bool:
        """Whether there was anything to read, when it was last used."""
        return self._connection is not None

    def rows(self, query: str, parameters: Row) -> list[Row]:
        """Fetch all at once, so that no lock is kept."""
        with self._connected(create=False) as database:
            if database is None:
                return []
            database.execute("BEGIN")
            found = self._as_current(database).execute(query, parameters)
            columns = [name for name, *_ in found.description]
            return [dict(zip(columns, row, strict=True)) for row in found]

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Commit if all goes well. The lock comes first, so that of two programs one migrates."""
        with self._connected(create=True) as database:
            assert database
            database.execute("BEGIN IMMEDIATE")
            if (version := self._version(database)) < schema.VERSION:
                schema.migrate(database, version)
            self._drop_the_copy()
            yield database
            database.commit()

    def stamp(self) -> tuple[int, int] | None:
        """Return a value that changes when another program writes. It costs next to nothing."""
        with self._connected(create=False) as database:
            if database is None:
                return None
            return self._openings, _data_version(database)

    def wait_for_locks(self, seconds: float) -> None:
        if self._connection and seconds != self._patience:
            self._connection.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")
        self._patience = seconds

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self._drop_the_copy()

    def error(self, reason: str, kind: type[StoreError] = StoreError) -> StoreError:
        return kind(printable(f"Cannot use the saved games in {self.path}: {reason}."))

    def skipping(self, game_id: int) -> str:
        return printable(f"Saved game {game_id} in {self.path} is damaged, so it is skipped.")

    @contextmanager
    def _connected(self, *, create: bool) -> Iterator[sqlite3.Connection | None]:
        """Lend the connection, and leave no transaction open. Every failure is a StoreError."""
        try:
            database = self._connect(create=create)
            try:
                yield database
            finally:
                if database:
                    database.rollback()
        except OSError as error:
            raise self.error(str(error.strerror).lower()) from None
        except (sqlite3.Error, UnicodeError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise self.error("the file is busy in another program", StoreBusyError) from None
            if self.path:
                self.close()  # a file that was read-only when it was opened would stay so
            raise self.error(str(error)) from None

    def _connect(self, *, create: bool) -> sqlite3.Connection | None:
        """Open the file, anew if it has been deleted or replaced. None if there is none to read."""
        file = self._inode()
        if self._connection and file == self._file:
            return self._connection
        self.close()
        if file is None and not create:
            return None
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        database = _opened(self.path or ":memory:", self._patience)
        self._connection, self._file = database, self._inode()
        self._openings += 1
        return database

    def _as_current(self, database: sqlite3.Connection) -> sqlite3.Connection:
        """Return the file or, if its format is old, a migrated copy: reading never writes."""
        if (version := self._version(database)) == schema.VERSION:
            return database
        if not self._copy or self._copy[0] != _data_version(database):
            self._drop_the_copy()
            self._copy = _data_version(database), (copy := _opened(":memory:"))
            database.backup(copy)
            schema.migrate(copy, version)
        return self._copy[1]

    def _drop_the_copy(self) -> None:
        if self._copy:
            self._copy[1].close()
        self._copy = None

    def _inode(self) -> int | None:
        try:
            return self.path.stat().st_ino if self.path else None
        except FileNotFoundError:
            return None

    def _version(self, database: sqlite3.Connection) -> int:
        """Return the file's format, 0 for a new file, and refuse any that is not ours."""
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        if version > schema.VERSION:
            raise self.error("it is from a newer release of Noughts")
        if version < 1 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise self.error("it is not a file of saved games")
        return max(version, 0)


def _opened(path: Path | str, patience: float = 0) -> sqlite3.Connection:
    """Connect. The console tries again from a thread, while it only waits for a line."""
    database = sqlite3.connect(path, timeout=patience, check_same_thread=False)
    # Bad bytes spoil their own row, which its reader refuses, and not the whole query.
    database.text_factory = methodcaller("decode", "utf-8", "replace")
    database.create_function("united", 2, _united, deterministic=True)
    return database


def _united(one: object, other: object) -> str:
    """Join two lists of lines of play, and keep the longest line for each first move."""
    lines = sorted(f"{one},{other}".split(","), key=len)
    return ",".join(sorted({line.split()[0]: line for line in lines if line.strip()}.values()))


def _data_version(database: sqlite3.Connection) -> int:
    """Return the number that SQLite changes when another connection commits."""
    return int(database.execute("PRAGMA data_version").fetchone()[0])


def insertion(table: str, row: Row, verb: str = "INSERT") -> str:
    """Write the statement that stores a row by the names of its columns."""
    values = ", ".join(f":{name}" for name in row)
    return f"{verb} INTO {table} ({', '.join(row)}) VALUES ({values})"


def now() -> datetime:
    """Return the time, as exactly as the file keeps it."""
    return datetime.fromtimestamp(int(clock.wall()), UTC)


def days_ago(days: int) -> str:
    """Write a time as the file does."""
    return (now() - timedelta(days)).isoformat()
