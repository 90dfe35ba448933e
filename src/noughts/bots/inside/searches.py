"""Passing over the searches that a program has made before.

A program is run again for each game and each way that chance can fall, and would repeat its slowest
search a thousand times. So the outermost call of a recursive function is remembered, if it is seen
to do no more than return plain values, give plain values to variables, and draw.
"""

from __future__ import annotations

import marshal
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from .draws import Draws
from .keyboard import Screen
from .luck import Luck
from .program import OwnCode
from .snapshots import Snapshot

MOST_REMEMBERED = 200_000
MOST_FAILURES = 20  # after which a function is taken to do more than that


class RememberedCall(NamedTuple):
    values: bytes  # its result, and what it assigned in each namespace
    draws: Draws | None  # as it left them, if it drew


class Searches:
    """One program's searches. Each is known by its place in a run, and by the state before it."""

    def __init__(self, program: OwnCode, luck: Luck, screen: Screen) -> None:
        self._program, self._luck, self._screen = program, luck, screen
        self._known: dict[object, RememberedCall] = {}
        self._failures: Counter[str] = Counter()
        self.begin(None, is_on=False)

    def begin(self, step: object, *, is_on: bool = True) -> None:
        """Begin a step, which has a name if it may come again exactly."""
        self._step, self._calls, self._is_on = step, 0, is_on
        if len(self._known) > MOST_REMEMBERED:
            self._known.clear()

    def __call__(self, function: Any) -> Any:
        return partial(self._outermost, function) if self._is_on else function

    def _outermost(self, function: Any, /, *arguments: Any, **options: Any) -> Any:
        self._calls += 1
        step, name = self._step, getattr(function, "__qualname__", "")
        place = step and (step, self._calls)
        objects = getattr(function, "__self__", None), *arguments, *self._program.modules
        spaces = [space for one in objects if type(space := getattr(one, "__dict__", 0)) is dict]
        if place in self._known:
            return self._repeated(self._known[place], spaces)
        if self._failures[name] >= MOST_FAILURES:
            return self._unwatched(partial(function, *arguments, **options))

        def state() -> str | None:
            return Snapshot(self._program.modules, function, arguments, options).name

        if (before := state()) in self._known:
            self._known[place or before] = self._known[before]
            return self._repeated(self._known[before], spaces)
        old, luck, shown = list(map(dict, spaces)), self._luck.mark(), self._screen.size()
        orders = len(self._luck.orders)
        result = self._unwatched(partial(function, *arguments, **options))
        is_quiet = (step, shown, orders) == (
            self._step,
            self._screen.size(),
            len(self._luck.orders),
        )
        values = _effect(result, spaces, old, lambda: state() == before) if is_quiet else None
        if before and values:
            drew = luck != self._luck.mark()
            call = RememberedCall(values, self._luck.draws.copy() if drew else None)
            self._known.update((key, call) for key in (place, not drew and before) if key)
        else:
            self._failures[name] += 1
        return result

    def _unwatched(self, call: Callable[[], Any]) -> Any:
        self._is_on = False
        try:
            return call()
        finally:
            self._is_on = True

    def _repeated(self, call: RememberedCall, spaces: list[dict[str, Any]]) -> Any:
        result, assigned = marshal.loads(call.values)
        for space, values in zip(spaces, assigned):  # noqa: B905 (Python 3.8)
            space.update(values)
        if call.draws:
            vars(self._luck.draws).update(vars(call.draws.copy()))
        return result


def _effect(
    result: Any,
    spaces: list[dict[str, Any]],
    old: list[dict[str, Any]],
    is_as_before: Callable[[], bool],
) -> bytes | None:
    """Write down a call's result and assignments, if to undo those is to undo all that it did."""
    pairs = list(zip(spaces, old))  # noqa: B905
    assigned = [
        {name: value for name, value in space.items() if name not in was or was[name] is not value}
        for space, was in pairs
    ]
    with suppress(ValueError):  # a value is not plain
        values = marshal.dumps((result, assigned))
        for (space, was), names in zip(pairs, assigned):  # noqa: B905
            space.update(was)
            for name in names.keys() - was.keys():
                space.pop(name, None)
        is_all = is_as_before()
        for space, names in zip(spaces, assigned):  # noqa: B905
            space.update(names)
        return values if is_all else None
    return None
