"""Saying what went wrong in a bot's code, and where."""

from __future__ import annotations

import errno
import linecache
import sys
import traceback
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from types import FrameType

from .remedies import remedy_for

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

own_folder = ["\0"]  # the bot's, once that is known
_reserve = [bytes(5_000_000)]  # given up when memory has run out, to leave room to say so


class CannotPlayError(Exception):
    """The file is not laid out as a bot. The message says how to mend it."""


class Stop(BaseException):
    """What unwinds a program. Its code has been rewritten so that it cannot catch this."""


def is_own_file(name: str) -> bool:
    return name.startswith(own_folder[0])


def is_own(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(own_folder[0])


def fault_of(error: BaseException) -> dict[str, object]:
    """Describe an error: 'raised KeyError: 3 at bot.py line 7 (...)', and what was refused."""
    if isinstance(error, MemoryError):
        _reserve.clear()
    calls = list(traceback.walk_tb(error.__traceback__))
    return {
        "fault": _explained(error, place_in(reversed(calls))),
        "remedy": remedy_for(error),
        "refused": _refused(error),
        "missing": error.name if isinstance(error, ModuleNotFoundError) else None,
        "error": type(error).__name__,
        "evaluated": bool(calls) and calls[-1][0].f_code.co_filename == "<string>",
    }


def place_in(innermost_first: Iterable[tuple[FrameType, int]]) -> str:
    """Point to the innermost frame in one of the bot's own files."""
    for frame, number in innermost_first:
        if number and is_own(frame):
            return line_of(frame.f_code.co_filename, number)
    return ""


def frames() -> list[tuple[FrameType, int]]:
    """List the calls that are under way, with their lines, the innermost first."""
    return list(traceback.walk_stack(sys._getframe()))


def call_site() -> list[str]:
    """Name the line of the bot's that is running, and the line that called its function."""
    lines: dict[object, str] = {}
    for frame, number in frames():
        if is_own(frame):
            lines.setdefault(frame.f_code, line_of(frame.f_code.co_filename, number))
        if len(lines) == 2 or (lines and frame.f_code.co_name == "<module>"):
            break
    return list(lines.values())


@lru_cache(maxsize=1000)
def line_of(filename: str, number: int) -> str:
    """Name a line of source, and quote it."""
    source = linecache.getline(filename, number).strip()[:80]
    return f"{Path(filename).name} line {number}" + (f" ({source})" if source else "")


def _explained(error: BaseException, place: str) -> str:
    """Say what the bot did."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"has a syntax error, {error.msg}, at {line_of(error.filename, error.lineno)}"
    where = f" at {place}" if place else ""
    if isinstance(error, NotImplementedError):
        return f"reached code that is not written yet{where}"
    if isinstance(error, SystemExit):
        return f"called sys.exit{where}"
    if isinstance(error, RecursionError):  # its own words differ from one Python to the next
        return f"raised RecursionError{where}"
    message = str(error).replace(own_folder[0], "")  # a copy's path means nothing to the reader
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
