"""A bot that runs in the referee's own interpreter, as a browser has no processes.

The frame round that interpreter confines both.
"""

import json
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from noughts.bots.hosted import Hosting
from noughts.bots.inside import faults
from noughts.bots.inside.channel import Channel
from noughts.bots.inside.server import Host
from noughts.bots.inside.watch import seconds_worked
from noughts.bots.python_bot import PythonBot
from noughts.bots.submission import alone

SEARCHING_SECONDS = 120  # for one answer; a textbook minimax needs a third of this in a browser
STUCK_SECONDS = 8  # with no sign of a search going on

monitoring: Any = getattr(sys, "monitoring", None)  # of Python 3.12, and so of Pyodide


class DirectChannel(Channel):
    """The line to the referee, as a call. SIGINT comes a few times a second, for a look."""

    can_fork = False

    def __init__(self, on_look: Callable[[str], None]) -> None:
        self._on_look, self.last_reply = on_look, ""

    def keep_looking(self, look: Callable[[FrameType | None], tuple[bool, int, str]]) -> None:
        def on_signal(_signal: int, frame: FrameType | None) -> None:
            is_late, _, place = look(frame)
            self._on_look(place)
            if is_late:
                raise faults.Stop

        signal.signal(signal.SIGINT, on_signal)

    def reply(self, **fields: object) -> None:
        self.last_reply = json.dumps(fields)

    def request(self) -> None:
        """Give no more, as a console program cannot wait for one. It will be run afresh."""


class BotInProcess(PythonBot):
    """This interpreter's one bot. `on_look` is told where it is."""

    def __init__(self, path: Path, on_look: Callable[[str], None], *, is_a_check: bool) -> None:
        super().__init__(Hosting(alone(path), "", 1, True, is_a_check), STUCK_SECONDS, "")
        self._channel, self._on_look = DirectChannel(on_look), on_look
        settings = self.hosting.settings(path, (STUCK_SECONDS, SEARCHING_SECONDS))
        self._host, self._is_running = Host(settings, self._channel), False
        self._began, self._lines_seen = seconds_worked(), set[tuple[str, int]]()
        monitoring.use_tool_id(monitoring.COVERAGE_ID, "noughts")
        monitoring.register_callback(
            monitoring.COVERAGE_ID, monitoring.events.LINE, self._note_line
        )
        monitoring.set_events(monitoring.COVERAGE_ID, monitoring.events.LINE)

    @property
    def is_running(self) -> bool:
        return self._is_running

    def close(self) -> None:
        """Have it loaded afresh when it is next asked."""
        self._is_running = False

    def seconds_worked(self) -> float:
        return seconds_worked() - self._began

    def _ask(self, line: str, limit: float | None = None, grace: float = 0) -> str:
        self._is_running = True
        self._host.answer(json.loads(line))
        return self._channel.last_reply

    def _late(self, why: str, *, is_searching: bool) -> str:
        seconds = SEARCHING_SECONDS if is_searching else STUCK_SECONDS
        return f"It gave no answer within {seconds} s: {why}."

    def _note_line(self, code: CodeType, line: int) -> object:
        """Tell of each line as it is first run, since no look can come while one call hangs."""
        place = code.co_filename, line
        if faults.is_own_file(code.co_filename) and place not in self._lines_seen:
            self._lines_seen.add(place)
            self._on_look(faults.line_of(*place))
        return monitoring.DISABLE

    def _where_to_find(self, module: str) -> str:
        return f"This page runs one file, with Python's own library, so it has no {module}."
