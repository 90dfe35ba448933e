"""Each person's level on the ladder, which is derived from their results and never stored.

The rule: beat your level, or a higher one, and you go up one; lose to your level, or a lower one,
and you go down one. Games count in the order in which they ended. Those that were brought from
another browser have a climb of their own, and the higher level stands.
"""

from contextlib import suppress
from math import inf
from typing import NamedTuple

from noughts.common.errors import StoreError
from noughts.common.text import folded
from noughts.play.settings import NAMELESS
from noughts.play.store.database import OWNER, Row
from noughts.play.store.game_rows import BAD_DATA, SavedGame, read_board
from noughts.play.store.store import Store
from noughts.rules.game_type import GameType
from noughts.rules.opponents import RUNGS
from noughts.rules.record import FIRST_RUNG

_RESULTS = """SELECT id, token, name, mark, result, rung, width, height, line, variant,
    CASE WHEN revision <= brought THEN brought ELSE 0 END AS batch FROM games
    WHERE owner = :person AND rung IS NOT NULL AND result != 'playing' AND NOT retry
    ORDER BY max(revision, coalesce(brought, 0)), batch, revision"""


class LadderGame(NamedTuple):
    """A game against the level `rung`. `score` is 1 for a win, 0 for a tie and -1 for a loss.

    A game that was `begun` later has a higher number. Games that were brought together share a
    `batch`.
    """

    name: str
    board: GameType
    rung: int
    score: int
    begun: float
    batch: int = 0


class Climb(NamedTuple):
    """What one game did to its player's level, and the highest that they had reached before it."""

    before: int
    after: int
    best: int


class LadderResults:
    """One person's results: those in the file, and those that are waiting to be written."""

    def __init__(self, store: Store, person: str) -> None:
        """Several people may share the owner's computer, and only their names tell them apart."""
        self._store, self._person = store, person
        self._results: dict[str, LadderGame] = {}  # by token; kept for when the file is locked

    def level(self, name: str, board: GameType) -> int:
        levels, _ = self._climbed()
        own = levels.get(self._player(name), levels.get(self._player(NAMELESS), {}))
        return own.get(board, [FIRST_RUNG])[-1]

    def climb(self, token: str) -> Climb | None:
        """Return what a game has done, if it counts."""
        return self._climbed()[1].get(token)

    def _climbed(self) -> tuple[dict[str, dict[GameType, list[int]]], dict[str, Climb]]:
        """Go through the results. Return each player's levels so far, and each game's climb."""
        levels: dict[str, dict[GameType, list[int]]] = {}
        climbs, nameless = {}, self._player(NAMELESS)
        last_nameless = 0.0
        before_a_batch: dict[object, int] = {}
        elsewhere: dict[object, int] = {}  # the level in each batch
        for token, (name, board, rung, score, begun, batch) in self._read().items():
            last_nameless = max(last_nameless, begun) if name == nameless else last_nameless
            if name not in levels:
                # The nameless player has this name if it has carried on their level, or their game.
                theirs = levels.get(nameless, {}).get(board, [FIRST_RUNG])[-1]
                is_the_same = rung == theirs or begun < last_nameless
                levels[name] = levels.pop(nameless, {}) if is_the_same else {}
            # A visitor's first games may have expired.
            first = FIRST_RUNG if self._person == OWNER else rung
            is_new, chain = board not in levels[name], (name, board, batch)
            best_and_now = levels[name].setdefault(board, [first])
            level = elsewhere.get(chain, rung) if batch else best_and_now[-1]
            counts = rung >= level if score > 0 else rung <= level
            after = max(1, min(level + score * counts, len(RUNGS)))
            climbs[token] = Climb(level, after, max(best_and_now))
            if batch:
                elsewhere[chain] = after
                after = max(
                    after, before_a_batch.setdefault(chain, 1 if is_new else best_and_now[-1])
                )
            best_and_now[:] = max(level, *best_and_now), after
        return levels, climbs

    def _read(self) -> dict[str, LadderGame]:
        """Return the results, in the order in which they ended."""
        with suppress(StoreError):
            rows = self._store.database.rows(_RESULTS, {"person": self._person})
            self._results = {row["token"]: result for row in rows if (result := self._of_row(row))}
        for game in self._store.unsaved:
            self._results.pop(game.token, None)
            if game.owner == self._person and (result := self._of_game(game)):
                self._results[game.token] = result
        return self._results

    def _of_row(self, row: Row) -> LadderGame | None:
        """Read a row, unless it is damaged."""
        with suppress(*BAD_DATA):
            score = 0 if row["result"] == "draw" else 1 if row["result"] == row["mark"] else -1
            if row["rung"] in range(1, len(RUNGS) + 1):
                name, board = self._player(row["name"]), read_board(row)
                return LadderGame(name, board, row["rung"], score, row["id"], row["batch"])
        return None

    def _of_game(self, game: SavedGame) -> LadderGame | None:
        """Describe a game, if it counts."""
        record = game.record
        if not record.rung or record.practice or record.to_move:
            return None
        score = 0 if record.loser is None else -1 if record.loser == record.seats.mark else 1
        return LadderGame(
            self._player(record.seats.name), record.board, record.rung, score, game.id or inf
        )

    def _player(self, name: str) -> str:
        """Tell who is meant by a name."""
        return folded(name) if self._person == OWNER else ""
