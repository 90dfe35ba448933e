"""A program's screen and keyboard."""

from __future__ import annotations

import builtins
import io
import sys
from collections.abc import Callable

KEPT = 20_000  # bytes, from the end of what is printed in one step


class Screen(io.BytesIO):
    """What has been printed in this step."""

    def connect(self) -> None:
        """Become the standard output, whatever the program has done with the last."""
        self._text = sys.stdout = io.TextIOWrapper(self, "utf-8", "replace", "\n")

    def fileno(self) -> int:
        return 1

    def readable(self) -> bool:
        """Be for writing only, which spares each `print` the resetting of a decoder."""
        return False

    def close(self) -> None:
        """Stay open, as a program may wrap it anew and drop the old wrapper."""

    def size(self) -> int:
        if not getattr(sys.stdout, "closed", True):
            sys.stdout.flush()
        return self.tell()

    def wiped(self) -> str:
        """Return the end of what is on it, and start again."""
        printed = self.getvalue()[-KEPT:] if self.size() else b""
        self.seek(self.truncate(0))
        return printed.decode("utf-8", "replace")

    def trim(self) -> None:
        """Keep a flood from filling the memory."""
        if self.tell() > 2 * KEPT:
            end = self.getvalue()[-KEPT:]
            self.seek(self.truncate(0))
            self.write(end)


class Keyboard(io.TextIOBase):
    """The standard input, and `input`. `typed` gives each line."""

    def __init__(self, typed: Callable[[], str]) -> None:
        self._typed = typed

    def connect(self) -> None:
        sys.stdin, builtins.input = self, self._input

    def readline(self, _size: int = -1, /) -> str:  # type: ignore[override]
        return f"{self._typed()}\n"

    def fileno(self) -> int:
        return 0

    def reconfigure(self, **_settings: object) -> None:
        """Accept an encoding, as the real standard input does, and ignore it."""

    def _input(self, prompt: object = "", /) -> str:
        print(end=str(prompt))
        return self._typed()
