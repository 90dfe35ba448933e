"""Levels 1 to 10. Each searches so many positions, and then may overlook what it has found.

A level that overlooks a move goes on to the next that catches its eye, so its mistakes look
sensible. As for people, a diagonal is easier to miss, and so is a square far from the last move.
"""

from collections.abc import Callable
from random import Random

from noughts.engine.solver import Solver
from noughts.position import Position, cell_sets, grid_of, overlay_of
from noughts.rules.cells import CellSet, members, set_of

IDLE_CHOICES = 20  # so that on a large board a kind move is still near the play
MOODS = 0.8, 1.2  # its effort varies by so much, or one way to beat it would work every time


def ladder_move(
    number: int,
    position: Position,
    last: str | None,
    rng: Random,
    solver: Solver,
    on_step: Callable[[], None],
) -> str:
    """Choose the move of the level with this number, after the other side's `last`."""
    positions, oversight, kindness = solver.rungs[number - 1]
    effort = round(positions * rng.uniform(*MOODS))
    found = solver.foresee(position, effort, on_step) if effort else []
    rng.shuffle(found)
    if not oversight:
        return found[0]
    wins, blocks, others = solver.glance(position)
    if kindness and rng.random() < kindness:
        harmless = [move for move in others if move not in (*found, *wins, *blocks)]
        return rng.choice(harmless[:IDLE_CHOICES] or others)
    moves = list(dict.fromkeys([*found, *wins, *blocks, *others]))
    for move in moves:
        obscurity = 1 + _is_diagonal(position, move) + _is_far(position, move, last)
        if rng.random() >= oversight * obscurity:
            return move
    return moves[0]


def _is_diagonal(position: Position, move: str) -> bool:
    """Tell whether the line that a move matters to, the fullest that is still open, is diagonal."""
    grid, (mine, theirs) = grid_of(position), cell_sets(position)

    def fullness(line: CellSet) -> int:
        return 0 if line & mine and line & theirs else (line & (mine | theirs)).bit_count()

    block = next(
        (small.cells for small in overlay_of(position).blocks if move in small.cells), None
    )
    outside = ~set_of(grid.cells[cell] for cell in block) if block else 0
    lines = [line for line in grid.lines_through[grid.cells[move]] if not line & outside]
    if not lines:
        return False
    (row, column), (next_row, next_column), *_ = (
        grid.places[cell] for cell in members(max(lines, key=fullness))
    )
    return row != next_row and column != next_column


def _is_far(position: Position, move: str, last: str | None) -> bool:
    """Tell whether a move is more than half a line's length from the last."""
    grid = grid_of(position)
    (row, column), (last_row, last_column) = (
        grid.places[grid.cells[cell]] for cell in (move, last or move)
    )
    return max(abs(row - last_row), abs(column - last_column)) > position.rules.line // 2
