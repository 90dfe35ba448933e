"""What the browser game keeps beside its games: rooms, who holds their seats, and the owner's keys.

A holder is the hash of a secret that a browser keeps. No secret is ever stored.
"""

import json
from collections import Counter
from contextlib import suppress
from typing import NamedTuple, get_args

from noughts.opponents import OutsideBot
from noughts.position import Status
from noughts.rules import Mark
from noughts.settings import Settings, Starter
from noughts.store.database import Database, Row, days_ago, insertion
from noughts.store.game_rows import BAD_DATA, board_columns, read_board, read_seats, seat_columns
from noughts.store.store import Store

MOST_FINDINGS = 200_000  # that were made for visitors; about 100 MB
_TALLY: dict[Status, str] = {"x": "x_wins", "o": "o_wins", "draw": "ties"}
_VISITORS_ONLY = "owner != '' AND guest IS NOT ''"


class Asked(NamedTuple):
    """A side's request, after so many moves: to take back or, once the game is over, to rematch."""

    mark: Mark
    moves: int


class Shared(NamedTuple):
    """A room with a friend, and when it was last `used`, in ISO 8601."""

    link: str
    owner: str
    used: str


class Bookmark(NamedTuple):
    """Where a series has got to. It names its games by their tokens, and holds none of their moves.

    `first` starts the game that is on. `carried` is the score before the `earlier` games.
    """

    settings: Settings
    owner: str
    guest: str | None
    first: Mark
    token: str
    earlier: tuple[str, ...]
    carried: Counter[Status]
    asked: Asked | None = None


def save_room(store: Store, link: str, bookmark: Bookmark) -> None:
    """Store a room, as used just now."""
    row = {
        "link": link,
        "used": days_ago(0),
        "owner": bookmark.owner,
        "guest": bookmark.guest,
        **board_columns(bookmark.settings.board),
        **seat_columns(bookmark.settings.seats),
        "starter": bookmark.settings.starter,
        "first": bookmark.first,
        "token": bookmark.token,
        "earlier": json.dumps(bookmark.earlier),
        "request": bookmark.asked and json.dumps(bookmark.asked),
        **{column: bookmark.carried[result] for result, column in _TALLY.items()},
    }
    store.execute(("room", link), insertion("rooms", row, "REPLACE"), row)


def read_room(database: Database, link: str) -> Bookmark | None:
    """Return the room at a link."""
    query = "SELECT * FROM rooms WHERE link = :link"
    for row in database.rows(query, {"link": link}, since_version=2):
        with suppress(*BAD_DATA):
            return _bookmark(row)
    return None


def remove_room(store: Store, link: str) -> None:
    """Delete a room, and its seats. Its games stay."""
    store.execute(("room", link), "DELETE FROM rooms WHERE link = :link", {"link": link})
    store.execute(("seats", link), "DELETE FROM seats WHERE link = :link", {"link": link})


def rooms_by_link(database: Database, person: str) -> list[Shared]:
    """Return the rooms in which a person has a seat opposite a friend, the last used first."""
    query = """SELECT link, owner, used FROM rooms WHERE opponent = 'link' AND link IN (
        SELECT link FROM rooms WHERE :person IN (owner, guest)
        UNION SELECT link FROM seats WHERE holder = :person) ORDER BY used DESC"""
    return [Shared(**row) for row in database.rows(query, {"person": person}, since_version=2)]


def save_holder(store: Store, link: str, holder: str, role: str) -> None:
    """Let one more holder into a seat."""
    row = {"link": link, "holder": holder, "role": role}
    store.execute(("seat", link, holder), insertion("seats", row, "REPLACE"), row)


def read_holders(database: Database, link: str) -> dict[str, str]:
    """Return the role of each holder who was let into a room."""
    rows = database.rows("SELECT * FROM seats WHERE link = :link", {"link": link}, since_version=2)
    return {row["holder"]: row["role"] for row in rows}


