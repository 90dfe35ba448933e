"""The file itself: where it is, transactions on it, and what to say when it fails."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from operator import methodcaller
from pathlib import Path
from typing import Any

from noughts.errors import StoreBusyError, StoreError
from noughts.store import schema
from noughts.text import printable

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
    """Each call is one transaction on its own connection, and raises StoreError if it fails."""

    def __init__(self, path: Path, patience: float = PATIENCE) -> None:
        """Nothing is created before the first write."""
        self.path = path
        self._patience = patience

    def rows(self, query: str, parameters: Row, *, since_version: int = 1) -> list[Row]:
        """Fetch all at once, so that no lock is kept. A file that predates a table has none."""
        with self._failures():
            try:
                self.path.stat()
            except FileNotFoundError:
                return []
            with self._transaction("BEGIN") as database:
                version = self._version(database)
                if version < since_version:
                    return []
                if version == 1:
                    database.execute(schema.VERSION_1_AS_CURRENT)
                found = database.execute(query, parameters)
                columns = [name for name, *_ in found.description]
                return [dict(zip(columns, row, strict=True)) for row in found]

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Take the lock first, so that of two programs only one migrates."""
        with self._failures():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._transaction("BEGIN IMMEDIATE") as database:
                if (version := self._version(database)) < schema.VERSION:
                    schema.migrate(database, version)
                yield database

    def error(self, reason: str, kind: type[StoreError] = StoreError) -> StoreError:
        """Name the file and the reason."""
        return kind(printable(f"Cannot use the saved games in {self.path}: {reason}."))

    def skipping(self, game_id: int) -> str:
        """Warn of a damaged game."""
        return printable(f"Saved game {game_id} in {self.path} is damaged, so it is skipped.")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        """Commit if all goes well, and else roll back."""
        with closing(sqlite3.connect(self.path, timeout=self._patience)) as database, database:
            # Bad bytes spoil their own row, which its reader refuses, and not the whole query.
            database.text_factory = methodcaller("decode", "utf-8", "replace")
            database.execute(begin)
            yield database

    @contextmanager
    def _failures(self) -> Iterator[None]:
        """Turn every way of failing into a StoreError."""
        try:
            yield
        except OSError as error:
            raise self.error(str(error.strerror).lower()) from None
        except (sqlite3.Error, UnicodeError) as error:
            busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            raise self.error(str(error), StoreBusyError if busy else StoreError) from None

    def _version(self, database: sqlite3.Connection) -> int:
        """Return the file's format, 0 for a new file, and refuse any that is not ours."""
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        if version > schema.VERSION:
            raise self.error("it is from a newer release of Noughts")
        if version < 1 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise self.error("it is not a file of saved games")
        return max(version, 0)


def insertion(table: str, row: Row, verb: str = "INSERT") -> str:
    """Write the statement that stores a row by the names of its columns."""
    return (
        f"{verb} INTO {table} ({', '.join(row)}) VALUES ({', '.join(f':{name}' for name in row)})"
    )


def days_ago(days: int) -> str:
    """Write a time as the file does."""
    return (datetime.now(UTC) - timedelta(days)).isoformat(timespec="seconds")
