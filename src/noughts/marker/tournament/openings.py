"""Openings for players that would otherwise play one game again and again."""

from functools import lru_cache
from random import Random

from noughts.engine.budget import Budget
from noughts.engine.solvers import Solvers
from noughts.rules.game_type import GameType
from noughts.rules.record import Record

MOST_OPENINGS, TRIES = 100, 10  # in all, and for each that is wanted
CHOICES = 9  # of the most promising squares
LOOK = 100  # positions, for a win that would decide the game before the players begin


@lru_cache(maxsize=1)  # every pair of a tournament gets the same
def level_openings(board: GameType, count: int, seed: int) -> list[tuple[str, ...]]:
    """Return about so many different openings of one to three moves, none known to be decided.

    On a board where they all are, any will do, as each is played with both colours.
    """
    rng, solver, count = Random(seed), Solvers().of(board.start()), min(count, MOST_OPENINGS)
    is_level: dict[tuple[str, ...], bool] = {}
    for _ in range(TRIES * count):
        record = Record.begin(board.start())
        for _ in range(rng.randint(1, 3)):
            record = record.play(rng.choice(solver.glance(record.position).moves[:CHOICES]))
        value = solver.solve(record.position, Budget.of_positions(LOOK)).value
        is_level[record.moves] = value in ("draw", "unknown")
        if sum(is_level.values()) == count:
            break
    return [moves for moves in is_level if is_level[moves]] or list(is_level)
