"""The level that each person has reached in puzzles, on each board.

No program keeps a copy: a level is read when it is needed, and moved by steps, which add up.
"""

from contextlib import suppress

from noughts.common.errors import StoreError
from noughts.play.store.database import days_ago
from noughts.play.store.store import Store
from noughts.rules.game_type import GameType

_FIND = "SELECT level FROM levels WHERE owner = :owner AND board = :board"
_MOVE = """INSERT INTO levels (owner, board, level, used) VALUES (:owner, :board, 1 + :steps, :used)
    ON CONFLICT (owner, board) DO UPDATE SET level = max(1, level + :steps), used = :used"""


def read_level(store: Store, person: str, board: GameType) -> int:
    """Return a level, with the steps not yet written. One that cannot be read starts from 1."""
    level = 1
    with suppress(StoreError, ValueError):
        key = {"owner": person, "board": board.code}
        for row in store.database.rows(_FIND, key):
            level = int(row["level"])
    return max(1, level + _queued_steps(store, person, board))


def move_level(store: Store, person: str, board: GameType, steps: int) -> None:
    steps += _queued_steps(store, person, board)
    row = {"owner": person, "board": board.code, "steps": steps, "used": days_ago(0)}
    store.queue(("level", person, board), _MOVE, row)


def _queued_steps(store: Store, person: str, board: GameType) -> int:
    return int(store.queued(("level", person, board)).get("steps", 0))
