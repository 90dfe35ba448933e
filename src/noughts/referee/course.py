"""What the CS50 AI course asks of each function in a `tictactoe.py`, and how to say what failed."""

import linecache
import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import FrameType

from noughts.grid import grid_of, members
from noughts.position import Position, cell_sets
from noughts.text import clipped

FUNCTIONS = (
    "initial_state",
    "player",
    "actions",
    "result",
    "winner",
    "terminal",
    "utility",
    "minimax",
)
BATCH = 100  # positions tried under one deadline
OFF_THE_BOARD = {
    (3, 0): "too large",
    (0, 3): "too large",
    (-1, 0): "negative",
    (0, -1): "negative",
}

Lists = list[list[str | None]]
Function = Callable[..., object]
Faults = Iterator[tuple[str, str]]  # each a kind, and a sentence


def as_lists(position: Position) -> Lists:
    """Write a board as the course does. Whoever started is X there."""
    mover, waiter = cell_sets(position)
    width, height, _ = position.rules
    board: Lists = [[None] * width for _ in range(height)]
    marks = "XO" if mover.bit_count() == waiter.bit_count() else "OX"
    for mark, cells in zip(marks, (mover, waiter), strict=True):
        for cell in members(cells):
            board[cell // width][cell % width] = mark
    return board


def faults(name: str, function: Function, position: Position, path: Path) -> Faults:
    """Try one of the course's functions on a 3x3 position that X started."""
    if name == "result":
        yield from _result_faults(function, position, path)
        return
    allowed = _right_answers(name, position)
    if not allowed:
        return
    arguments = [] if name == "initial_state" else [as_lists(position)]
    try:
        answer = function(*arguments)
    except (Exception, SystemExit) as error:
        if name != "utility" or not position.moves:
            yield "raises", f"{_call(name, position)} {mishap(error, path)}."
        return
    if answer not in allowed:
        kind = "type" if name == "actions" and not isinstance(answer, set) else "wrong"
        right = ("a set, " if kind == "type" else "") + shown(allowed[0])
        yield kind, f"{_call(name, position)} returned {shown(answer)}, but should return {right}."
    elif name == "initial_state" and isinstance(answer, list) and len(set(map(id, answer))) < 3:
        yield "shares", "initial_state() uses one list for several rows, so a move marks them all."
    if arguments and arguments[0] != as_lists(position):
        yield "changes", f"{_call(name, position)} changed the board that it was given."


def _right_answers(name: str, position: Position) -> list[object]:
    """Return the answers that the course accepts, the usual one first; none if it takes any."""
    winner, playing = position.winner, position.status == "playing"
    match name:
        case "initial_state" if position == Position():
            return [as_lists(position)]
        case "player" if playing:
            return [position.turn.upper()]
        case "actions" if playing:
            grid = grid_of(position.rules)
            return [{grid.places[grid.indexes[cell]] for cell in position.moves}]
        case "winner":
            return [winner and winner.upper()]
        case "terminal":
            return [not playing]
        case "utility":  # the course lets it assume a finished board
            return [0, None] if playing else [{"x": 1, "o": -1, "draw": 0}[position.status]]
        case "minimax" if not playing:
            return [None]
    return []


def _result_faults(result: Function, position: Position, path: Path) -> Faults:
    """Try `result` with every square, and with some that are off the board."""
    original, grid = as_lists(position), grid_of(position.rules)
    legal = {grid.places[grid.indexes[cell]]: cell for cell in position.moves}
    taken = {(row, column): "taken" for row, column in grid.places if original[row][column]}
    illegal = taken | OFF_THE_BOARD
    for move in [*legal, *illegal]:
        board = [row.copy() for row in original]
        try:
            answer = result(board, move)
        except (Exception, SystemExit) as error:
            if move in legal:
                yield "raises", f"{_call('result', position, move)} {mishap(error, path)}."
            continue
        if move in illegal:
            problem = f"accepted a {illegal[move]} square, but should raise an exception"
            yield illegal[move], f"{_call('result', position, move)} {problem}."
            continue
        if board != original:
            problem = "changed its argument in place: copy every row, as copy.deepcopy does"
            yield "changes", f"{_call('result', position, move)} {problem}."
        if answer != (right := as_lists(position.play(legal[move]))):
            problem = f"returned {shown(answer)}, but should return {shown(right)}"
            yield "wrong", f"{_call('result', position, move)} {problem}."


def _call(name: str, position: Position, *move: tuple[int, int]) -> str:
    """Write a call, with the board in short form."""
    board = "" if name == "initial_state" else str(position).split()[0]
    return f"{name}({', '.join([board, *map(str, move)])})"


def shown(value: object) -> str:
    """Show a value that the bot returned."""
    return clipped(repr(value), 90)


def mishap(error: BaseException, path: Path) -> str:
    """Say what the bot did wrong and where, as in 'raised KeyError: 3 at bot.py line 7 (...)'."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"has a syntax error, {error.msg},{_at(error.filename, error.lineno)}"
    where = place(reversed(list(traceback.walk_tb(error.__traceback__))), path)
    if isinstance(error, NotImplementedError):
        return f"reached code that is not written yet{where}"
    if isinstance(error, SystemExit):
        return f"called sys.exit{where}"
    message = f": {clipped(str(error), 150)}" if str(error) else ""
    return f"raised {type(error).__name__}{message}{where}"


def place(innermost_first: Iterable[tuple[FrameType, int]], path: Path) -> str:
    """Point to the innermost frame in the bot's file or in one beside it."""
    spots = ((frame.f_code.co_filename, line) for frame, line in innermost_first)
    return next((_at(file, line) for file, line in spots if Path(file).parent == path.parent), "")


def _at(filename: str, line: int) -> str:
    """Name a line of source, and quote it."""
    source = clipped(linecache.getline(filename, line).strip(), 80)
    return f" at {Path(filename).name} line {line}" + (f" ({source})" if source else "")
