"""Among equally perfect moves on 3x3, those that a careless opponent most often answers wrongly."""

from functools import cache
from math import factorial

from noughts.engine.analysis import Move
from noughts.engine.proof.minimax import SQUARES, has_line, score, winning_squares
from noughts.position import Position, cell_sets, grid_of
from noughts.rules.cells import ONLY, CellSet

# Chances are whole numbers out of this, which every run of choices divides, so ties are exact.
CERTAIN = factorial(9)


def trappiest(position: Position, perfect: tuple[Move, ...]) -> tuple[Move, ...]:
    """Return the perfect moves that give the greatest chance of beating a random opponent."""
    if perfect[0].value == "win":
        return perfect
    (mine, theirs), cells = cell_sets(position), grid_of(position).cells
    chances = {move: _chance(mine | ONLY[cells[move.cell]], theirs) for move in perfect}
    return tuple(move for move in perfect if chances[move] == max(chances.values()))


@cache
def _chance(mine: CellSet, theirs: CellSet) -> int:
    """Return my chance of a win, if the other side is to move and plays at random."""
    replies = [theirs | square for square in SQUARES if not square & (mine | theirs)]
    total = sum([_chance_on_my_turn(mine, reply) for reply in replies if not has_line(reply)])
    return total // len(replies) if replies else 0


@cache
def _chance_on_my_turn(mine: CellSet, theirs: CellSet) -> int:
    """Return my chance after the trappiest of my perfect moves."""
    best, empty = score(mine, theirs), ~(mine | theirs)
    if best > 0:
        return CERTAIN
    worth_trying = winning_squares(theirs) & empty or empty
    moves = [mine | square for square in SQUARES if square & worth_trying]
    chances = [_chance(move, theirs) for move in moves if -score(theirs, move) == best]
    return max(chances, default=0)
