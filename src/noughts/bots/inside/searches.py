"""Passing over the searches that a program has made before, when it is run afresh for each answer.

That is how a console program is played where there is no fork. Its first search would be repeated
for each of a thousand runs. So the outermost call of a recursive function is remembered, if it is
seen to do no more than return plain values and give plain values to variables.
"""

from __future__ import annotations

import ast
import io
import marshal
import pickle
import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from pathlib import Path
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any, NamedTuple

from .faults import own_folders

DECORATOR = "__noughts_search__"
CODE = ModuleType, FunctionType, BuiltinFunctionType, staticmethod, classmethod, property


class RememberedCall(NamedTuple):
    """A call's result and what it assigned in each namespace, as bytes; and `random` after it."""

    values: bytes
    luck: Any


class Searches:
    """The outcomes of one program's searches, by the point of the run at which each was made."""

    def __init__(self, surroundings: Callable[[], object]) -> None:
        """`surroundings` gives whatever else a call must leave as it was, such as the screen."""
        self._surroundings = surroundings
        self._outcomes: dict[object, RememberedCall | None] = {}
        self.go_on_from(())

    def go_on_from(self, typed: tuple[object, ...]) -> None:
        """Note that the program has had these answers. A call that asked for one is no search."""
        self._typed, self._calls, self._is_searching = typed, 0, False

    def watching(self, namespace: dict[str, Any]) -> Callable[[ast.Module], ast.Module]:
        """Return what code must pass through before it is run in a namespace."""
        namespace[DECORATOR] = self._remembering
        return _decorated

    def _remembering(self, function: FunctionType) -> Callable[..., Any]:

        @wraps(function)
        def call(*arguments: Any, **options: Any) -> Any:
            if self._is_searching:
                return function(*arguments, **options)
            self._calls, self._is_searching = self._calls + 1, True
            try:
                return self._outermost(function, arguments, options)
            finally:
                self._is_searching = False

        return call

    def _outermost(self, function: FunctionType, arguments: tuple[Any, ...], options: Any) -> Any:
        """Repeat what a call did the last time, or else make it and see what it does."""
        spaces = [
            function.__globals__,
            *(argument.__dict__ for argument in arguments if _is_an_object(argument)),
        ]

        def state() -> bytes | None:
            return _pickled(function, arguments, options, self._surroundings())

        key = self._typed, self._calls, function.__qualname__, (before := state())
        if outcome := self._outcomes.get(key):
            result, assigned = marshal.loads(outcome.values)
            _assign(spaces, assigned)
            random.setstate(outcome.luck)
            return result
        if before is None or key in self._outcomes:
            return function(*arguments, **options)

        self._outcomes[key], old = None, [dict(space) for space in spaces]
        result = function(*arguments, **options)
        assigned = [
            {
                name: value
                for name, value in space.items()
                if name not in was or was[name] is not value
            }
            for space, was in zip(spaces, old)  # noqa: B905 (Python 3.8)
        ]
        with suppress(ValueError):  # a value is not plain
            values = marshal.dumps((result, assigned))
            for space, was, names in zip(spaces, old, assigned):  # noqa: B905
                space.update(was)
                for name in names.keys() - was.keys():
                    del space[name]
            if self._typed == key[0] and state() == before:
                self._outcomes[key] = RememberedCall(values, random.getstate())
            _assign(spaces, assigned)
        return result


def _assign(spaces: list[dict[str, Any]], assigned: list[dict[str, Any]]) -> None:
    for at, values in enumerate(assigned):
        spaces[at].update(values)


def _is_an_object(value: object) -> bool:
    return isinstance(getattr(value, "__dict__", None), dict) and not isinstance(value, CODE)


class _StatePickler(pickle.Pickler):
    """Of code it writes only the variables that the program's own keeps in it."""

    def persistent_id(self, value: Any) -> object:
        """Stand in for what cannot be pickled, and does not change."""
        if isinstance(value, FunctionType) and value.__module__ == "__main__":
            return [_variables(value), getattr(value, "__wrapped__", value).__defaults__]
        if isinstance(value, type) and value.__module__ == "__main__":
            return [member for member in _variables(value).values() if type(member) is not value]
        if (
            isinstance(value, ModuleType)
            and Path(getattr(value, "__file__", "") or "").parent in own_folders
        ):
            return _variables(value)
        is_code = isinstance(value, CODE) or hasattr(value, "cache_info")
        return (
            "code"
            if is_code or isinstance(getattr(value, "__self__", None), random.Random)
            else None
        )


def _variables(owner: object) -> dict[str, Any]:
    """Return the attributes of a function, a class or a module, but for Python's own."""
    return {
        name: value for name, value in vars(owner).items() if name[:2] != "__" and name[-1] != "_"
    }


def _pickled(function: FunctionType, *rest: object) -> bytes | None:
    """Write down all that a function can reach, if that is possible."""
    variables = {name: value for name, value in function.__globals__.items() if name[:2] != "__"}
    pickler = _StatePickler(file := io.BytesIO())
    pickler.fast = True  # so that equal values give equal bytes
    try:
        pickler.dump([variables, [cell.cell_contents for cell in function.__closure__ or ()], rest])
    except Exception:
        return None
    return file.getvalue()


def _decorated(tree: ast.Module) -> ast.Module:
    for function in _recursive(tree):
        function.decorator_list.append(ast.copy_location(ast.Name(DECORATOR, ast.Load()), function))
    return tree


def _recursive(tree: ast.Module) -> Iterator[ast.FunctionDef]:
    """Yield the functions that can lead to a call of their own name."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    called: dict[str, set[str]] = {}
    for function in functions:
        targets = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
        called.setdefault(function.name, set()).update(
            getattr(target, "id", None) or getattr(target, "attr", "") for target in targets
        )
    for function in functions:
        reached = list(called[function.name])
        for name in reached:
            reached += called.get(name, set()).difference(reached)
        if function.name in reached:
            yield function
