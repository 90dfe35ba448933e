"""The `noughts` command: runs one subcommand, and turns each way of ending into an exit code."""

import atexit
import errno
import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from noughts.common.errors import BotError, LaunchError, NoughtsError, StoreError
from noughts.screens.cli.arguments import parse

YOUNG_OBJECTS = 50_000  # between collections; Python's own default is 700
ENDINGS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit code."""
    if argv is None:  # the process is ours
        # Little that Noughts makes is garbage in a cycle, so looking for it is mostly time lost:
        # in starting, in long searches, and above all in the last sweep on the way out.
        gc.set_threshold(YOUNG_OBJECTS)
        atexit.register(gc.freeze)
    _prepare_streams()
    for ending in ENDINGS:
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, _exit_in_order)
    try:
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    except NoughtsError as error:
        print(f"noughts: {error}", file=sys.stderr)
        return 1 if isinstance(error, BotError | StoreError | LaunchError) else 2
    except OSError as error:
        # Python flushes the output again as it exits, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
        if isinstance(error, BrokenPipeError) or (closed_on_windows and not error.filename):
            return 0
        print(f"noughts: {error}", file=sys.stderr)
        return 1
    finally:
        if argv is None:
            _ignore_endings()


def _exit_in_order(number: int, _frame: object) -> None:
    """Answer a signal as an exception would, so that no bot is left running."""
    _ignore_endings()
    sys.exit(128 + number)


def _ignore_endings() -> None:
    """Let nothing interrupt what is left to do, which is to clear up."""
    for ending in ENDINGS:
        signal.signal(ending, signal.SIG_IGN)


def _run(argv: Sequence[str]) -> int:
    """Import only the module of the command that was asked for, and call it."""
    arguments = parse(argv)
    command = getattr(import_module(f"noughts.screens.cli.{arguments.module}"), arguments.function)
    try:
        return command(arguments) or 0
    except EOFError:
        return 0


def _prepare_streams() -> None:
    """Make sure that no bytes in, and no character out, can raise."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    if isinstance(sys.stdout, TextIOWrapper):
        # Windows would give a file or a pipe its local code page, which lacks most names.
        encoding = "utf-8" if sys.platform == "win32" else sys.stdout.encoding
        sys.stdout.reconfigure(encoding=encoding, errors="replace")
    if sys.platform == "win32" and sys.stdout.isatty():
        os.system("")  # its side effect turns on escape codes in older consoles
