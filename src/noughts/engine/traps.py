"""Among equally perfect moves on 3x3, those that a careless opponent most often answers wrongly."""

from functools import cache
from math import factorial

from noughts.engine.analysis import Move
from noughts.engine.solver import Solver
from noughts.position import Position

# Chances are whole numbers out of this, which every run of choices divides, so ties are exact.
CERTAIN = factorial(9)


@cache
def trappiest(position: Position) -> tuple[Move, ...]:
    """Return the best moves that give the greatest chance of beating a random opponent."""
    best = Solver().perfect_moves(position)
    if best[0].value == "win":
        return best
    chances = {move: _chance(position.play(move.cell)) for move in best}
    return tuple(move for move in best if chances[move] == max(chances.values()))


@cache
def _chance(position: Position) -> int:
    """Return the chance of a win for the side that has just moved, if the other plays at random."""
    if not position.moves:
        return 0
    total = 0
    for reply in position.moves:
        after = position.play(reply)
        if after.status == "playing":
            move = trappiest(after)[0]
            total += CERTAIN if move.value == "win" else _chance(after.play(move.cell))
    return total // len(position.moves)
