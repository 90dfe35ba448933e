"""All that the coach knows, whichever search, game or person it was found for."""

import json
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from itertools import islice
from typing import get_args

from noughts.coach.findings import NOTHING, Finding
from noughts.common.errors import StoreError
from noughts.engine.analysis import Value
from noughts.play.store.database import Database, Row, days_ago, insertion
from noughts.play.store.game_rows import BAD_DATA
from noughts.position import Position
from noughts.rules.game_type import GameType

MOST_IN_MEMORY = 60_000
_FIND = "SELECT * FROM findings WHERE position IN (SELECT value FROM json_each(:positions))"
_COLUMNS = *(name for name in Finding._fields if name != "refuted"), "used"
# Another program may have proven it, or refuted a move in it, since it was read here.
_UNLESS_PROVEN = f""" ON CONFLICT (position) DO UPDATE
    SET ({", ".join(_COLUMNS)}, lasting) = (:{", :".join(_COLUMNS)}, lasting OR :lasting)
    WHERE value = 'unknown' OR (:value != 'unknown' AND :explained >= explained)"""
_ADD_REFUTED = "UPDATE findings SET refuted = united(refuted, :refuted) WHERE position = :position"


class Findings:
    """One program's findings, by each game's key. Those of solved games are not worth a file."""

    def __init__(self, database: Database, write: Callable[[Hashable, str, Row], None]) -> None:
        """`write` queues a statement."""
        self._database, self._write = database, write
        self._known: dict[str, Finding] = {}
        self._read: set[str] = set()  # since another program last wrote

    def of(self, positions: Sequence[Position], keys: Sequence[str]) -> list[Finding]:
        """Return what is known of some positions of one game, which have these `keys`."""
        game = GameType.of(positions[0])
        found = self._looked_up(positions, keys)
        for at, finding in enumerate(found):
            if move := finding.advice:  # it may have been refuted in another order of moves
                after = positions[at].play(move)
                found[at] = finding.merged(
                    self._looked_up([after], [game.key(after)])[0].before(move)
                )
        return found

    def learn(self, position: Position, finding: Finding, *, lasting: bool) -> None:
        """Add to what is known. What is not `lasting` expires, as a visitor's games do."""
        game = GameType.of(position)
        (known,) = self._looked_up([position], [key := game.key(position)])
        if (finding := known.merged(finding)) == known:
            return
        self._known[key] = finding
        if not game.is_solved:
            row = finding._asdict() | {
                "position": key,
                "best": " ".join(finding.best),
                "line": " ".join(finding.line),
                "refuted": ",".join(map(" ".join, finding.refuted)),
                "used": days_ago(0),
                "lasting": lasting,
            }
            self._write(("finding", key), insertion("findings", row) + _UNLESS_PROVEN, row)
            if finding.refuted:
                self._write(("refuted", key), _ADD_REFUTED, row)

    def read_again(self) -> None:
        self._read.clear()

    def _looked_up(self, positions: Sequence[Position], keys: Sequence[str]) -> list[Finding]:
        """Look in memory, after reading what is new. What cannot be read can be found out again."""
        if len(self._known) + len(self._read) > MOST_IN_MEMORY:
            self._known = dict(islice(self._known.items(), len(self._known) // 2, None))
            self._read.clear()
        unread = {key: at for key, at in zip(keys, positions, strict=True) if key not in self._read}
        if unread and not GameType.of(positions[0]).is_solved:
            with suppress(StoreError):
                wanted = {"positions": json.dumps(list(unread))}
                for row in self._database.rows(_FIND, wanted):
                    key = row["position"]
                    self._known[key] = _finding(row, unread[key]).merged(
                        self._known.get(key, NOTHING)
                    )
                self._read.update(unread)
        return [self._known.get(key, NOTHING) for key in keys]


def _finding(row: Row, position: Position) -> Finding:
    """Read a row. A damaged one says nothing, and format 3's untested advice is dropped."""
    with suppress(*BAD_DATA):
        value, line, advice = row["value"], tuple(row["line"].split()), row["advice"]
        best = tuple(row["best"].split()) if value != "unknown" else ()
        refuted = tuple(
            tuple(moves.split()) for moves in row["refuted"].split(",") if moves.strip()
        )
        first_moves = {*best, *filter(None, [advice]), *(moves[0] for moves in refuted)}
        later_moves = {*line, *(cell for moves in refuted for cell in moves)}
        is_sound = first_moves <= set(position.moves) and not any(
            position[cell] for cell in later_moves
        )
        if is_sound and value in get_args(Value):
            return Finding(
                value,
                best,
                line,
                explained=bool(row["explained"] and best),
                refuted=refuted,
                effort=float(row["effort"]),
                opinion=None if row["opinion"] is None else float(row["opinion"]),
                advice=None if any(moves[0] == advice for moves in refuted) else advice,
                tested=float(row["tested"]),
                tries=int(row["tries"]),
            )
    return NOTHING
