"""The level of puzzle that each person has reached on each board."""

from contextlib import suppress

from noughts.rules import Rules
from noughts.store.database import Database, days_ago, insertion
from noughts.store.saver import Saver


def read_levels(database: Database, person: str) -> dict[Rules, int]:
    """Return a person's levels. One that is damaged is as if never reached."""
    query = "SELECT * FROM puzzle_levels WHERE owner = :person"
    levels = {}
    for row in database.rows(query, {"person": person}, since_version=2):
        with suppress(ValueError, TypeError):
            levels[Rules(row["width"], row["height"], row["line"])] = max(1, int(row["level"]))
    return levels


def save_level(saver: Saver, person: str, rules: Rules, level: int) -> None:
    """Store one level."""
    row = {"owner": person, **rules._asdict(), "level": level, "used": days_ago(0)}
    saver.execute(("level", person, rules), insertion("puzzle_levels", row, "REPLACE"), row)
