"""The saved games of one program. It holds one copy of each, and keeps that in step with the file.

    game = store.hold(saved)    # the same object, whoever in this program asks
    store.refresh()             # take in what other programs have written
    store.save(game, record)    # change it
    store.sync()                # commit, before anybody is shown the change

A failure stops nothing. It is kept in `trouble`, and each later `sync` tries again.
"""

import json
import sqlite3
import sys
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from sqlite3 import SQLITE_CONSTRAINT, SQLITE_ERROR, Connection
from weakref import WeakValueDictionary

from noughts.common import clock
from noughts.common.errors import StoreBusyError, StoreError
from noughts.common.text import printable
from noughts.play.store.database import PATIENCE, Database, Row, now
from noughts.play.store.findings import Findings
from noughts.play.store.game_rows import (
    BAD_DATA,
    SavedGame,
    insert_game,
    new_token,
    read_game,
    update_game,
)
from noughts.rules.record import Record

LOCK_SECONDS = 1.0  # a lock that is held longer than this is left alone, and play goes on
_NEWEST = "SELECT coalesce(CAST(max(revision) AS INTEGER), 0) AS it FROM games"


class HeldGame:
    """A game in use. Only the store changes it."""

    def __init__(self, saved: SavedGame) -> None:
        """`in_file` is the record as it was last read or written, which a change builds on."""
        self.saved = saved
        self.in_file = saved.record if saved.id else None
        self.shown_unsaved = False

    @property
    def record(self) -> Record:
        return self.saved.record


