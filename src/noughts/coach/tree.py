"""The minimax tree under a 3x3 position, as a textbook draws it: to be traced on paper."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from math import inf

from noughts.position import Position
from noughts.rules import Mark

KEY = "1 is a win for X, -1 for O, and 0 a draw. X takes the highest, and O the lowest."
_UTILITY = {"x": 1, "o": -1, "draw": 0}


@cache
def value(position: Position) -> int:
    if position.status != "playing":
        return _UTILITY[position.status]
    best = max if position.turn == Mark.X else min
    return best(value(position.play(move)) for move in position.moves)


@cache
def size(position: Position, depth: int = 9) -> int:
    """Count the positions that plain minimax visits, with this one, down to a depth."""
    moves = position.moves if depth else ()
    return 1 + sum(size(position.play(move), depth - 1) for move in moves)


def pruned_size(position: Position) -> int:
    """Count those that alpha-beta visits, if it tries the squares in reading order."""
    visited = 0

    def search(position: Position, alpha: float, beta: float) -> float:
        nonlocal visited
        visited += 1
        if position.status != "playing":
            return _UTILITY[position.status]
        for move in position.moves:
            found = search(position.play(move), alpha, beta)
            if position.turn == Mark.X:
                alpha = max(alpha, found)
            else:
                beta = min(beta, found)
            if alpha >= beta:
                break
        return alpha if position.turn == Mark.X else beta

    search(position, -inf, inf)
    return visited


def depth_that_fits(position: Position, lines: int) -> int:
    """Return how many moves deep the tree can be drawn in so many lines, and one at least."""
    return max([1, *(depth for depth in range(10) if size(position, depth) <= lines)])


def drawn(
    position: Position,
    name: Callable[[str], str],
    *,
    depth: int = 9,
    remarks: Mapping[str, str] = {},
    repeats: bool = True,
) -> list[str]:
    """Draw a line for each position: its board, its value, and the move that led to it.

    `name` writes a square, and `remarks` go beside some of the first moves. Without `repeats`, what
    follows a position is drawn only the first time that it is reached.
    """
    opened: set[Position] = set()

    def branches(parent: Position, level: int) -> Iterator[str]:
        opened.add(parent)
        for move in parent.moves if level < depth else ():
            after = parent.play(move)
            is_above = not repeats and after in opened and after.status == "playing"
            step = f"{'|  ' * level}{parent.turn.upper()} {name(move)}{_ending(after)}"
            remark = f"  <- {remarks[move]}" if not level and move in remarks else ""
            yield _line(after, step + (": as above" if is_above else remark))
            if not is_above:
                yield from branches(after, level + 1)

    start = _ending(position).removeprefix(": ") or f"{position.turn.upper()} to move"
    return [_line(position, start), *branches(position, 0)]


def _line(position: Position, text: str) -> str:
    """Put a board, row by row, and its value before some text."""
    rows = "/".join("".join(mark or "." for mark in row) for row in position.to_rows())
    return f"  {rows} {value(position):3}  {text}"


def _ending(position: Position) -> str:
    if position.winner:
        return f": {position.winner.upper()} wins"
    return "" if position.moves else ": a draw"
