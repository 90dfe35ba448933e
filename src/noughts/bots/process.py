"""A child process that answers a line with a line, and may misbehave in any way."""

import atexit
import re
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader, RawIOBase, TextIOWrapper
from queue import Empty, SimpleQueue
from threading import RLock, Thread
from typing import IO, Any

from noughts.bots.process_tree import ProcessTree, Stopwatch, cpu_seconds
from noughts.bots.sandbox.sandbox import Launch
from noughts.common.errors import BotError, BotTimeoutError
from noughts.common.text import MAX_LINE, clipped

LAST_WORDS = 2000  # bytes kept from the end of standard error
FLOOD = 1_000_000  # bytes of output, for one answer, that a report mentions
GRACE_SECONDS = 0.5  # for a process to finish once it has closed its output or lost its input
POLL_SECONDS = 0.05
NEXT_STEP = "ON "  # a remark of a Python bot's host, with which the deadline starts again
FITS_A_PIPE = 500  # bytes that an empty pipe takes at once, on every system
# However busy the machine, a wait ends after this many times the deadline, and a minute more.
MOST_SLOWDOWN = 20
# Java and Node name the error first and then list the stack, which can push it far from the end.
ERROR_LINE = re.compile(rb"^(?:Exception in thread|[\w.$]*(?:Error|Exception)\b).{0,200}", re.M)

if sys.platform == "win32":  # apart from Noughts, so that Ctrl-C does not reach it
    _OWN_GROUP = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _OWN_GROUP = 0

_running: set["Process"] = set()
starting = RLock()  # held while a process, or its folder, is being made


