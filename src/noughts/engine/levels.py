"""The levels. A player is a function from an unfinished position to a move."""

from random import Random

from noughts.common.errors import IllegalMoveError
from noughts.engine.api import LIBRARY_SOLVERS, THINKING_SECONDS
from noughts.engine.budget import Budget
from noughts.engine.solvers import Solvers
from noughts.position import Position
from noughts.rules.opponents import Level

EASY_SEES = 2 / 3  # of the threats against it
EASY_CHOICES, MEDIUM_CHOICES = 9, 3  # how many of the most promising squares each picks among

_UNSEEDED = Random()


def random(position: Position, *, rng: Random = _UNSEEDED) -> str:
    """Play any empty square."""
    return rng.choice(_unfinished(position).moves)


def easy(position: Position, *, rng: Random = _UNSEEDED) -> str:
    """Take a win, but see only two threats in three."""
    wins, blocks, moves = LIBRARY_SOLVERS.of(position).glance(_unfinished(position))
    urgent = wins or (blocks if rng.random() < EASY_SEES else [])
    return rng.choice((urgent or moves)[:EASY_CHOICES])


def medium(position: Position, *, rng: Random = _UNSEEDED) -> str:
    """Take a win and block a threat, but look no further."""
    wins, blocks, moves = LIBRARY_SOLVERS.of(position).glance(_unfinished(position))
    return rng.choice((wins or blocks or moves)[:MEDIUM_CHOICES])


def expert(
    position: Position, *, rng: Random = _UNSEEDED, seconds: float = THINKING_SECONDS
) -> str:
    """Play perfectly on up to 12 squares, and elsewhere the best move found in `seconds`."""
    return level_move(Level.EXPERT, position, rng, LIBRARY_SOLVERS, Budget(seconds))


def level_move(
    level: Level,
    position: Position,
    rng: Random,
    solvers: Solvers,
    budget: Budget,
    last: str | None = None,
) -> str:
    """Ask a level, after the other side's `last` move. Only the expert heeds the budget's time."""
    if level.number:
        from noughts.engine.ladder import ladder_move

        solver = solvers.of(_unfinished(position))
        return ladder_move(level.number, position, last, rng, solver, budget.on_step)
    if level == Level.EXPERT:
        return rng.choice(solvers.of(position).best_moves(_unfinished(position), budget)).cell
    players = {Level.RANDOM: random, Level.EASY: easy, Level.MEDIUM: medium}
    return players[level](position, rng=rng)


def _unfinished(position: Position) -> Position:
    """Refuse a position that has no move to choose."""
    if position.status != "playing":
        raise IllegalMoveError(f"The game is over in {position}.")
    return position
