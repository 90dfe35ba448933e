"""Saved games, in one SQLite file. docs/saved-games.md describes the format."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from noughts.errors import StoreError
from noughts.position import Position, Status
from noughts.rules import Mark, Rules
from noughts.settings import Settings
from noughts.text import printable, read_name

VERSION = 1
BUSY_SECONDS = 10  # how long to wait for other programs' writes
SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started TEXT NOT NULL,
        width INTEGER NOT NULL,
        height INTEGER NOT NULL,
        line INTEGER NOT NULL,
        name TEXT NOT NULL,
        mark TEXT NOT NULL,
        opponent TEXT NOT NULL,
        opponent_name TEXT NOT NULL,
        seconds REAL,
        first TEXT NOT NULL,
        retry INTEGER NOT NULL,
        moves TEXT NOT NULL,
        result TEXT NOT NULL
    )""",
    "CREATE INDEX unfinished ON games (id) WHERE result = 'playing'",
    f"PRAGMA user_version = {VERSION}",
)


class SavedGame(NamedTuple):
    """A game as its settings and moves. `id` is None until it has been stored."""

    id: int | None
    started: datetime
    settings: Settings
    first: Mark
    retry: bool
    moves: tuple[str, ...]
    result: Status


class Record(NamedTuple):
    """One person's results against one opponent."""

    name: str
    opponent: str
    wins: int
    losses: int
    ties: int


def default_path() -> Path:
    """Return the file in NOUGHTS_HOME, or else in the platform's data folder."""
    if home := os.environ.get("NOUGHTS_HOME"):
        return Path(home, "games.sqlite3")
    from platformdirs import user_data_path

    return user_data_path("noughts", appauthor=False) / "games.sqlite3"


class Store:
    """Each call is one transaction on its own connection, and raises StoreError if it fails."""

    def __init__(self, path: Path) -> None:
        """Nothing is created before the first save."""
        self.path = path

    def save(self, game: SavedGame, replacing: SavedGame | None) -> SavedGame:
        """Store a game in place of its earlier state, and return it with its id.

        If another program has changed that state, the game becomes a new one: both are kept.
        """
        moves, started = " ".join(game.moves), game.started.isoformat(timespec="seconds")
        with self._connection(writing=True) as database:
            if replacing:
                update = database.execute(
                    "UPDATE games SET moves = ?, result = ?"
                    " WHERE id = ? AND started = ? AND moves = ?",
                    (moves, game.result, replacing.id, started, " ".join(replacing.moves)),
                )
                if update.rowcount:
                    return game._replace(id=replacing.id)
            rules, *people = game.settings
            row = (started, *rules, *people, game.first, game.retry, moves, game.result)
            insert = database.execute(f"INSERT INTO games VALUES (NULL{', ?' * len(row)})", row)
            return game._replace(id=insert.lastrowid)

    def game(self, game_id: int) -> SavedGame | None:
        """Return the game with that id."""
        return next(self._games("WHERE id = ?", game_id), None)

    def last(self) -> SavedGame | None:
        """Return the newest game that has a move."""
        return next(self._games("WHERE moves != '' ORDER BY id DESC LIMIT 1"), None)

    def last_unfinished(self) -> SavedGame | None:
        """Return the newest game that can be resumed."""
        unfinished = "WHERE result = 'playing' AND moves != ''"
        return next(self._games(f"{unfinished} ORDER BY id DESC LIMIT 1"), None)

    def games(self, newest: int = -1) -> Iterator[SavedGame]:
        """Yield every game, or the `newest` few, oldest first."""
        ids = "SELECT id FROM games ORDER BY id DESC LIMIT ?"
        return self._games(f"WHERE id IN ({ids}) ORDER BY id", newest)

    def records(self) -> list[Record]:
        """Total the finished games, leaving out retries."""
        rows = self._rows(
            "SELECT name, opponent_name, sum(result = mark), sum(result NOT IN (mark, 'draw')),"
            " sum(result = 'draw') FROM games WHERE result != 'playing' AND NOT retry"
            " GROUP BY name, opponent_name"
        )
        return [Record(printable(str(a)), printable(str(b)), *totals) for a, b, *totals in rows]

    def _games(self, clauses: str, *parameters: object) -> Iterator[SavedGame]:
        """Yield the sound games, and only then complain of any that break the rules."""
        damaged = []
        for row in self._rows(f"SELECT * FROM games {clauses}", *parameters):
            try:
                yield _replayed(row)
            except (ValueError, TypeError, AttributeError):
                damaged.append(row[0])
        if damaged:
            raise self._error(f"game {damaged[0]} is damaged")

    def _rows(self, query: str, *parameters: object) -> list[tuple[Any, ...]]:
        """Fetch everything at once, so that a slow reader holds no lock."""
        if not os.path.exists(self.path):  # noqa: PTH110 (Path.exists can raise)
            return []
        with self._connection(writing=False) as database:
            return (
                [] if self._is_blank(database) else database.execute(query, parameters).fetchall()
            )

    @contextmanager
    def _connection(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        """Open a transaction. A writer takes its lock first, so only one creates the table."""
        try:
            if writing:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=BUSY_SECONDS)) as database, database:
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                if writing and self._is_blank(database):
                    for statement in SCHEMA:
                        database.execute(statement)
                yield database
        except OSError as error:
            raise self._error(str(error.strerror).lower()) from None
        except (sqlite3.Error, UnicodeError) as error:
            raise self._error(str(error)) from None

    def _is_blank(self, database: sqlite3.Connection) -> bool:
        """Tell a new file from one in our format, and refuse any other."""
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise self._error("it is from a newer release of Noughts")
        if version < VERSION and database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise self._error("it is not a file of saved games")
        return bool(version < VERSION)

    def _error(self, reason: str) -> StoreError:
        """Name the file and the reason."""
        return StoreError(printable(f"Cannot use the saved games in {self.path}: {reason}."))


def _replayed(row: tuple[Any, ...]) -> SavedGame:
    """Rebuild a game, and take its result from the rules."""
    game_id, started, width, height, line, name, mark, opponent, opponent_name, seconds = row[:10]
    first, retry, moves, _ = row[10:]
    rules, cells = Rules(width, height, line), tuple(moves.split())
    people = read_name(name), Mark(mark), opponent.strip(), printable(opponent_name)
    settings = Settings(rules, *people, seconds and float(seconds))
    result = reduce(Position.play, cells, Position(rules, Mark(first))).status
    return SavedGame(
        game_id, datetime.fromisoformat(started), settings, Mark(first), bool(retry), cells, result
    )
