"""Searches with a well-known bug each. A player that always answers as one does has that bug."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from noughts.position import Position, grid_of

Scored = Iterable[tuple[str, int]]  # moves in the order tried, with their values for the mover
Loop = Callable[[Scored], dict[str, int]]  # the moves that it may pick, with their value
Order = Callable[[Position], Iterable[str]]


class Clue(NamedTuple):
    """A `fact` about a player's answers, and its usual cause."""

    fact: str
    guess: str = ""


def matching_bugs(answers: Mapping[Position, Iterable[str]]) -> Iterator[Clue]:
    """Yield the first bug that explains every answer."""
    for top, recursion, order, clue in _bugs():
        picks = _search(top, recursion, order)
        # The fullest boards come first, as they are the quickest to rule a bug out.
        if all(
            picks(position).keys() >= set(answers[position]) for position in reversed(list(answers))
        ):
            yield clue
            return


def _bugs() -> Iterator[tuple[Loop, Loop, Order, Clue]]:
    """List each bug as its loop at the top, its loop in the recursion, and its order of moves."""
    swapped = "Every answer is that of a search in which each side tries to lose."
    for top, where in (_worst, ""), (_best, ", in the recursion"):
        clue = Clue(swapped, f"min and max are swapped for both sides{where}")
        yield top, _worst, _reading_order, clue
    stops = Clue(
        "Every answer is that of a search that leaves out the moves after a worse one.",
        "a loop breaks as soon as a value stops improving, though a later move may be better",
    )
    for order, loop in product((_reading_order, _set_order), (_until_no_better, _until_worse)):
        for top, recursion in (loop, _best), (loop, loop), (_best, loop):
            yield top, recursion, order, stops


def _search(top: Loop, recursion: Loop, order: Order) -> Callable[[Position], dict[str, int]]:
    """Make a minimax from its two loops."""

    def scored(position: Position) -> Scored:
        return ((move, -value(position.play(move))) for move in order(position))

    @cache
    def value(position: Position) -> int:
        if not position.moves:
            return -1 if position.winner else 0
        return max(recursion(scored(position)).values())

    return lambda position: top(scored(position))


def _best(scored: Scored, pick: Callable[[Iterable[int]], int] = max) -> dict[str, int]:
    """Keep the best moves, as a sound loop does."""
    values = dict(scored)
    return {move: value for move, value in values.items() if value == pick(values.values())}


def _worst(scored: Scored) -> dict[str, int]:
    return _best(scored, min)


def _until_worse(scored: Scored, gain: int = 0) -> dict[str, int]:
    """Break at the first move that does not `gain` so much on the best before it."""
    seen: dict[str, int] = {}
    for move, value in scored:
        if seen and value < max(seen.values()) + gain:
            break
        seen[move] = value
    return _best(seen.items())


def _until_no_better(scored: Scored) -> dict[str, int]:
    """Break at the first move that is no better."""
    return _until_worse(scored, gain=1)


def _reading_order(position: Position) -> Iterable[str]:
    return position.moves


def _set_order(position: Position) -> Iterable[str]:
    """Order them as Python orders a set of (row, column), which is what `actions` returns."""
    grid = grid_of(position)
    places = {grid.places[grid.cells[move]] for move in position.moves}
    return [grid.names[grid.cell_at(*place)] for place in places]
