"""A game as a row of the table `games`, and back."""

import os
from datetime import datetime
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from noughts.common.text import printable, read_name
from noughts.play.settings import Limits
from noughts.play.store.database import OWNER, Row, insertion
from noughts.position import Position
from noughts.rules import Mark, Rules
from noughts.rules.game_type import GameType
from noughts.rules.opponents import RUNGS, Friend, read_opponent
from noughts.rules.record import Record, Seats

BAD_DATA = (ValueError, TypeError, AttributeError, OverflowError)


class SavedGame(NamedTuple):
    """A record, and what the store knows about it.

    `token` names it from the start, and `id` once it is in the file. `owner` is the first person,
    and `guest` the second in a game by link. The game changed last has the highest `revision`.
    """

    record: Record
    token: str
    limits: Limits = Limits()
    owner: str = OWNER
    guest: str | None = None
    started: datetime | None = None
    id: int | None = None
    revision: int = 0

    @property
    def outcome(self) -> str:
        """How it ended, for a list of games."""
        return self.record.outcome + (" (retry)" if self.record.practice else "")


def new_token() -> str:
    return os.urandom(8).hex()


def insert_game(database: Connection, game: SavedGame) -> SavedGame:
    record, limits = game.record, game.limits
    row = {
        **board_columns(record.board),
        **_changing_columns(game),
        "started": game.started and game.started.isoformat(),
        "seconds": limits.seconds_for(record.seats.opponent),
        "first": record.start.turn,
        "start": None if record.starts_empty else str(record.start),
        "retry": record.practice,
        "owner": game.owner,
        "guest": game.guest,
    }
    return game._replace(id=database.execute(insertion("games", row), row).lastrowid)


def update_game(database: Connection, game: SavedGame, builds_on: Record) -> bool:
    """Change a game, unless the file no longer has it as it was. Tells whether it was changed."""
    update = database.execute(
        "UPDATE games SET moves = :moves, result = :result, resigned = :resigned,"
        " name = :name, mark = :mark, opponent = :opponent, opponent_name = :opponent_name,"
        " rung = :rung, revision = :revision"
        " WHERE token = :token AND moves = :before AND resigned IS NULL",
        {**_changing_columns(game), "before": " ".join(builds_on.moves)},
    )
    return update.rowcount > 0


def read_game(row: Row) -> SavedGame:
    """Replay a game, so that its result comes from the rules. A damaged one raises BAD_DATA."""
    seconds, started = row["seconds"], datetime.fromisoformat(row["started"])
    if not 1971 <= started.year <= 2999:  # every system can show these in local time
        raise ValueError("no game was played then")
    if seconds is not None and not 0 < seconds < float("inf"):
        raise ValueError("that is no time to think")
    seats, moves = read_seats(row), tuple(row["moves"].split())
    start = Position.parse(row["start"]) if row["start"] else read_board(row).start(row["first"])
    record = Record.begin(start, seats).play(*moves)
    if record.moves != moves:
        raise ValueError("a move is not a cell")
    if row["rung"] is not None and row["rung"] not in range(1, len(RUNGS) + 1):
        raise ValueError("the ladder has no such level")
    resigned = Mark(row["resigned"]) if row["resigned"] else None
    return SavedGame(
        record=record._replace(resigned=resigned, practice=bool(row["retry"]), rung=row["rung"]),
        token=row["token"],
        limits=Limits.of(seconds, seats.opponent),
        owner=row["owner"],
        guest=row["guest"],
        started=started,
        id=row["id"],
        revision=row["revision"],
    )


def board_columns(board: GameType) -> Row:
    return {**board.rules._asdict(), "variant": board.variant}


def read_board(row: Row) -> GameType:
    return GameType.stored(row["variant"], Rules(row["width"], row["height"], row["line"]))


def seat_columns(seats: Seats) -> Row:
    return {**seats._asdict(), "opponent": str(seats.opponent)}


def read_seats(row: Row) -> Seats:
    return _checked_seats(row["name"], row["mark"], row["opponent"], row["opponent_name"])


@lru_cache(maxsize=1000)  # the same few people play most of the games
def _checked_seats(name: str, mark: str, opponent: str, opponent_name: str) -> Seats:
    if "\N{REPLACEMENT CHARACTER}" in opponent + opponent_name:
        raise ValueError("the opponent is not text")
    other = Friend.BY_LINK if opponent == Friend.BY_LINK else read_opponent(opponent)
    return Seats(read_name(name), Mark(mark), other, printable(opponent_name))


def _changing_columns(game: SavedGame) -> Row:
    """Return the columns that change as a game goes on, and the token that finds it."""
    record = game.record
    return {
        "token": game.token,
        "moves": " ".join(record.moves),
        "result": record.result,
        "resigned": record.resigned,
        **seat_columns(record.seats),
        "rung": record.rung,
        "revision": game.revision,
    }
