"""The three small changes that are made to a program's code before it is run.

- No `except` can catch `Stop`, so the program can be unwound from any point.
- In a check, its sets take their order from `Luck`.
- In a check, each call that begins a recursion goes through `Searches`.
"""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable, Iterator
from typing import Any

from .faults import Stop

STOP, SET, SEARCH = "__noughts_stop__", "__noughts_set__", "__noughts_search__"
MAKES_A_SET = """copy union difference intersection symmetric_difference
    __or__ __sub__ __and__ __xor__ __ror__ __rsub__ __rand__ __rxor__"""


def install(order_of: Callable[[Any], list[Any]], search: Callable[[Any], Any]) -> None:
    """Define the names that rewritten code uses in a check."""

    class ChanceSet(set):  # type: ignore[type-arg]
        def __iter__(self) -> Iterator[Any]:
            if len(self) > 1 and _has_text(next(set.__iter__(self))):
                return iter(order_of(frozenset(self)))
            return set.__iter__(self)

        def pop(self) -> Any:
            for item in self:
                self.remove(item)
                return item
            return set.pop(self)

        def __repr__(self) -> str:
            return f"{{{', '.join(map(repr, self))}}}" if self else "set()"

    def kept(method: Any) -> Any:
        return lambda *sets: as_a_set(method(*sets))

    def as_a_set(made: Any) -> Any:
        return ChanceSet(made) if type(made) is set else made

    for name in MAKES_A_SET.split():
        setattr(ChanceSet, name, kept(getattr(set, name)))
    ChanceSet.__name__ = "set"
    vars(builtins).update({SET: as_a_set, SEARCH: search})


def rewritten(tree: ast.Module, *, for_a_check: bool) -> ast.Module:
    vars(builtins)[STOP] = Stop
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            node.handlers.insert(0, ast.ExceptHandler(_name(STOP), None, [ast.Raise()]))
    if for_a_check:
        _ForACheck(reach_of(tree)).visit(tree)
    return ast.fix_missing_locations(tree)


def reach_of(tree: ast.AST) -> dict[str, set[str]]:
    """Return, for each function, the names of all that a call of it can lead to."""
    called: dict[str, set[str]] = {}
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            calls = (node for node in ast.walk(function) if isinstance(node, ast.Call))
            called.setdefault(function.name, set()).update(map(_callee, calls))
    reach = {}
    for name, first in called.items():
        reached = list(first)
        for further in reached:
            reached += called.get(further, set()).difference(reached)
        reach[name] = set(reached)
    return reach


class _ForACheck(ast.NodeTransformer):
    def __init__(self, reach: dict[str, set[str]]) -> None:
        self._reach, self._inside = reach, ""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer, self._inside = self._inside, node.name
        self.generic_visit(node)
        self._inside = outer
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Name) and node.func.id == "set":
            return self.visit_Set(node)
        reached = self._reach.get(callee := _callee(node), ())
        self.generic_visit(node)
        if callee in reached and self._inside not in reached and not callee.startswith("__"):
            node.func = _through(SEARCH, node.func)
        return node

    def visit_Set(self, node: ast.expr) -> ast.AST:
        self.generic_visit(node)
        return _through(SET, node)

    visit_SetComp = visit_Set  # noqa: N815


def _callee(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _name(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _through(name: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(_name(name), [node], []), node)


def _has_text(item: object) -> bool:
    return isinstance(item, str) or (isinstance(item, tuple) and str in map(type, item))
