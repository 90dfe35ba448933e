"""Calling the CS50 course's functions on many cases, and writing down what they return."""

from __future__ import annotations

from typing import Any

from .faults import Stop, fault_of

PLAIN = type(None), bool, int, float, str
LONGEST = 200  # characters of a value; any right answer is shorter


def call_each(function: Any, cases: list[list[Any]]) -> list[str]:
    """Call a function on each case, which is a board or None, and a move or None.

    An outcome is `raises`, `exits`, or the value as Python writes it, after these words if they
    hold: `changes`, if the board was changed, and `shares`, if the value has one row twice.
    """
    outcomes = []
    for board, move in cases:
        arguments = _arguments(board, move)
        try:
            value = function(*arguments)
        except Stop:
            raise
        except BaseException as error:
            outcomes.append("raises" if isinstance(error, Exception) else "exits")
            continue
        changes = "changes " if board and arguments[0] != board else ""
        shares = "shares " if isinstance(value, list) and _has_a_row_twice(value) else ""
        outcomes.append(f"{changes}{shares}= {repr(_plain(value))[:LONGEST]}")
    return outcomes


def error_of(function: Any, board: Any, move: Any) -> dict[str, object]:
    try:
        function(*_arguments(board, move))
    except BaseException as error:
        return fault_of(error)
    return {"fault": "raised an exception, though not when it was called again"}


def _arguments(board: Any, move: Any) -> list[Any]:
    """Make a case's arguments, which the function is free to change."""
    arguments: list[Any] = [[row.copy() for row in board]] if board else []
    return [*arguments, tuple(move)] if move else arguments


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
