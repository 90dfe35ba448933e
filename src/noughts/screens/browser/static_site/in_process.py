"""A bot that runs in the referee's own interpreter, as a browser has no processes.

The frame round that interpreter confines both. What a process would give is made here: a way to
stop the bot that it cannot catch, and a deadline.
"""

import json
import signal
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NoReturn

from noughts.bots.hosted import Hosting
from noughts.bots.inside import faults
from noughts.bots.inside.channel import Channel
from noughts.bots.inside.server import Host
from noughts.bots.python_bot import PythonBot
from noughts.bots.sandbox.own_files import OwnFiles
from noughts.common import clock
from noughts.common.errors import BotTimeoutError

SEARCHING_SECONDS = 120  # for one answer; a textbook minimax needs a third of this in a browser
STUCK_SECONDS = 8  # with no sign of a search going on
SEED = 1
monitoring: Any = getattr(sys, "monitoring", None)  # of Python 3.12, and so of Pyodide


class Stopped(BaseException):
    """Unwinds the bot. It is raised again at each line of the bot's that tries to go on."""


class DirectChannel(Channel):
    """The line to the referee, as a call: the host's first reply is kept, and ends the request."""

    can_fork = False

    def __init__(self, folder: Path) -> None:
        self._folder, self._reply = str(folder), ""
        monitoring.use_tool_id(monitoring.DEBUGGER_ID, "noughts")
        for event in monitoring.events.LINE, monitoring.events.JUMP:
            monitoring.register_callback(monitoring.DEBUGGER_ID, event, self._stop_the_bot)

    def exchange(self, host: Host, request: str) -> str:
        self._reply = ""
        try:
            with suppress(Stopped):
                host.answer(json.loads(request))
        finally:
            monitoring.set_events(monitoring.DEBUGGER_ID, monitoring.events.NO_EVENTS)
        return self._reply

    def reply(self, **fields: object) -> None:
        """Keep a reply. Any that follows is only about the unwinding."""
        self._reply = self._reply or json.dumps(fields)

    def request(self, handed_up: str = "") -> NoReturn:
        """A console program cannot wait for the next, so it will be run afresh."""
        self.end()

    def end(self) -> NoReturn:
        """Unwind the bot."""
        monitoring.set_events(
            monitoring.DEBUGGER_ID, monitoring.events.LINE | monitoring.events.JUMP
        )
        raise Stopped

    def _stop_the_bot(self, code: CodeType, *_place: int) -> object:
        """Raise in the bot's code, and ask to hear no more of any other."""
        if code.co_filename.startswith(self._folder):
            raise Stopped
        return monitoring.DISABLE


class BotInProcess(PythonBot):
    """This interpreter's one bot. SIGINT comes a few times a second, for a look at it."""

    def __init__(self, path: Path, on_look: Callable[[str], None]) -> None:
        """`on_look` is told where the bot is."""
        super().__init__(Hosting(path, OwnFiles(path.parent), "", SEED, trusted=True), 1, "")
        self._channel, self._on_look = DirectChannel(path.parent), on_look
        self._host = Host(path, SEED, self._channel)
        self._started: float | None = None
        self._asked: float | None = None  # while a request is being answered
        self._depth, self._depth_since, self._lateness = 0, 0.0, ""
        self._folder, self._lines_seen = str(path.parent), set[tuple[str, int]]()
        signal.signal(signal.SIGINT, self._look)
        monitoring.use_tool_id(monitoring.COVERAGE_ID, "noughts")
        monitoring.register_callback(
            monitoring.COVERAGE_ID, monitoring.events.LINE, self._note_line
        )
        monitoring.set_events(monitoring.COVERAGE_ID, monitoring.events.LINE)

    @property
    def is_running(self) -> bool:
        return self._started is not None

    def close(self) -> None:
        self._started = None

    def seconds_worked(self) -> float:
        return 0 if self._started is None else clock.elapsed() - self._started

    def _ask(self, line: str, limit: float | None = None) -> str:
        """Have the host answer. The limits here are our own, as a browser may be far slower."""
        if self._started is None:
            self._started = clock.elapsed()
            self._host.start_afresh()
        self._asked = self._depth_since = clock.elapsed()
        self._lateness = ""
        try:
            reply = self._channel.exchange(self._host, line)
        finally:
            self._asked = None
        if self._lateness:
            self.was_late = True
            raise BotTimeoutError(self._lateness)
        return reply

    def _look(self, _signal: int, frame: FrameType | None) -> None:
        """Stop a bot that is late. A search keeps changing its depth, and a loop does not."""
        stack = list(traceback.walk_stack(frame))
        place, now = faults.place_in(stack), clock.elapsed()
        self._on_look(place)
        if self._asked is None or not place:
            return
        depth = max(Counter(call.f_code for call, _ in stack).values())
        if depth != self._depth:
            self._depth, self._depth_since = depth, now
        is_stuck = now > self._depth_since + STUCK_SECONDS
        if is_stuck or now > self._asked + SEARCHING_SECONDS:
            why = "it seems to be in a loop without end" if is_stuck else "it is too slow"
            self._lateness = f"It was stopped after {now - self._asked:.0f} s, at {place}: {why}."
            self._channel.end()

    def _note_line(self, code: CodeType, line: int) -> object:
        """Tell of each line as it is first run, since no look can come while one call hangs."""
        place = code.co_filename, line
        if code.co_filename.startswith(self._folder) and place not in self._lines_seen:
            self._lines_seen.add(place)
            self._on_look(faults.line_of(*place))
        return monitoring.DISABLE

    def _where_to_find(self, module: str) -> str:
        return f"This page runs one file, with Python's own library, so it has no {module}."
