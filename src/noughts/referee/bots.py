"""The two kinds of outside bot, as players."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from noughts.errors import BotError, BotMoveError
from noughts.position import Position
from noughts.referee.check import every_position, legal_move
from noughts.referee.course import BATCH
from noughts.referee.process import Process
from noughts.text import printable

START_SECONDS = 2.0  # on top of the first deadline, for an interpreter or a JVM to start


class Bot:
    """A program that speaks the line protocol. It is started when needed, afresh after a fault."""

    _flushes = False

    def __init__(self, command: Sequence[str], seconds: float) -> None:
        """`seconds` is the deadline for each answer."""
        self._command = command
        self._seconds = seconds
        self._process: Process | None = None

    def __call__(self, position: Position) -> str:
        """Return a legal move, or raise BotError."""
        with self._conversation(f"In {position}"):
            return legal_move(position, self._move(position))

    def close(self) -> None:
        """End the process."""
        if self._process:
            self._process.close()
        self._process = None

    def _move(self, position: Position) -> str:
        """Return the bot's answer as it gave it."""
        return self._ask(str(position))

    def _ask(self, line: str) -> str:
        """Exchange one line."""
        if self._process:
            return self._process.ask(line, self._seconds)
        self._process = Process(self._command, flushes=self._flushes)
        return self._process.ask(line, self._seconds + START_SECONDS)

    @contextmanager
    def _conversation(self, where: str) -> Iterator[None]:
        """Say `where` a fault happened, and drop a process that may be out of step."""
        try:
            yield
        except BaseException as error:
            self.close()
            if isinstance(error, BotError):
                raise type(error)(f"{where}: {error}") from None
            raise


class PythonBot(Bot):
    """A file in the layout of the CS50 AI course, run by `noughts.referee.host`."""

    _flushes = True

    def __init__(self, path: Path, seconds: float) -> None:
        """-B leaves no cache beside the file, and -P keeps the current folder from its imports."""
        host = [sys.executable, "-B", "-P", "-X", "utf8", "-m", "noughts.referee.host"]
        super().__init__([*host, str(path.absolute())], seconds)
        self._functions: list[str] = []

    def __call__(self, position: Position) -> str:
        """Load the file if need be, then ask for a move."""
        self._load()
        return super().__call__(position)

    def audit(self) -> list[str]:
        """Try the functions seen at the last load on every position. Lists each kind of fault."""
        faults: list[str] = []
        for function in self._functions:
            try:
                self._load()
                with self._conversation(f"While testing {function}()"):
                    for start in range(0, len(every_position()), BATCH):
                        faults += map(printable, self._call("audit", function, start))
            except BotError as error:
                faults.append(str(error))
        return faults

    def _load(self) -> None:
        """Import the file, and learn which of the course's functions it defines."""
        if self._process is None:
            with self._conversation("While loading"):
                self._functions = self._call("load")

    def _move(self, position: Position) -> str:
        """Call `minimax`."""
        return str(self._call("move", str(position)))

    def _call(self, *request: object) -> Any:
        """Call one of the host's methods."""
        reply = json.loads(self._ask(json.dumps(request)))
        if "fault" in reply:
            raise (BotMoveError if reply.get("bad_move") else BotError)(printable(reply["fault"]))
        return reply["answer"]
