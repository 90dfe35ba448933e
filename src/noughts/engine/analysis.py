"""The proven value of a position, and of each move in it."""

from functools import lru_cache
from math import inf
from typing import Literal, NamedTuple

from noughts.engine.board import Board
from noughts.engine.clock import Clock
from noughts.engine.distance import plies_to_end
from noughts.engine.proof import prove
from noughts.grid import grid_of
from noughts.position import Position, canonical
from noughts.rules import Rules

Value = Literal["win", "draw", "loss", "unknown"]

OPPOSITE: dict[Value, Value] = {"win": "loss", "draw": "draw", "loss": "win", "unknown": "unknown"}
SMALL_BOARD = 12  # up to this many cells, every value and distance is found whatever the time
ANALYSE_SECONDS = 10.0
SOLVE_SECONDS = 60.0
DISTANCE_SECONDS = 0.05  # for each move on a larger board, where long wins are slow to measure


class Move(NamedTuple):
    """A move's value for the side that makes it. `plies` counts this move, and is exact or None."""

    cell: str
    value: Value
    plies: int | None


class Analysis(NamedTuple):
    """A position's value for the side to move (None once it is over), and its moves, best first."""

    value: Value | None
    plies: int | None
    moves: tuple[Move, ...]


class Solution(NamedTuple):
    """A position's value (None once it is over) and, if that is proven, a move that keeps it."""

    value: Value | None
    move: str | None


def solve(position: Position, *, seconds: float = SOLVE_SECONDS) -> Solution:
    """Prove a position's value, or call it `unknown` after `seconds`."""
    if position.status != "playing":
        return Solution(None, None)
    if is_small(position.rules):
        best = perfect_moves(position)[0]
        return Solution(best.value, best.cell)
    clock, board = Clock(seconds), Board.of(position)
    for allowance in clock.rounds():
        value, cell = settle(board, clock.within(allowance))
        if value != "unknown":
            if cell is None:  # every move loses
                cell = board.ranked(board.blocks() or board.empty)[0]
            return Solution(value, board.layout.grid.names[cell])
    return Solution("unknown", None)


def analyse(position: Position, *, seconds: float = ANALYSE_SECONDS) -> Analysis:
    """Prove each move's value. Those still `unknown` after `seconds` are ranked by opinion."""
    if position.status != "playing":
        return Analysis(None, None, ())
    if is_small(position.rules):
        moves = [Move(cell, *_exact_worth(position.play(cell))) for cell in position.moves]
        return _summarise(moves, "unknown")

    clock = Clock(seconds)
    whole = solve(position, seconds=seconds / 2)
    board = Board.of(position)
    values = _move_values(board, whole, clock.share(0.9))  # the rest is for distances
    names, wins = board.layout.grid.names, board.wins()
    moves = []
    for cell, value in values.items():
        allowance = clock.within(DISTANCE_SECONDS)
        plies = 1 if wins >> cell & 1 else _plies(board.play(cell), value, allowance)
        moves.append(Move(names[cell], value, plies))
    return _summarise(moves, whole.value or "unknown")


def is_small(rules: Rules) -> bool:
    """Tell whether a board is always analysed in full."""
    return len(grid_of(rules).names) <= SMALL_BOARD


def perfect_moves(position: Position) -> tuple[Move, ...]:
    """Return the equally best moves on a small board. Against two threats, those that block one."""
    moves = analyse(position).moves
    best = tuple(move for move in moves if merit(move) == merit(moves[0]))
    if moves[0].plies != 2:
        return best
    blocks, indexes = Board.of(position).blocks(), grid_of(position.rules).indexes
    return tuple(move for move in best if blocks >> indexes[move.cell] & 1)


def settle(board: Board, clock: Clock) -> tuple[Value, int | None]:
    """Try once for the value to the side to move, and the move that wins or draws."""
    attack = prove(board, clock.share(0.5), attacking=True)
    if attack and attack.won:
        return "win", attack.cell
    defence = prove(board, clock, attacking=False)
    if defence and defence.won:
        return "loss", None
    return ("draw", defence.cell) if attack and defence else ("unknown", None)


def merit(move: Move) -> tuple[int, float]:
    """Order moves: quick wins, slow wins, draws, the unknown, slow losses, quick losses."""
    plies = move.plies or inf
    tier = ("loss", "unknown", "draw", "win").index(move.value)
    return tier, -plies if move.value == "win" else plies


@lru_cache(maxsize=20_000)
def _exact_worth(after: Position) -> tuple[Value, int | None]:
    """Return the value and plies of the move that led to a position on a small board."""
    if after.winner:
        return "win", 1
    if (image := canonical(after)) != after:
        return _exact_worth(image)
    board, clock = Board.of(after), Clock(inf)
    value = OPPOSITE[settle(board, clock)[0]]
    return value, _plies(board, value, clock)


def _plies(after: Board, value: Value, clock: Clock) -> int | None:
    """Return the distance of a move from its value and the board that it leads to."""
    if value not in ("win", "loss"):
        return None
    rest = plies_to_end(after, clock, winning=value == "loss")
    return None if rest is None else rest + 1


def _move_values(board: Board, whole: Solution, clock: Clock) -> dict[int, Value]:
    """Prove what time allows of each move, in order of promise. Mirror images share one search."""
    symmetries, wins = board.symmetries(), board.wins()
    original = {
        cell: min(image[cell] for image in symmetries) for cell in board.ranked(board.empty)
    }
    start: Value = "loss" if whole.value == "loss" else "unknown"
    values: dict[int, Value] = {at: "win" if wins >> at & 1 else start for at in original.values()}
    if whole.value and whole.move:
        values[original[board.layout.grid.indexes[whole.move]]] = whole.value
    for allowance in clock.rounds():
        for cell, value in values.items():
            if value == "unknown":
                values[cell] = OPPOSITE[settle(board.play(cell), clock.within(allowance))[0]]
        if "unknown" not in values.values():
            break
    return {cell: values[twin] for cell, twin in original.items()}


def _summarise(moves: list[Move], value: Value) -> Analysis:
    """Sort the moves, and draw from them the position's distance and, if unknown, its `value`."""
    moves.sort(key=merit, reverse=True)
    best = moves[0]
    complete = all(move.value != "unknown" for move in moves)
    if complete or best.value == "win":
        value = best.value
    # An unmeasured move might be the quickest win, but not in under five plies: wins that short
    # are found even with no time.
    measured = complete and all(move.plies for move in moves if move.value == value)
    exact = measured or (best.value == "win" and best.plies in (1, 3, 5))
    return Analysis(value, best.plies if exact else None, tuple(moves))