class Store:
    """The file, and what waits to be written to it.

    `changes` rises when another program has written, or when `trouble` begins or ends. `refused`
    names each thing that can never be written, and has been given up.
    """

    def __init__(self, path: Path | None, patience: float = LOCK_SECONDS) -> None:
        """With no path, nothing outlasts the program. It must be closed."""
        self.database = Database(path, patience)
        self.trouble: StoreError | None = None
        self.changes = 0
        self.refused: dict[str, None] = {}  # in order, and each once
        self.findings = Findings(self.database, self.queue)
        self._patience = patience
        self._held = WeakValueDictionary[str, HeldGame]()  # by token
        self._unsaved: dict[HeldGame, None] = {}  # in order, and each once
        self._statements: dict[Hashable, tuple[str, Row]] = {}
        self._stamp: tuple[int, int] | None = None
        self._revision_seen = 0
        self.sync()

    @property
    def is_behind(self) -> bool:
        return bool(self._unsaved or self._statements)

    @property
    def unsaved(self) -> list[SavedGame]:
        """The games that are ahead of the file, the one changed last at the end."""
        return [game.saved for game in self._unsaved]

    def hold(self, saved: SavedGame) -> HeldGame:
        """Return this program's one copy of a game that is new, or has just been read."""
        return self._held.setdefault(saved.token, HeldGame(saved))

    def held(self, token: str) -> HeldGame | None:
        """Return the copy of a game, if it is in use. It may be ahead of the file."""
        return self._held.get(token)

    def save(self, game: HeldGame, record: Record) -> None:
        """Change a game. The next `sync` writes it, unless nothing has happened in it yet."""
        game.saved = game.saved._replace(record=record)
        if game.in_file or record.moves or record.resigned or record.practice:
            self._unsaved.pop(game, None)
            self._unsaved[game] = None

    def queue(self, key: Hashable, statement: str, parameters: Row) -> None:
        """Queue a statement for the next `sync`, in place of any with the same key."""
        self._statements.pop(key, None)  # so that they run in the order of their last asking
        self._statements[key] = statement, parameters

    def queued(self, key: Hashable) -> Row:
        """Return the parameters of the statement that waits under a key; empty if none does."""
        return self._statements.get(key, ("", {}))[1]

    def all_queued(self, kind: str) -> list[Row]:
        """Return the parameters of the statements that wait under keys which start with `kind`."""
        keys = (key for key in self._statements if isinstance(key, tuple) and key[0] == kind)
        return list(map(self.queued, keys))

    def sync(self) -> None:
        """Write all changes in one transaction, and take in those of other programs."""
        try:
            if self.is_behind:
                self._commit()
            self._take_in()
        except StoreError as error:
            for game in self._unsaved:
                game.shown_unsaved = True
            self.report(error)
        else:
            self.report(None)

    def refresh(self) -> None:
        """Take in what other programs have written, and write nothing."""
        try:
            self._take_in()
        except StoreError as error:
            self.report(error)

    def report(self, trouble: StoreError | None) -> None:
        """Note what is wrong with the file. While something is, nobody waits for a lock."""
        if str(trouble) != str(self.trouble):
            self.changes += 1
        self.trouble = trouble
        self.database.wait_for_locks(0 if trouble else self._patience)

    def close(self, patience: float = PATIENCE) -> None:
        """Try once more to write what is left. Warn if a lock or a new failure stops that."""
        known = None if isinstance(self.trouble, StoreBusyError) else self.trouble
        if self.is_behind:
            self.database.wait_for_locks(patience)
            self.sync()
        if self.is_behind and not known:
            print(f"{self.trouble} The last moves were not saved.", file=sys.stderr)
        self.database.close()

    def _take_in(self) -> None:
        """Bring the held games up to the file, if another program has written to it."""
        stamp = self.database.stamp()
        if stamp == self._stamp:
            return
        newest = sum(row["it"] for row in self.database.rows(_NEWEST, {}))
        changed = "SELECT * FROM games WHERE revision > :seen"
        if not (stamp and self._stamp and stamp[0] == self._stamp[0]):  # it may be another file
            changed = "SELECT * FROM games WHERE token IN (SELECT value FROM json_each(:held))"
        known = {"seen": self._revision_seen, "held": json.dumps(list(self._held))}
        for row in self.database.rows(changed, known) if self._held else []:
            game = self._held.get(row["token"])
            if game and game not in self._unsaved:
                with suppress(*BAD_DATA):
                    self._settle(game, read_game(row))
        self._stamp, self._revision_seen = stamp, newest
        self.findings.read_again()
        self.changes += 1

    def _commit(self) -> None:
        """Write everything or, if the file fails, nothing. A bad write fails alone."""
        with self.database.writing() as database:
            last = database.execute(_NEWEST).fetchone()[0]
            # Revisions follow the clock as well, so that an expired game's is not used again.
            numbered = enumerate(self._unsaved, start=max(last + 1, int(clock.wall() * 1000)))
            written = {}
            for revision, game in numbered:
                with self._skipped_if_bad(f"The game against {game.record.seats.opponent_name}"):
                    written[game] = _write(database, game, revision)
            for statement, parameters in self._statements.values():
                with self._skipped_if_bad("Something besides the moves", SQLITE_ERROR):
                    database.execute(statement, parameters)
        self._unsaved, self._statements = {}, {}
        if last <= self._revision_seen:  # there is nothing to take in but our own writes
            self._revision_seen = max([last, *(saved.revision for saved in written.values())])
        for game, saved in written.items():
            if saved.record != game.record:
                self.changes += 1
            self._settle(game, saved)

    @contextmanager
    def _skipped_if_bad(self, what: str, *codes: int) -> Iterator[None]:
        """Give up a write that has bad data, or one of SQLite's `codes`. SQLite has undone it."""
        try:
            yield
        except (UnicodeError, OverflowError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in (0, SQLITE_CONSTRAINT, *codes):
                raise
            reason = "a name in it is not UTF-8" if isinstance(error, UnicodeError) else error
            self.refused[printable(f"{what} cannot be saved: {reason}.")] = None

    def _settle(self, game: HeldGame, saved: SavedGame) -> None:
        """Make a held game what the file has."""
        if saved.token != game.saved.token:
            self._held[saved.token] = self._held.pop(game.saved.token)
        game.saved, game.in_file, game.shown_unsaved = saved, saved.record, False


def _write(database: Connection, game: HeldGame, revision: int) -> SavedGame:
    """Store a game, and return what the file then has for it.

    If another program has moved in it meanwhile, that move came first, and stands. But a move that
    its player has already seen is never taken away: the game goes on as a copy that does not count.
    """
    ours = game.saved._replace(revision=revision)
    if game.in_file and update_game(database, ours, game.in_file):
        return ours
    found = database.execute("SELECT * FROM games WHERE token = ?", [ours.token])
    if (row := found.fetchone()) is None:
        return insert_game(database, ours._replace(started=ours.started or now()))
    with suppress(*BAD_DATA):
        theirs = read_game(dict(zip([name for name, *_ in found.description], row, strict=True)))
        if theirs.record.moves == ours.record.moves or not game.shown_unsaved:
            return theirs
    copy = ours._replace(
        record=ours.record._replace(practice=True), token=new_token(), started=now()
    )
    return insert_game(database, copy)