class Process:
    """One run of a program. Threads serve its pipes, so that none of them can block the caller."""

    def __init__(
        self,
        launch: Launch,
        remarks: tuple[str, ...],
        *,
        cores_are_free: bool = False,
        longest_line: int = MAX_LINE,
    ) -> None:
        """A line that starts with one of `remarks` is no answer, and is kept as `last_remark`."""
        with starting:
            try:
                self._child = subprocess.Popen(
                    launch.command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    env=launch.environment,
                    pass_fds=launch.files,
                    start_new_session=True,
                    creationflags=_OWN_GROUP,
                )
            except OSError as error:
                raise BotError(f"It could not be started: {error.strerror}.") from None
            self.pid = self._child.pid
            self._tree = ProcessTree(self.pid)
            self._questions: SimpleQueue[str | None] = SimpleQueue()  # None marks the end
            _running.add(self)
        self._answers: SimpleQueue[str | None] = SimpleQueue()
        self._remarks, self.last_remark, self._longest = remarks, "", longest_line
        self._steps = 0
        self._error_line = self._last_words = b""
        self._printed, self._cores_are_free = 0, cores_are_free
        self._drain = Thread(target=self._read_errors, args=[self._child.stderr], daemon=True)
        self._drain.start()
        Thread(target=self._read_answers, args=[self._child.stdout], daemon=True).start()
        Thread(target=self._write_questions, args=[self._child.stdin], daemon=True).start()

    def ask(self, line: str, seconds: float, on_wait: Callable[[], None], *, reads: bool) -> str:
        """Send a line and return the answer, or raise BotError. `on_wait` may raise to cancel.

        If it is known that the program `reads` each line before it answers, its pipe is empty. A
        short line then needs no thread, which saves a third of the time of a check.
        """
        if not self._answers.empty():
            extra = self._as_a_line(self._answers.get())
            raise BotError(f"It wrote an extra line, '{clipped(extra, 40)}': one move is one line.")
        self._printed, self.last_remark = 0, ""
        if reads and len(line) < FITS_A_PIPE:
            self._write(line)
        else:
            self._questions.put(line)
        return self._as_a_line(self._wait(seconds, on_wait))

    def seconds_worked(self) -> float:
        return cpu_seconds(self._tree.members())

    def answers_once_input_ends(self) -> bool:
        """Close its input, which shakes loose an answer that was left in a buffer."""
        self._questions.put(None)
        with suppress(Empty):
            return bool(self._answers.get(timeout=GRACE_SECONDS))
        return False

    def close(self, farewell: str | None = None) -> None:
        """Kill it and all that it started. After a `farewell` line it gets a moment to leave."""
        if self not in _running:
            return
        if farewell:
            self._questions.put(farewell)
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(GRACE_SECONDS)
        self._tree.kill()
        _running.discard(self)
        self._questions.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(10 * GRACE_SECONDS)

    def _wait(self, seconds: float, on_wait: Callable[[], None]) -> str | None:
        """Take the next answer, or None if there will be none."""
        stopwatch = None  # most answers come before one is worth starting
        steps, began = self._steps, 0.0
        while True:
            with suppress(Empty):
                return self._answers.get(timeout=POLL_SECONDS)
            on_wait()
            if self._child.poll() is not None:  # its child may hold the output open
                with suppress(Empty):
                    return self._answers.get(timeout=GRACE_SECONDS)
                return None
            stopwatch = stopwatch or Stopwatch(self._tree, cores_are_free=self._cores_are_free)
            now = stopwatch.read()
            if steps != self._steps:
                steps, began = self._steps, now
            late = now - began > seconds or stopwatch.elapsed > MOST_SLOWDOWN * seconds + 60
            if late and self._answers.empty():
                if self._printed > FLOOD:
                    megabytes = f"{self._printed / 1e6:,.0f} MB"
                    raise BotError(f"It gave no answer, and flooded its output with {megabytes}.")
                raise BotTimeoutError

    def _as_a_line(self, answer: str | None) -> str:
        """Refuse the end of the output, or a line without end, whenever it came."""
        if answer is None:
            raise BotError(self._why_it_ended())
        if len(answer) > (most := self._longest):
            raise BotError(f"It flooded its output with a line of over {most:,} characters.")
        return answer

    def _why_it_ended(self) -> str:
        try:
            code = self._child.wait(4 * GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return "It closed its output without answering."
        self._drain.join(GRACE_SECONDS)
        death = f"It was killed by signal {-code}" if code < 0 else f"It exited with code {code}"
        words = " ".join(self._last_words.decode(errors="replace").split())[-300:]
        error = " ".join(self._error_line.decode(errors="replace").split())
        if error not in words:
            words = f"{error} ... {words[-150:]}"
        said = f", and said: {clipped(words, 400)}" if words else "."
        return f"{death} without answering{said}"

    def _write(self, line: str) -> None:
        """Send a line. If it has died, its output ends too, and tells the caller."""
        assert self._child.stdin
        with suppress(OSError):
            self._child.stdin.write(f"{line}\n".encode())
            self._child.stdin.flush()

    def _write_questions(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while (line := self._questions.get()) is not None:
                self._write(line)

    def _read_answers(self, stream: BufferedReader) -> None:
        """Queue the lines of standard output. One too many is a fault, so the rest are dropped."""
        lines = BufferedReader(_EndingInNewlines(stream))
        with stream, TextIOWrapper(lines, encoding="utf-8-sig", errors="replace") as text:
            while line := text.readline(self._longest + 1):
                self._printed += len(line)
                if line[:10].upper().startswith(self._remarks):
                    self.last_remark = line.strip()
                    self._steps += line.startswith(NEXT_STEP)
                elif not line.isspace() and self._answers.qsize() < 2:
                    self._answers.put(line.removesuffix("\n"))
        self._answers.put(None)

    def _read_errors(self, stream: BufferedReader) -> None:
        """Count standard error, and keep its end and the last line that names an error."""
        with stream:
            while chunk := stream.read1():
                self._printed += len(chunk)
                recent = self._last_words + chunk
                if b"Error" in recent or b"Exception" in recent:
                    self._error_line = [self._error_line, *ERROR_LINE.findall(recent)][-1]
                self._last_words = recent[-LAST_WORDS:]


class _EndingInNewlines(RawIOBase):
    """A stream with LF for each CR. After a lone CR, Python would wait to see if LF follows."""

    def __init__(self, stream: BufferedReader) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._stream.read1(len(buffer)).replace(b"\r", b"\n")
        buffer[: len(chunk)] = chunk
        return len(chunk)


@atexit.register
def _close_all() -> None:
    """Leave nothing running. The lock is kept, so that no other thread can start another."""
    starting.acquire(timeout=10 * GRACE_SECONDS)
    for process in list(_running):
        process.close()
