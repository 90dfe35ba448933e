"""Vanishing, solved backwards. Play can go round for ever, so minimax would never end.

Start from the finished positions. A position is won if some move leads to a lost one, and lost once
all its moves lead to won ones. Those that this never reaches are draws.

A quickest win repeats no position, so only those that have already come twice can spoil one. The
search is then made again, with those as draws.
"""

from collections import Counter, deque
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations
from typing import cast

from noughts.engine.analysis import Value
from noughts.engine.exact import ExactSolver
from noughts.engine.solver import Glance
from noughts.games.vanishing.position import GRID, MOST_MARKS, Order, Vanishing, is_won
from noughts.position import Position
from noughts.rules.cells import members

CELLS = members(GRID.all_cells)


class VanishingSolver(ExactSolver):
    """A solver that works out every position when it is first asked."""

    def worth(self, position: Position) -> tuple[Value, int | None]:
        """The side to move wins if the end is an odd number of plies away."""
        now, distances = cast(Vanishing, position), _distances(frozenset())
        if (plies := distances.get(now.order)) is not None:
            spoilers = frozenset(  # those that the same side would win
                order
                for order, ago in now.seen_twice()
                if order in distances and (distances[order] + ago) % 2 == plies % 2
            )
            if any(distances[order] < plies for order in spoilers):  # one could lie on the way
                plies = _distances(spoilers).get(now.order)
        return "draw" if plies is None else "win" if plies % 2 else "loss", plies

    def glance(self, position: Position) -> Glance:
        """Prefer the squares that lie on the most lines."""
        moves = sorted(position.moves, key=lambda move: -len(GRID.lines_through[GRID.cells[move]]))
        return self._at_sight(position, moves)


@lru_cache(maxsize=4)
def _distances(drawn: frozenset[Order]) -> dict[Order, int]:
    """Return the plies to the end of each position that is not a draw."""
    plies = dict.fromkeys(_finished(), 0)
    losing_moves: Counter[Order] = Counter()
    waiting = deque(plies)  # nearest the end first, so the winner hurries and the loser delays
    while waiting:
        order = waiting.popleft()
        for before in _before(order):
            if before not in plies and before not in drawn:
                losing_moves[before] += plies[order] % 2
                if not plies[order] % 2 or losing_moves[before] == len(CELLS) - len(before):
                    plies[before] = plies[order] + 1
                    waiting.append(before)
    return plies


@cache
def _finished() -> list[Order]:
    """List the positions in which a side has just won."""
    orders = (order for marks in (5, 6) for order in permutations(CELLS, marks))
    return [order for order in orders if is_won(order) and not is_won(order[:-1])]


def _before(order: Order) -> Iterator[Order]:
    """Yield the unfinished positions from which one move leads here."""
    if not order or is_won(earlier := order[:-1]):
        return
    yield earlier
    if len(order) == MOST_MARKS:  # or that move took a mark away
        gone = ((cell, *earlier) for cell in CELLS if cell not in order)
        yield from (before for before in gone if not is_won(before[:-1]))
