"""What the CS50 AI course asks of each function in a `tictactoe.py`, and how to say what failed."""

import json
from ast import literal_eval
from collections.abc import AsyncIterator, Iterator
from enum import Enum
from functools import cache, lru_cache
from typing import NamedTuple

from noughts.bots.python_bot import COURSE, PythonBot
from noughts.common.errors import BotError
from noughts.common.text import clipped
from noughts.marker.positions import every_position
from noughts.position import Position, grid_of

BATCH = 250  # cases tried under one deadline
LONGEST_VALUE = 200  # characters; any right answer is shorter
OFF_THE_BOARD = {(3, 0): "too large", (0, 3): "too large", (-1, 0): "negative", (0, -1): "negative"}


class Failure(Enum):
    """A way in which a function can be wrong, and its words. The most serious comes first."""

    RAISES = "{seen}"
    WRONG = "returned {seen}, but should return {expected}"
    CHANGES = "changed the board that it was given: copy every row, as copy.deepcopy does"
    SHARES = "uses one list for several rows, so a move marks them all"
    NOT_A_SET = "returned {seen}, but should return a set, {expected}"
    NOT_A_TUPLE = "returned {seen}, but should return a tuple, (row, column)"
    EXITS = "{seen}, but should raise an Exception, which its caller can catch"
    ACCEPTS = "accepted a {illegal} square, but should raise an exception"


class Case(NamedTuple):
    """One call, and its right answer. If the move is `illegal`, that says why it must raise."""

    board: list[list[str | None]] | None
    move: tuple[int, int] | None
    expected: object
    illegal: str = ""

    @property
    def right_outcome(self) -> str:
        """How the host most often writes the right answer."""
        return "raises" if self.illegal else f"= {self.expected!r}"


class Batch(NamedTuple):
    """Cases that are tried together. The bot is sent only the `calls`, which are JSON."""

    cases: list[Case]
    calls: str
    right_outcomes: list[str]


async def course_faults(bot: PythonBot, elsewhere: BotError | None) -> list[str]:
    """Hold a file to the course's rules, if it has any of the course's functions but `minimax`."""
    functions = [name for name in bot.functions if name in COURSE]
    if not set(functions) - {"minimax"}:
        return []
    habits = {Failure.NOT_A_TUPLE: bot.gave_no_tuple, Failure.CHANGES: bot.changed_its_board}
    faults = [
        _fault("minimax", Case(habit[0].to_rows(), None, None), kind, habit[1])
        for kind, habit in habits.items()
        if habit
    ]
    if elsewhere:  # the course asks for a move on any board
        faults.append((-1, str(elsewhere)))
    for function in functions:
        try:
            async for case, kind, seen in _first_failures(bot, function):
                faults.append(_fault(function, case, kind, seen))
        except BotError as error:
            faults.append((-1, str(error)))
    return [sentence for _, sentence in sorted(faults, key=lambda fault: fault[0])]


async def _first_failures(
    bot: PythonBot, function: str
) -> AsyncIterator[tuple[Case, Failure, str]]:
    """Try a function on every case. Yield the first failure of each kind, and what was seen."""
    kinds_seen = set()
    for cases, calls, right_outcomes in _batches(function):
        outcomes = await bot.call_each(function, calls, len(cases))
        for case, outcome, right in zip(cases, outcomes, right_outcomes, strict=True):
            for kind in () if outcome == right else _failures(function, case, outcome):
                if (kind, case.illegal) not in kinds_seen:
                    kinds_seen.add((kind, case.illegal))
                    seen = clipped(outcome.partition("= ")[2], 90)
                    if kind in (Failure.RAISES, Failure.EXITS):
                        seen = (await bot.error_of(function, case.board, case.move)).removesuffix(
                            "."
                        )
                    yield case, kind, seen


def _failures(function: str, case: Case, outcome: str) -> Iterator[Failure]:
    """Yield each way in which an outcome is wrong."""
    habits, returned, text = outcome.partition("= ")
    if case.illegal or not returned:
        yield Failure.ACCEPTS if returned else Failure.EXITS if case.illegal else Failure.RAISES
        return
    if "changes" in habits:
        yield Failure.CHANGES
    if (value := _value_of(text)) != case.expected:
        yield (
            Failure.NOT_A_SET
            if function == "actions" and not isinstance(value, set)
            else Failure.WRONG
        )
    elif function == "initial_state" and "shares" in habits:
        yield Failure.SHARES


@lru_cache(maxsize=1000)
def _value_of(text: str) -> object:
    """Read a value as Python writes it. What is no plain value equals nothing."""
    try:
        return literal_eval(text[:LONGEST_VALUE])
    except (SyntaxError, TypeError, ValueError, MemoryError, RecursionError):
        return object()


def _fault(function: str, case: Case, kind: Failure, seen: str) -> tuple[int, str]:
    """Word a failure as a call that can be pasted into Python, and rank it."""
    arguments = ", ".join(str(argument) for argument in (case.board, case.move) if argument)
    expected = repr(case.expected)
    if isinstance(case.expected, set):
        expected = f"{{{str(sorted(case.expected))[1:-1]}}}"
    problem = kind.value.format(seen=seen, expected=expected, illegal=case.illegal)
    return list(Failure).index(kind), f"{function}({arguments}) {problem}."


@cache
def _batches(function: str) -> list[Batch]:
    """Make a function's cases once, however many bots are checked."""
    cases = [case for board in every_position() for case in _cases(function, board.position)]
    batches = (cases[start : start + BATCH] for start in range(0, len(cases), BATCH))
    return [
        Batch(some, json.dumps([case[:2] for case in some]), [case.right_outcome for case in some])
        for some in batches
    ]


def _cases(function: str, position: Position) -> Iterator[Case]:
    """Yield what the course asks of a function on one board. Often that is nothing."""
    board, grid, playing = _rows(position), grid_of(position), position.status == "playing"
    match function:
        case "initial_state" if position == Position():
            yield Case(None, None, board)
        case "player" if playing:
            yield Case(board, None, position.turn.upper())
        case "actions" if playing:
            yield Case(board, None, {grid.places[grid.cells[cell]] for cell in position.moves})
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
