"""Adding the games of another file to the store."""

from contextlib import closing, suppress
from pathlib import Path

from noughts.common import clock
from noughts.play.store.database import OWNER, Database, insertion
from noughts.play.store.game_rows import BAD_DATA, read_game
from noughts.play.store.store import Store

_OWNERS = "SELECT * FROM games WHERE owner = :owner ORDER BY id"


def add_games(store: Store, path: Path) -> int:
    """Queue the owner's games that are sound and new here. Return how many, or raise StoreError."""
    with closing(Database(path)) as other:
        rows = other.rows(_OWNERS, {"owner": OWNER})
    known = {row["token"] for row in store.database.rows("SELECT token FROM games", {})}
    now, count = int(clock.wall() * 1000), 0
    for row in rows:
        with suppress(*BAD_DATA):
            if (token := read_game(row).token) not in known:
                new = {**row, "id": None, "taught": None, "brought": now, "brought_by": None}
                new["revision"] = min(row["revision"], now)
                store.queue(("added", token), insertion("games", new), new)
                count += 1
    return count
