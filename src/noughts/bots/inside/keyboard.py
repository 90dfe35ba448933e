"""A console program's screen and keyboard, with nothing that would keep a person waiting."""

from __future__ import annotations

import io
import os
import sys
import time
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

KEPT = 20_000  # bytes, from the end of what is printed between two questions
ONLY_FOR_SHOW = "cls", "clear", "pause", "color", "title", "mode", "chcp"


class Screen(io.RawIOBase):
    """What has been printed."""

    def __init__(self) -> None:
        self._printed = b""
        self._text = sys.stdout = io.TextIOWrapper(io.BufferedWriter(self), "utf-8", "replace")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._printed = (self._printed + bytes(data))[-KEPT:]
        return len(data)

    def close(self) -> None:
        """Stay open, as a program may wrap it anew and drop the old wrapper."""

    def shown(self) -> bytes:
        sys.stdout.flush()
        return self._printed

    def wiped(self) -> str:
        """Return all that is on it, and start again."""
        printed, self._printed = self.shown(), b""
        return printed.decode("utf-8", "replace")


class Keyboard(io.TextIOBase):
    """A standard input, which `input` reads too."""

    def __init__(self, typed: Callable[[], str]) -> None:
        self._typed = typed

    def readline(self, _size: int = -1, /) -> str:  # type: ignore[override]
        return f"{self._typed()}\n"

    def reconfigure(self, **_settings: object) -> None:
        """Accept an encoding, as the real standard input does, and ignore it."""


def never_wait(source: str) -> None:
    """Make sleeping and clearing the screen instant, for a program with this `source`."""
    time.sleep = _nothing
    os.system = _unless_for_show(os.system)
    if "subprocess" in source:  # to import it makes every fork slower
        import subprocess

        subprocess.call = _unless_for_show(subprocess.call)
        subprocess.run = _unless_for_show(subprocess.run)
    display = SimpleNamespace(clear_output=_nothing, display=print)
    stand_ins: Any = {"IPython": SimpleNamespace(display=display), "IPython.display": display}
    sys.modules.update(stand_ins)


def _nothing(*_arguments: object, **_options: object) -> None:
    """Do nothing."""


def _unless_for_show(run: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function that runs commands."""

    def wrapped(command: Any, *arguments: object, **options: object) -> Any:
        words = command.split() if isinstance(command, str) else command
        is_for_show = not words or str(words[0]).lower() in ONLY_FOR_SHOW
        return 0 if is_for_show else run(command, *arguments, **options)

    return wrapped
