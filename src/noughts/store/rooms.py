"""What the browser game keeps beside its games: rooms, who holds their seats, and the owner's keys.

A holder is the hash of a secret that a browser keeps. No secret is ever stored.
"""

from collections import Counter
from typing import NamedTuple, get_args

from noughts.position import Status
from noughts.rules import Mark
from noughts.settings import HUMAN, LEVELS, LINK, Settings, Starter
from noughts.store.database import Database, Row, days_ago, insertion
from noughts.store.games import BAD_DATA, read_settings, settings_columns
from noughts.store.saver import Saver

_TALLY: dict[Status, str] = {"x": "x_wins", "o": "o_wins", "draw": "ties"}
_VISITORS_ONLY = "owner != '' AND guest IS NOT ''"


class Bookmark(NamedTuple):
    """All that a series needs to carry on, beside the saved game with that `token`."""

    settings: Settings
    starter: Starter
    first: Mark
    token: str
    earlier: Counter[Status]


class SavedRoom(NamedTuple):
    """A series at an address, between its `owner` and perhaps a `guest`."""

    link: str
    owner: str
    guest: str | None
    bookmark: Bookmark


def save_room(saver: Saver, room: SavedRoom) -> None:
    """Store a room, as used just now."""
    settings, starter, first, token, earlier = room.bookmark
    row = {
        "link": room.link,
        "used": days_ago(0),
        "owner": room.owner,
        "guest": room.guest,
        **settings_columns(settings),
        "starter": starter,
        "first": first,
        "token": token,
        **{column: earlier[result] for result, column in _TALLY.items()},
    }
    saver.execute(("room", room.link), insertion("rooms", row, "REPLACE"), row)


def read_room(database: Database, link: str) -> SavedRoom | None:
    """Return the room at a link."""
    rooms = _rooms(database, "link = :link", {"link": link})
    return rooms[0] if rooms else None


def rooms_by_link(database: Database, person: str) -> list[SavedRoom]:
    """Return the rooms that a person shares with a friend, the last used first."""
    theirs = "opponent = 'link' AND :person IN (owner, guest) ORDER BY used DESC"
    return _rooms(database, theirs, {"person": person})


def save_seat(saver: Saver, link: str, holder: str, role: str) -> None:
    """Let one more holder into a seat."""
    row = {"link": link, "holder": holder, "role": role}
    saver.execute(("seat", link, holder), insertion("seats", row, "REPLACE"), row)


def read_seats(database: Database, link: str) -> dict[str, str]:
    """Return the role of each holder who was let into a room."""
    rows = database.rows("SELECT * FROM seats WHERE link = :link", {"link": link}, since_version=2)
    return {row["holder"]: row["role"] for row in rows}


def save_owner(saver: Saver, holder: str) -> None:
    """Remember one of the owner's browsers."""
    row = {"holder": holder}
    saver.execute(("owner", holder), insertion("owners", row, "REPLACE"), row)


def read_owners(database: Database) -> set[str]:
    """Return the owner's browsers."""
    return {row["holder"] for row in database.rows("SELECT * FROM owners", {}, since_version=2)}


def expire(saver: Saver, days: int, most_games: int) -> None:
    """Delete what visitors have left unused for so many days, and their oldest past a count."""
    numbered = (
        "SELECT id, row_number() OVER (PARTITION BY owner ORDER BY id DESC) AS age FROM games"
    )
    not_in_a_room = "coalesce(token, '') NOT IN (SELECT token FROM rooms)"
    for statement in (
        f"DELETE FROM rooms WHERE {_VISITORS_ONLY} AND used < :before",
        "DELETE FROM seats WHERE link NOT IN (SELECT link FROM rooms)",
        f"DELETE FROM games WHERE {_VISITORS_ONLY} AND started < :before AND {not_in_a_room}",
        f"DELETE FROM games WHERE id IN (SELECT id FROM ({numbered} WHERE {_VISITORS_ONLY})"
        f" WHERE age > :most) AND {not_in_a_room}",
        "DELETE FROM puzzle_levels WHERE owner != '' AND used < :before",
    ):
        saver.execute(statement, statement, {"before": days_ago(days), "most": most_games})


def _rooms(database: Database, condition: str, parameters: Row) -> list[SavedRoom]:
    """Return the sound rooms that meet a condition. No room can have a bot in it."""
    rooms = []
    for row in database.rows(f"SELECT * FROM rooms WHERE {condition}", parameters, since_version=2):
        try:
            earlier = Counter({result: int(row[column]) for result, column in _TALLY.items()})
            bookmark = Bookmark(
                read_settings(row), row["starter"], Mark(row["first"]), row["token"], earlier
            )
        except BAD_DATA:
            continue
        if row["opponent"] in (*LEVELS, HUMAN, LINK) and row["starter"] in get_args(Starter):
            rooms.append(SavedRoom(row["link"], row["owner"], row["guest"], bookmark))
    return rooms
