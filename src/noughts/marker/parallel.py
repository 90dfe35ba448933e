"""Doing several things at once. Threads are enough, as bots think in their own processes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

from noughts.bots.process_tree import usable_cores

WAKE_SECONDS = 0.1  # on Windows, Ctrl-C cannot interrupt a wait that has no timeout

Item = TypeVar("Item")
Result = TypeVar("Result")


def as_finished(
    work: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[tuple[int, Result]]:
    """Yield each item's index and result, working on as many at once as there are usable cores."""
    waiting = SimpleQueue[int]()
    finished = SimpleQueue[tuple[int, Result] | Exception]()
    for index in range(len(items)):
        waiting.put(index)

    def keep_working() -> None:
        with suppress(Empty):
            while True:
                index = waiting.get_nowait()
                try:
                    finished.put((index, work(items[index])))
                except Exception as error:
                    finished.put(error)

    for _ in range(min(usable_cores(), len(items))):
        Thread(target=keep_working, daemon=True).start()  # a daemon, so Ctrl-C need not wait for it
    try:
        for _ in items:
            outcome = None
            while outcome is None:
                with suppress(Empty):
                    outcome = finished.get(timeout=WAKE_SECONDS)
            if isinstance(outcome, Exception):
                raise outcome
            yield outcome
    finally:  # after Ctrl-C, start on nothing more
        with suppress(Empty):
            while True:
                waiting.get_nowait()