def save_owner(store: Store, holder: str, visitor: str | None) -> None:
    """Remember one of the owner's browsers, and give the owner what it had as a `visitor`.

    A game between that visitor and the owner is the owner's already, and keeps both its people.
    """
    for statement in (
        "REPLACE INTO owners VALUES (:holder)",
        "UPDATE games SET owner = '' WHERE owner = :visitor AND owner != '' AND guest IS NOT ''",
        "UPDATE games SET guest = '' WHERE guest = :visitor AND owner != ''",
        "REPLACE INTO seats SELECT link, :holder, iif(owner = :visitor, 'host', 'guest')"
        " FROM rooms WHERE opponent = 'link' AND :visitor IN (owner, guest)",
        "UPDATE rooms SET owner = '' WHERE owner = :visitor AND guest IS NOT ''"
        " AND opponent = 'link'",
        "UPDATE rooms SET guest = '' WHERE guest = :visitor AND owner != ''",
        "UPDATE OR IGNORE levels SET owner = '' WHERE owner = :visitor",
        "UPDATE OR IGNORE lessons SET owner = '' WHERE owner = :visitor",
        "INSERT OR IGNORE INTO seats SELECT link, :holder, role FROM seats WHERE holder = :visitor",
    ):
        store.execute((statement, holder), statement, {"holder": holder, "visitor": visitor})


def keep_one_owner(store: Store, holder: str) -> None:
    """Forget all of the owner's browsers but one, which takes over their seats."""
    others = "SELECT holder FROM owners WHERE holder != :holder"
    for statement in (
        f"UPDATE OR IGNORE seats SET holder = :holder WHERE holder IN ({others})",
        f"DELETE FROM seats WHERE holder IN ({others})",
        "DELETE FROM owners WHERE holder != :holder",
    ):
        store.execute(statement, statement, {"holder": holder})


def is_owner(database: Database, holder: str) -> bool:
    """Tell whether a browser is one of the owner's."""
    query = "SELECT 1 FROM owners WHERE holder = :holder"
    return bool(database.rows(query, {"holder": holder}, since_version=2))


def expire(store: Store, days: int, most_games: int) -> None:
    """Delete what visitors have left unused for so many days, and their oldest past a count."""
    numbered = (
        "SELECT id, row_number() OVER (PARTITION BY owner ORDER BY id DESC) AS age FROM games"
    )
    earlier = "SELECT value FROM rooms, json_each(iif(json_valid(earlier), earlier, '[]'))"
    not_in_a_room = f"token NOT IN (SELECT token FROM rooms UNION {earlier})"
    for statement in (
        f"DELETE FROM rooms WHERE {_VISITORS_ONLY} AND used < :before",
        "DELETE FROM seats WHERE link NOT IN (SELECT link FROM rooms)",
        f"DELETE FROM games WHERE {_VISITORS_ONLY} AND started < :before AND {not_in_a_room}",
        f"DELETE FROM games WHERE id IN (SELECT id FROM ({numbered} WHERE {_VISITORS_ONLY})"
        f" WHERE age > :most) AND {not_in_a_room}",
        "DELETE FROM levels WHERE owner != '' AND used < :before",
        "DELETE FROM lessons WHERE game NOT IN (SELECT id FROM games)",
        "DELETE FROM findings WHERE NOT lasting AND (used < :before OR used <= (SELECT used"
        f" FROM findings WHERE NOT lasting ORDER BY used DESC LIMIT 1 OFFSET {MOST_FINDINGS}))",
    ):
        store.execute(statement, statement, {"before": days_ago(days), "most": most_games})


def _bookmark(row: Row) -> Bookmark:
    """Read a room, checking each value."""
    settings = Settings(read_board(row), read_seats(row), row["starter"])
    if isinstance(settings.seats.opponent, OutsideBot) or settings.starter not in get_args(Starter):
        raise ValueError("no page can choose that")
    mark, moves = json.loads(row["request"] or "[null, 0]")
    return Bookmark(
        settings=settings,
        owner=row["owner"],
        guest=row["guest"],
        first=Mark(row["first"]),
        token=row["token"],
        earlier=tuple(map(str, json.loads(row["earlier"]))),
        carried=Counter({result: int(row[column]) for result, column in _TALLY.items()}),
        asked=Asked(Mark(mark), int(moves)) if mark else None,
    )
