"""Progress of long work, on standard error if that is a terminal."""

import sys
from _thread import allocate_lock  # threading.Lock, without the cost of importing threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from time import monotonic
from typing import TYPE_CHECKING, NoReturn

from noughts.engine.budget import Budget

if TYPE_CHECKING:
    from tqdm import tqdm

QUIET_SECONDS = 0.5  # work that ends sooner shows nothing, and does not pay for importing tqdm


class Progress:
    """A counter that any thread may advance. It must be closed."""

    def __init__(self, title: str, unit: str, total: int | None = None) -> None:
        """With no total, it shows the count and the time alone."""
        self._title, self._unit, self._total = title, unit, total
        self._show_from = monotonic() + QUIET_SECONDS if sys.stderr.isatty() else None
        self._done = 0
        self._bar: tqdm[NoReturn] | None = None
        self._lock = allocate_lock()

    def advance(self, steps: int = 1) -> None:
        if self._show_from is None:
            return
        with self._lock:
            self._done += steps
            if self._bar is not None:
                self._bar.update(steps)
            elif self._show_from is not None and monotonic() > self._show_from:
                from tqdm import tqdm

                # No estimate of the time left: a plain minimax spends most on its first few moves.
                amount = "{bar} {n}/{total}" if self._total else "{n}"
                self._bar = tqdm(
                    bar_format=f"{{desc}}: {amount} {self._unit} [{{elapsed}}]",
                    desc=self._title,
                    total=self._total,
                    initial=self._done,
                    leave=False,
                )

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Take the display away while something is printed. One thread prints at a time."""
        with self._lock, nullcontext() if self._bar is None else self._bar.external_write_mode():
            yield
            sys.stdout.flush()

    def close(self) -> None:
        with self._lock:
            self._show_from = None
            if self._bar is not None:
                self._bar.close()


@contextmanager
def watched_budget(seconds: float) -> Iterator[Budget]:
    """Lend a budget that counts the steps of its search."""
    with closing(Progress("Searching", "steps")) as progress:
        yield Budget(seconds, progress.advance)
