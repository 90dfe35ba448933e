"""Who each browser and each private link stands for.

A holder is the hash of a secret, which is never stored. One that has no row is a visitor in its own
right. One whose person is null was a cookie, and has been exchanged for a secret.
"""

from noughts.play.store.database import OWNER, Database
from noughts.play.store.store import Store

MOST_LINKS = 20  # private links of one person; the oldest stop working

_SAME_SEATS = (
    "INSERT OR IGNORE INTO seats SELECT link, :holder, role FROM seats WHERE holder = :visitor"
)
_BROUGHT = "brought = (SELECT max(revision) FROM games), brought_by = :holder"
# The browser keeps its seats, lessons and studies too, and its games can go back: see `sign_out`.
_MERGE = (
    f"UPDATE games SET owner = :person, {_BROUGHT} WHERE owner = :visitor",
    "UPDATE games SET guest = :person, brought_by = 'guest ' || :holder WHERE guest = :visitor",
    _SAME_SEATS,
    """REPLACE INTO seats
        SELECT link, :holder, CASE owner WHEN :visitor THEN 'host' ELSE 'guest' END
        FROM rooms WHERE :visitor IN (owner, guest) AND opponent = 'link'""",
    "UPDATE rooms SET owner = :person WHERE owner = :visitor AND opponent = 'link'",
    "UPDATE rooms SET guest = :person WHERE guest = :visitor",
    """INSERT INTO levels SELECT :person, board, level, used FROM levels WHERE owner = :visitor
        ON CONFLICT (owner, board) DO UPDATE SET level = max(level, excluded.level)""",
    """INSERT OR IGNORE INTO lessons
        SELECT :person, twin, position, game, rank, goal, level, due FROM lessons
        WHERE owner = :visitor""",
    """INSERT OR IGNORE INTO studies
        SELECT :person, name, study, position, used, shown FROM studies WHERE owner = :visitor""",
)
_HAS_THE_SEAT = "(link, {}) IN (SELECT link, role FROM seats WHERE holder = :holder)".format
_UNMERGE = (
    """UPDATE games SET owner = :holder, brought = NULL, brought_by = NULL
        WHERE owner = :person AND brought_by = :holder""",
    """UPDATE games SET guest = :holder, brought_by = NULL
        WHERE guest = :person AND brought_by = 'guest ' || :holder""",
    "UPDATE rooms SET owner = :holder WHERE owner = :person AND " + _HAS_THE_SEAT("'host'"),
    "UPDATE rooms SET guest = :holder WHERE guest = :person AND " + _HAS_THE_SEAT("'guest'"),
)
_HAVE_MET = """SELECT 1 FROM rooms WHERE (owner, guest) IN (VALUES (:one, :other), (:other, :one))
    UNION SELECT 1 FROM games WHERE guest IN (:one, :other) AND owner IN (:one, :other)
        AND guest != owner"""
_ANYTHING = """SELECT 1 FROM people WHERE holder = :holder
    UNION SELECT 1 FROM seats WHERE holder = :holder
    UNION SELECT 1 FROM rooms WHERE owner = :holder OR guest = :holder
    UNION SELECT 1 FROM games WHERE owner = :holder AND owner != '' OR guest = :holder
    UNION SELECT 1 FROM levels WHERE owner = :holder"""
_OLD_LINKS = f"""DELETE FROM people WHERE rowid IN (SELECT rowid FROM people
    WHERE person = :person AND holder LIKE 'link %'
    ORDER BY rowid DESC LIMIT -1 OFFSET {MOST_LINKS})"""
_OTHER_OWNERS = "SELECT holder FROM people WHERE person = '' AND holder != :holder"
_SIGN_OUT = (
    # The owner's seats, and the private links to them, but not a seat opposite the owner.
    f"""DELETE FROM seats WHERE (holder IN ({_OTHER_OWNERS}) OR holder LIKE 'link %')
        AND (link, role) IN (SELECT link, 'host' FROM rooms WHERE owner = ''
            UNION SELECT link, 'guest' FROM rooms WHERE guest = '')""",
    # A row that is deleted would bring back whatever the holder was before it became the owner.
    "UPDATE people SET person = NULL WHERE person = '' AND holder LIKE 'link %'",
    "UPDATE people SET person = 'after ' || holder WHERE person = '' AND holder != :holder",
)


def read_person(store: Store, holder: str) -> str | None:
    """Return whom a holder stands for. None if it no longer stands for anybody."""
    query, key = "SELECT person FROM people WHERE holder = :holder", {"holder": holder}
    waiting = store.queued(("person", holder))
    rows = [waiting] if waiting else store.database.rows(query, key)
    return rows[0]["person"] if rows else holder


def is_known(database: Database, holder: str) -> bool:
    """Tell whether a holder stands for anybody, or has anything of its own."""
    return bool(database.rows(_ANYTHING, {"holder": holder}))


def has_another_browser(store: Store, visitor: str, holder: str) -> bool:
    """Tell whether any browser but this `holder` stands for a visitor."""
    query = """SELECT holder FROM people
        WHERE person = :visitor AND holder != :holder AND holder NOT LIKE 'link %'"""
    others = store.database.rows(query, {"visitor": visitor, "holder": holder})
    has_its_first = (
        visitor not in (holder, signed_out(holder), OWNER)
        and read_person(store, visitor) == visitor
    )
    return bool(others) or has_its_first


def save_person(store: Store, holder: str, person: str | None) -> None:
    statement = "REPLACE INTO people VALUES (:holder, :person)"
    store.queue(("person", holder), statement, {"holder": holder, "person": person})


def save_link(store: Store, link: str, person: str) -> None:
    save_person(store, link, person)
    store.queue(("links of", person), _OLD_LINKS, {"person": person})


def pass_seats_on(store: Store, cookie: str, holder: str) -> None:
    store.queue(("seats of", cookie), _SAME_SEATS, {"visitor": cookie, "holder": holder})


def merge(store: Store, visitor: str, person: str, holder: str) -> None:
    """Give a person all that a `visitor` has, as the visitor's browser, `holder`, is now theirs."""
    for statement in _MERGE:
        store.queue(
            (statement, visitor),
            statement,
            {"visitor": visitor, "person": person, "holder": holder},
        )


def have_met(store: Store, one: str, other: str) -> bool:
    """Tell whether two have played each other, and so are certainly two people."""
    return bool(store.database.rows(_HAVE_MET, {"one": one, "other": other}))


def sign_out(store: Store, person: str, holder: str) -> None:
    """Make a browser a visitor in its own right, with the games that it brought."""
    for statement in _UNMERGE:
        store.queue((statement, holder), statement, {"person": person, "holder": holder})
    save_person(store, holder, holder)


def signed_out(holder: str) -> str:
    """Return the new visitor that one of the owner's browsers becomes."""
    return f"after {holder}"


def keep_one_owner(store: Store, holder: str) -> None:
    """Make all of the owner's browsers but one visitors, and end the owner's private links."""
    for statement in _SIGN_OUT:
        store.queue(statement, statement, {"holder": holder})
