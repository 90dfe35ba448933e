"""What the CS50 AI course asks of each function in a `tictactoe.py`, and how to say what failed."""

import json
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from noughts.errors import BotError
from noughts.players.python_bot import PythonBot
from noughts.position import Position, grid_of
from noughts.referee.interview import every_position
from noughts.text import printable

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
BATCH = 250  # cases tried under one deadline
OFF_THE_BOARD = {(3, 0): "too large", (0, 3): "too large", (-1, 0): "negative", (0, -1): "negative"}

# What each kind of failure means, the most serious first.
_FAILURES = {
    "raises": "{seen}",
    "wrong": "returned {seen}, but should return {expected}",
    "changes": "changed the board that it was given: copy every row, as copy.deepcopy does",
    "shares": "uses one list for several rows, so a move marks them all",
    "not a set": "returned {seen}, but should return a set, {expected}",
    "not a tuple": "returned {seen}, but should return a tuple, (row, column)",
    "exits": "{seen}, but should raise an Exception, which its caller can catch",
    "accepts": "accepted a {illegal} square, but should raise an exception",
}


class Case(NamedTuple):
    """One call, and its right answer. If the move is `illegal`, that says why it must raise."""

    board: list[list[str | None]] | None
    move: tuple[int, int] | None
    expected: object
    illegal: str = ""


def course_faults(bot: PythonBot) -> list[str]:
    """Hold a file to the course's rules, if it has any of the course's functions but `minimax`."""
    functions = bot.functions or []
    if not set(functions) - {"minimax"}:
        return []
    faults = [
        _fault("minimax", Case(position.to_rows(), None, None), kind, seen)
        for kind, (position, seen) in bot.habits.items()
    ]
    for function in functions:
        try:
            for cases, as_json in _batches(function):
                failures = bot.try_cases(function, as_json)
                faults += [_fault(function, cases[at], kind, seen) for at, kind, seen in failures]
        except BotError as error:
            faults.append((-1, str(error)))
    return [sentence for _, sentence in sorted(faults, key=lambda fault: fault[0])]


def _fault(function: str, case: Case, kind: str, seen: str) -> tuple[int, str]:
    """Word a failure as a call that can be pasted into Python, and rank it."""
    arguments = ", ".join(str(argument) for argument in (case.board, case.move) if argument)
    expected = repr(case.expected)
    if function == "actions":
        expected = f"{{{expected[1:-1]}}}"
    problem = _FAILURES[kind].format(seen=printable(seen), expected=expected, illegal=case.illegal)
    return list(_FAILURES).index(kind), f"{function}({arguments}) {problem}."


@cache
def _batches(function: str) -> list[tuple[list[Case], str]]:
    """Make a function's cases once, however many bots are checked."""
    cases = [case for position in every_position() for case in _cases(function, position)]
    batches = [cases[start : start + BATCH] for start in range(0, len(cases), BATCH)]
    return [(batch, json.dumps(batch)) for batch in batches]


def _cases(function: str, position: Position) -> Iterator[Case]:
    """Yield what the course asks of a function on one board. Often that is nothing."""
    board, grid, playing = _rows(position), grid_of(position), position.status == "playing"
    match function:
        case "initial_state" if position == Position():
            yield Case(None, None, board)
        case "player" if playing:
            yield Case(board, None, position.turn.upper())
        case "actions" if playing:
            yield Case(board, None, [grid.places[grid.cells[cell]] for cell in position.moves])
        case "result" if playing:
            for cell, place in zip(grid.names, grid.places, strict=True):
                if cell in position.moves:
                    yield Case(board, place, _rows(position.play(cell)))
                else:
                    yield Case(board, place, None, "taken")
            yield from (Case(board, place, None, why) for place, why in OFF_THE_BOARD.items())
        case "winner":
            yield Case(board, None, position.winner and position.winner.upper())
        case "terminal":
            yield Case(board, None, not playing)
        case "utility" if not playing:
            yield Case(board, None, {"x": 1, "o": -1, "draw": 0}[position.status])
        case "minimax" if not playing:
            yield Case(board, None, None)


_rows = cache(Position.to_rows)
