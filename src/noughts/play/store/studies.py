"""Each person's studies: the branches of their games, and what has been on the analysis board."""

import json
from contextlib import suppress
from typing import NamedTuple

from noughts.common.errors import StoreError
from noughts.common.text import printable
from noughts.play.formats.study import MOST_BRANCHES, Study
from noughts.play.store.database import OWNER, Row, days_ago, insertion
from noughts.play.store.game_rows import BAD_DATA
from noughts.play.store.store import Store
from noughts.position import Position
from noughts.rules import Mark
from noughts.rules.record import Record, Seats

OF_A_GAME = "game "  # starts the name of a study that is found through its game
MOST_OF_A_VISITOR = 100
MOST_LISTED = 100
_TRIM = f"""DELETE FROM studies WHERE owner = :owner AND name NOT IN (SELECT name FROM studies
    WHERE owner = :owner ORDER BY used DESC, shown DESC LIMIT {MOST_OF_A_VISITOR})"""


class SavedStudy(NamedTuple):
    """A study under its `name`, and where its reader is: on a `line`, after `number` of its moves.

    `before` names the study that it replaced on the analysis board, and `shown` is when it was last
    put there. `deleted` are branches that can be had back. A game that `grows` takes new moves.
    """

    name: str
    study: Study
    line: int = 0
    number: int = 0
    flipped: bool = False
    grows: bool = False
    deleted: tuple[tuple[str, ...], ...] = ()
    before: str | None = None
    shown: float | None = None


class ListedStudy(NamedTuple):
    """A study's name, the position that it was left at, and when, in ISO 8601."""

    name: str
    position: Position
    used: str


def save_study(store: Store, person: str, saved: SavedStudy, position: Position) -> str:
    """Store a study, and return its text. `position` is for its picture in a list."""
    game = saved.study.game
    fields = saved._asdict() | {
        "study": [str(game.start), " ".join(game.moves), *map(" ".join, saved.study.branches)],
        "deleted": list(map(" ".join, saved.deleted)),
        "names": [game.seats.name_of(Mark.X), game.seats.name_of(Mark.O)],
        "ending": [game.resigned, game.ending],
    }
    text = json.dumps(fields)
    row = {"owner": person, "name": saved.name, "study": text, "shown": saved.shown}
    row |= {"position": str(position), "used": days_ago(0)}
    store.queue(("study", person, saved.name), insertion("studies", row, "REPLACE"), row)
    if person != OWNER:
        store.queue(("studies", person), _TRIM, {"owner": person})
    return text


def stored_text(store: Store, person: str, name: str | None) -> str:
    """Return a study's text or, with no name, that of the one on the analysis board.

    It is empty if there is no such study. This may raise StoreError.
    """
    own = [row for row in store.all_queued("study") if row["owner"] == person]
    waiting = [row for row in own if (row["name"] == name if name else row["shown"])]
    which = "name = :name" if name else "shown ORDER BY shown DESC LIMIT 1"
    query = f"SELECT * FROM studies WHERE owner = :person AND {which}"
    rows = waiting or store.database.rows(query, {"person": person, "name": name})
    return str(max(rows, key=lambda row: row["shown"] or 0)["study"]) if rows else ""


def study_in(text: str) -> SavedStudy | None:
    """Read a study's text, unless it is empty or damaged."""
    with suppress(LookupError, *BAD_DATA):
        return _study(json.loads(text))
    return None


def listed_studies(store: Store, person: str) -> list[ListedStudy]:
    """Return the newest of those that no saved game leads to."""
    query = f"""SELECT name, position, used FROM studies WHERE owner = :person
        AND name NOT LIKE '{OF_A_GAME}%' ORDER BY used DESC, shown DESC LIMIT {MOST_LISTED}"""
    found = []
    with suppress(StoreError):
        for row in store.database.rows(query, {"person": person}):
            with suppress(*BAD_DATA):
                found.append(ListedStudy(row["name"], Position.parse(row["position"]), row["used"]))
    return found


def _study(fields: Row) -> SavedStudy:
    """Read a row's JSON. A branch is replayed, and so checked, only when it is gone to."""
    start, moves, *branches = fields["study"]
    x, o = map(printable, fields["names"])
    resigned, ending = fields["ending"]
    game = Record.begin(Position.parse(start), Seats(x, opponent_name=o)).play(*moves.split())
    game = game._replace(resigned=resigned and Mark(resigned), ending=str(ending))
    return SavedStudy(
        name=str(fields["name"]),
        study=Study(game, tuple(tuple(branch.split()) for branch in branches[:MOST_BRANCHES])),
        line=int(fields["line"]),
        number=int(fields["number"]),
        flipped=bool(fields["flipped"]),
        grows=bool(fields["grows"]),
        deleted=tuple(tuple(branch.split()) for branch in fields["deleted"]),
        before=fields["before"] and str(fields["before"]),
        shown=fields["shown"] and float(fields["shown"]),
    )
