"""Coroutines with no event loop.

The marker awaits each answer of a program. A process gives it at once, so nothing is suspended. A
browser's frame gives it later, and there the marker must step aside meanwhile.
"""

from collections.abc import Coroutine
from typing import TypeVar

Result = TypeVar("Result")


def at_once(work: Coroutine[object, None, Result]) -> Result:
    """Return the result of a coroutine that never has to wait."""
    try:
        work.send(None)
    except StopIteration as end:
        result: Result = end.value
        return result
    raise RuntimeError("it waits for something")
