"""A child process that answers a line with a line, and may misbehave in any way."""

import atexit
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from time import monotonic
from typing import IO

from noughts.engine.clock import watcher
from noughts.errors import BotError
from noughts.text import MAX_LINE, clipped

LAST_WORDS = 2000  # bytes kept from the end of standard error
FLOOD = 1_000_000  # bytes of output, for one answer, that a report mentions
GRACE_SECONDS = 0.5  # for a process to finish once it has closed its output or lost its input
POLL_SECONDS = 0.05

_running: set["Process"] = set()
_starting = Lock()


class Process:
    """One run of a program. Both of its outputs are always drained, and little of them is kept."""

    def __init__(self, command: Sequence[str], *, flushes: bool) -> None:
        """Start it in a process group of its own, so that its children can be killed with it.

        `flushes` is true of a program that is known never to leave an answer in its buffer.
        """
        self._flushes = flushes
        pipe = subprocess.PIPE
        with _starting:
            try:
                self._child = subprocess.Popen(
                    command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
                )
            except OSError as error:
                raise BotError(f"It could not be started: {error.strerror}.") from None
            _running.add(self)
        assert self._child.stdin
        self._input = self._child.stdin
        self._answers: SimpleQueue[str | None] = SimpleQueue()  # None marks the end
        self._last_words, self._printed = b"", 0
        self._drain = Thread(target=self._read_errors, args=[self._child.stderr], daemon=True)
        self._drain.start()
        Thread(target=self._read_answers, args=[self._child.stdout], daemon=True).start()

    def ask(self, line: str, seconds: float) -> str:
        """Send a line and return the answer, or raise BotError with the reason."""
        if not self._answers.empty():
            if (extra := self._answers.get()) is None:
                raise BotError(self._obituary())
            raise BotError(f"It wrote an extra line, '{clipped(extra, 40)}': one move is one line.")
        self._printed = 0
        with suppress(OSError):  # if it has died, its output ends too
            self._input.write(f"{line}\n".encode())
            self._input.flush()
        try:
            answer = self._wait(seconds)
        except Empty:
            raise BotError(self._why_late(seconds)) from None
        if answer is None:
            raise BotError(self._obituary())
        if len(answer) > MAX_LINE:
            raise BotError(f"It flooded its output with a line of over {MAX_LINE:,} characters.")
        return answer

    def close(self) -> None:
        """Kill it and all that it started."""
        if self not in _running:
            return
        if sys.platform == "win32":
            tree = ["taskkill", "/F", "/T", "/PID", str(self._child.pid)]
            subprocess.run(tree, capture_output=True, check=False)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
            # Linux can also list children that made a group of their own, as `timeout` does.
            for pid in (int(entry.name) for entry in Path("/proc").glob("[0-9]*")):
                with suppress(ProcessLookupError, PermissionError):
                    if os.getsid(pid) == self._child.pid:
                        os.killpg(os.getpgid(pid), signal.SIGKILL)
        _running.discard(self)
        self._child.wait()
        with suppress(OSError):
            self._input.close()

    def _wait(self, seconds: float) -> str | None:
        """Take the next answer, or raise Empty at the deadline. The watcher may cancel the wait."""
        deadline, watch = monotonic() + seconds, watcher.get()
        while deadline - monotonic() > POLL_SECONDS:
            with suppress(Empty):
                return self._answers.get(timeout=POLL_SECONDS)
            watch()
            if self._child.poll() is not None:  # its child may hold the output open
                with suppress(Empty):
                    return self._answers.get(timeout=GRACE_SECONDS)
                return None
        return self._answers.get(timeout=max(0, deadline - monotonic()))

    def _why_late(self, seconds: float) -> str:
        """Explain a missed deadline. Closing the input shakes loose an answer left in a buffer."""
        late = f"It gave no answer within {seconds:g} s"
        if self._printed > FLOOD:
            return f"{late}, and flooded its output with {self._printed / 1e6:,.0f} MB."
        with suppress(OSError, Empty):
            self._input.close()
            if not self._flushes and self._answers.get(timeout=GRACE_SECONDS):
                return f"{late}, but did once its input was closed: too slow, or a missing flush."
        return f"{late}: it hangs or is too slow."

    def _obituary(self) -> str:
        """Explain why the output ended."""
        try:
            code = self._child.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return "It closed its output without answering."
        self._drain.join(GRACE_SECONDS)
        death = f"It was killed by signal {-code}" if code < 0 else f"It exited with code {code}"
        words = " ".join(self._last_words.decode(errors="replace").split())[-300:]
        return f"{death} without answering" + (
            f", and said: {clipped(words, 300)}" if words else "."
        )

    def _read_answers(self, stream: IO[bytes]) -> None:
        """Queue the lines of standard output. One too many is a fault, so the rest are dropped."""
        with TextIOWrapper(stream, encoding="utf-8-sig", errors="replace") as text:
            while line := text.readline(MAX_LINE + 1):
                self._printed += len(line)
                if not line.isspace() and self._answers.qsize() < 2:
                    self._answers.put(line.removesuffix("\n"))
        self._answers.put(None)

    def _read_errors(self, stream: BufferedReader) -> None:
        """Count standard error, and keep its end."""
        with stream:
            while chunk := stream.read1():
                self._printed += len(chunk)
                self._last_words = (self._last_words + chunk)[-LAST_WORDS:]


@atexit.register
def _close_all() -> None:
    """Leave nothing running. The lock is kept, so that no other thread can start another."""
    _starting.acquire()
    for process in list(_running):
        process.close()
