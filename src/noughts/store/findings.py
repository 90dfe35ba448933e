"""What the coach has found out about positions, whichever game or person it was for."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import get_args

from noughts.coach.findings import Finding
from noughts.engine.analysis import Value
from noughts.errors import StoreError
from noughts.position import Position
from noughts.store.database import Row, days_ago, insertion
from noughts.store.game_rows import BAD_DATA
from noughts.store.store import Store

_FIND = "SELECT * FROM findings WHERE position IN (SELECT value FROM json_each(:positions))"
# Another program may have proven it since it was read here.
_UNLESS_PROVEN = """ ON CONFLICT (position) DO UPDATE SET (value, best, line, explained, opinion,
    effort, used, lasting) = (:value, :best, :line, :explained, :opinion, :effort, :used,
    lasting OR :lasting) WHERE value = 'unknown' OR :value != 'unknown'"""

# A review asks for all of its game's again and again, and to write them is most of its work.
_key_of = lru_cache(maxsize=4096)(str)


def read_findings(store: Store, positions: Sequence[Position]) -> list[Finding]:
    """Return what is known of each position. What cannot be read can be found out again."""
    keys, rows = list(map(_key_of, positions)), {}
    with suppress(StoreError):
        found = store.database.rows(_FIND, {"positions": json.dumps(keys)}, since_version=3)
        rows = {row["position"]: row for row in found}
    return [
        _read(rows.get(key, {}), position).merged(_read(store.queued(("finding", key)), position))
        for key, position in zip(keys, positions, strict=True)
    ]


def keep_finding(store: Store, position: Position, finding: Finding, *, lasting: bool) -> None:
    """Store a finding. One that is not `lasting` expires, as a visitor's games do."""
    row = finding._asdict() | {
        "position": _key_of(position),
        "best": " ".join(finding.best),
        "line": " ".join(finding.line),
        "used": days_ago(0),
        "lasting": lasting,
    }
    store.execute(("finding", row["position"]), insertion("findings", row) + _UNLESS_PROVEN, row)


def _read(row: Row, position: Position) -> Finding:
    """Read a row. A missing or damaged one says nothing."""
    with suppress(KeyError, *BAD_DATA):
        best, line = tuple(row["best"].split()), tuple(row["line"].split())
        opinion = None if row["opinion"] is None else float(row["opinion"])
        if row["value"] in get_args(Value) and not any(position[cell] for cell in best + line):
            explained, effort = bool(row["explained"]), float(row["effort"])
            return Finding(row["value"], best, line, explained, opinion, effort)
    return Finding()
