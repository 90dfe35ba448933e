"""Saying what went wrong in a bot's code, and where."""

from __future__ import annotations

import errno
import linecache
import os
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

# What a sandbox may have refused, by the error that the bot then gets.
REFUSED = {
    errno.EACCES: "files",
    errno.ENOENT: "files",
    errno.EXDEV: "files",
    errno.EFBIG: "disk",
    errno.ENOMEM: "memory",
    errno.ENETUNREACH: "network",
    errno.EPERM: "system",
    errno.ENOSYS: "system",
}

own_folders: list[Path] = []  # the bot's, once that is known
_reserve = [bytes(5_000_000)]  # given up when memory has run out, to leave room to say so


class CannotPlayError(Exception):
    """The file is not laid out as a bot. The message says how to mend it."""


def fault_of(error: BaseException) -> dict[str, str | None]:
    """Describe an error: 'raised KeyError: 3 at bot.py line 7 (...)', and what was refused."""
    if isinstance(error, MemoryError):
        _reserve.clear()
    missing = error.name if isinstance(error, ModuleNotFoundError) else None
    return {"fault": _explained(error), "refused": _refused(error), "missing": missing}


def place_in(innermost_first: Iterable[tuple[FrameType, int]]) -> str:
    """Point to the innermost frame in the bot's file or in one beside it."""
    for frame, number in innermost_first:
        if number and Path(frame.f_code.co_filename).parent in own_folders:
            return line_of(frame.f_code.co_filename, number)
    return ""


def frames() -> list[tuple[FrameType, int]]:
    """List the calls that are under way, with their lines, the innermost first."""
    return list(traceback.walk_stack(sys._getframe()))


def call_site() -> list[str]:
    """Name the line of the bot's that is running, and the line that called its function."""
    lines: dict[object, str] = {}
    for frame, number in frames():
        if frame.f_code.co_filename.startswith(tuple(map(str, own_folders))):
            lines.setdefault(frame.f_code, line_of(frame.f_code.co_filename, number))
        if len(lines) == 2 or (lines and frame.f_code.co_name == "<module>"):
            break
    return list(lines.values())


def line_of(filename: str, number: int) -> str:
    """Name a line of source, and quote it."""
    source = linecache.getline(filename, number).strip()[:80]
    return f"{Path(filename).name} line {number}" + (f" ({source})" if source else "")


def _explained(error: BaseException) -> str:
    """Say what the bot did."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"has a syntax error, {error.msg}, at {line_of(error.filename, error.lineno)}"
    place = place_in(reversed(list(traceback.walk_tb(error.__traceback__))))
    where = f" at {place}" if place else ""
    if isinstance(error, NotImplementedError):
        return f"reached code that is not written yet{where}"
    if isinstance(error, SystemExit):
        return f"called sys.exit{where}"
    message = str(error)
    for folder in own_folders:  # a private copy's path means nothing to the reader
        message = message.replace(f"{folder}{os.sep}", "")
    return f"raised {type(error).__name__}{message and ': '}{message[:150]}{where}"


def _refused(error: BaseException | None) -> str | None:
    """Name what a sandbox would have had to refuse, to cause this error or one behind it."""
    for _ in range(10):  # a chain of causes can be a circle
        if error is None:
            break
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        module = frames[-1].f_globals.get("__name__") if frames else None
        if isinstance(error, MemoryError):
            return "memory"
        if isinstance(error, OSError) and module == "socket":
            return "network"
        if isinstance(error, OSError) and error.errno in REFUSED:
            return REFUSED[error.errno]
        if isinstance(error, KeyError) and module == "os":
            return "variables"
        if isinstance(error, RuntimeError) and module == "threading":
            return "processes"
        error = error.__context__
    return None
