"""The rooms of the browser game: where each series has got to, and who else holds its seats."""

import json
from contextlib import suppress
from typing import NamedTuple, get_args

from noughts.play.score import Result, Score
from noughts.play.settings import Settings, Starter
from noughts.play.store.database import Database, Row, days_ago, insertion
from noughts.play.store.game_rows import (
    BAD_DATA,
    board_columns,
    read_board,
    read_seats,
    seat_columns,
)
from noughts.play.store.store import Store
from noughts.position import Status
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.opponents import OutsideBot

MOST_FINDINGS = 200_000  # that were made for visitors; about 100 MB
_VISITORS_ONLY = "owner != '' AND guest IS NOT ''"


class Asked(NamedTuple):
    """A side's request, after so many moves: to take back or, once the game is over, to rematch.

    A rematch may be of another `board`.
    """

    mark: Mark
    moves: int
    board: GameType | None = None


class Bookmark(NamedTuple):
    """Where a series has got to. It names its games by their tokens, and holds none of their moves.

    `first` starts the game that is on. `score` is from before the `earlier` games. `removed` has,
    for each seat that has taken the room off its list, how the game stood then. The games that were
    `left` are to be come back to. The seats in `unseen` were away when the game ended.
    """

    settings: Settings
    owner: str
    guest: str | None
    first: Mark
    token: str
    earlier: tuple[str, ...]
    score: Score
    asked: Asked | None = None
    removed: tuple[tuple[str, str], ...] = ()
    left: tuple[str, ...] = ()
    unseen: tuple[str, ...] = ()


def save_room(store: Store, link: str, bookmark: Bookmark) -> None:
    """Store a room, as used just now."""
    asked, score = bookmark.asked, bookmark.score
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
        "request": asked
        and json.dumps([asked.mark, asked.moves, asked.board and asked.board.code]),
        "score": json.dumps([[[*result, count] for result, count in score.older], score.names]),
        "removed": json.dumps(bookmark.removed),
        "put_by": json.dumps(bookmark.left),
        "unseen": json.dumps(bookmark.unseen),
    }
    store.queue(("room", link), insertion("rooms", row, "REPLACE"), row)


def save_removed(store: Store, link: str, bookmark: Bookmark) -> None:
    """Store who has taken a room off their list, which is no use of it."""
    statement = "UPDATE rooms SET removed = :removed WHERE link = :link"
    store.queue(
        ("removed", link), statement, {"link": link, "removed": json.dumps(bookmark.removed)}
    )


def read_room(database: Database, link: str) -> Bookmark | None:
    query = "SELECT * FROM rooms WHERE link = :link"
    for row in database.rows(query, {"link": link}):
        with suppress(*BAD_DATA):
            return _bookmark(row)
    return None


def rooms_by_link(database: Database, person: str, holder: str) -> list[tuple[str, str]]:
    """Return each link at which a person, or one browser, has a seat, and when it was last used."""
    query = """SELECT link, used FROM rooms WHERE opponent = 'link' AND link IN (
        SELECT link FROM rooms WHERE owner = :person OR guest = :person
        UNION SELECT link FROM seats WHERE holder IN (:person, :holder)) ORDER BY used DESC"""
    rows = database.rows(query, {"person": person, "holder": holder})
    return [(row["link"], row["used"]) for row in rows]


def save_holder(store: Store, link: str, holder: str, role: str) -> None:
    row = {"link": link, "holder": holder, "role": role}
    store.queue(("seat", link, holder), insertion("seats", row, "REPLACE"), row)


def read_holders(database: Database, link: str) -> dict[str, str]:
    rows = database.rows("SELECT * FROM seats WHERE link = :link", {"link": link})
    return {row["holder"]: row["role"] for row in rows}


def expire(store: Store, days: int, most_games: int) -> None:
    """Delete what visitors have left unused for so many days, and their oldest past a count."""
    numbered = (
        "SELECT id, row_number() OVER (PARTITION BY owner ORDER BY id DESC) AS age FROM games"
    )
    earlier = """SELECT value FROM rooms,
        json_each(CASE WHEN json_valid(earlier) THEN earlier ELSE '[]' END)"""
    not_in_a_room = f"token NOT IN (SELECT token FROM rooms UNION {earlier})"
    for statement in (
        f"DELETE FROM rooms WHERE {_VISITORS_ONLY} AND used < :before",
        "DELETE FROM seats WHERE link NOT IN (SELECT link FROM rooms)",
        f"DELETE FROM games WHERE {_VISITORS_ONLY} AND started < :before AND {not_in_a_room}",
        f"DELETE FROM games WHERE id IN (SELECT id FROM ({numbered} WHERE {_VISITORS_ONLY})"
        f" WHERE age > :most) AND {not_in_a_room}",
        "DELETE FROM levels WHERE owner != '' AND used < :before",
        "DELETE FROM studies WHERE owner != '' AND used < :before",
        """DELETE FROM people WHERE person != '' AND person NOT LIKE 'after %' AND person NOT IN (
            SELECT owner FROM rooms UNION SELECT guest FROM rooms WHERE guest IS NOT NULL
            UNION SELECT owner FROM levels UNION SELECT owner FROM studies
            UNION SELECT owner FROM games UNION SELECT guest FROM games WHERE guest IS NOT NULL)""",
        "DELETE FROM lessons WHERE game NOT IN (SELECT id FROM games)",
        "DELETE FROM findings WHERE NOT lasting AND (used < :before OR used <= (SELECT used"
        f" FROM findings WHERE NOT lasting ORDER BY used DESC LIMIT 1 OFFSET {MOST_FINDINGS}))",
    ):
        store.queue(statement, statement, {"before": days_ago(days), "most": most_games})


def _bookmark(row: Row) -> Bookmark:
    settings = Settings(read_board(row), read_seats(row), row["starter"])
    if isinstance(settings.seats.opponent, OutsideBot) or settings.starter not in get_args(Starter):
        raise ValueError("no page can choose that")
    mark, moves, *board = json.loads(row["request"] or "[null, 0]")
    older, names = json.loads(row["score"] or "[[], []]")
    results = [(Result(*fields), int(count)) for *fields, count in older if count]
    if any(result.status not in get_args(Status) for result, _ in results):
        raise ValueError("no game ends so")
    return Bookmark(
        settings=settings,
        owner=row["owner"],
        guest=row["guest"],
        first=Mark(row["first"]),
        token=row["token"],
        earlier=tuple(map(str, json.loads(row["earlier"]))),
        score=Score(tuple(results), tuple((str(old), str(new)) for old, new in names)),
        asked=Asked(Mark(mark), int(moves), GameType.read(board[0]) if any(board) else None)
        if mark
        else None,
        removed=tuple(
            (str(role), str(state)) for role, state in json.loads(row["removed"] or "[]")
        ),
        left=tuple(map(str, json.loads(row["put_by"] or "[]"))),
        unseen=tuple(map(str, json.loads(row["unseen"] or "[]"))),
    )
