"""Calling a file's functions, and writing down what they return."""

from __future__ import annotations

import operator
import traceback
from types import ModuleType
from typing import Any

from .faults import CannotPlayError, fault_of

PLAIN = type(None), bool, int, float, str
LONGEST = 200  # characters of a value; any right answer is shorter


class Functions:
    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def defined(self, names: list[str]) -> list[str]:
        return [name for name in names if callable(getattr(self._module, name, None))]

    def move(self, name: str, board: Any, extras: list[Any], times: int) -> list[Any]:
        """Ask for a move some `times`. Each answer is a pair or None, its text, and its habits."""
        function, answers = getattr(self._module, name), []
        if extras and not _accepts(function, 1 + len(extras)):
            extras = extras[:1]
        for _ in range(times):
            given = [row.copy() for row in board]
            moves = [[tuple(move) for move in extras[0]]] if extras else []
            try:
                move = function(given, *moves, *extras[1:])
            except TypeError as error:
                if len(traceback.extract_tb(error.__traceback__)) > 1:  # from inside the function
                    raise
                raise CannotPlayError(error) from None
            answers.append([_pair(move), repr(move)[:90], isinstance(move, tuple), given != board])
        return answers

    def call_each(self, name: str, cases: list[list[Any]]) -> list[str]:
        """Call a function on each case, which is a board or None, and a move or None.

        An outcome is `raises`, `exits`, or the value as Python writes it, after these words if they
        hold: `changes`, if the board was changed, and `shares`, if the value has one row twice.
        """
        function, outcomes = getattr(self._module, name), []
        for board, move in cases:
            arguments = _arguments(board, move)
            try:
                value = function(*arguments)
            except BaseException as error:
                outcomes.append("raises" if isinstance(error, Exception) else "exits")
                continue
            changes = "changes " if board and arguments[0] != board else ""
            shares = "shares " if isinstance(value, list) and _has_a_row_twice(value) else ""
            outcomes.append(f"{changes}{shares}= {repr(_plain(value))[:LONGEST]}")
        return outcomes

    def error_of(self, name: str, board: Any, move: Any) -> dict[str, str | None]:
        try:
            getattr(self._module, name)(*_arguments(board, move))
        except BaseException as error:
            return fault_of(error)
        return {"fault": "raised an exception, though not when it was called again"}


def _arguments(board: Any, move: Any) -> list[Any]:
    """Make a case's arguments, which the function is free to change."""
    arguments: list[Any] = [[row.copy() for row in board]] if board else []
    return [*arguments, tuple(move)] if move else arguments


def _accepts(function: Any, count: int) -> bool:
    import inspect  # here, as it would be a quarter of the start of every bot

    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    return True


def _pair(move: Any) -> tuple[int, int] | None:
    """Return a move as two whole numbers, if it is that."""
    try:
        row, column = map(operator.index, move)
    except (TypeError, ValueError):
        return None
    return row, column


def _has_a_row_twice(rows: list[Any]) -> bool:
    lists = [id(row) for row in rows if isinstance(row, list)]
    return len(set(lists)) < len(lists)


def _plain(value: Any, depth: int = 0) -> Any:
    """Turn NumPy's numbers, enums and named tuples into the built-in values that they equal."""
    if type(value) in PLAIN or depth > 2:
        return value
    for kinds, kind in (list, list), (tuple, tuple), ((set, frozenset), set):
        if isinstance(value, kinds):
            return kind(
                [item if type(item) in PLAIN else _plain(item, depth + 1) for item in value]
            )
    if isinstance(value, str):
        return str.__str__(value)
    if getattr(value, "ndim", None) == 0:
        return value.item()
    return int(value) if isinstance(value, int) else value
