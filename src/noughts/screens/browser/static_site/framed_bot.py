"""A bot whose host runs in a sandboxed frame. It is one more way to run a bot, beside a process."""

import json
from collections.abc import Generator
from pathlib import Path
from typing import NamedTuple

from noughts.bots.hosted import Hosting
from noughts.bots.python_bot import PythonBot
from noughts.bots.submission import alone
from noughts.common import clock

FOLDER = Path("/home/pyodide/bot")  # in the frame
SEARCHING_SECONDS = 120  # for one answer; a textbook minimax needs a third of this in a browser
STUCK_SECONDS = 8  # with no sign of a search going on
A_DAY = 86_400


class FrameRequest(NamedTuple):
    """A line for the frame. With `settings`, it is for a fresh frame."""

    line: str
    settings: str


class AwaitedReply:
    """What suspends the marker until it is sent the frame's reply."""

    def __init__(self, request: FrameRequest) -> None:
        self._request = request

    def __await__(self) -> Generator[FrameRequest, str, str]:
        return (yield self._request)


class FramedBot(PythonBot):
    """A file here, of which the frame gets a copy. One that `is_watched` has no deadline."""

    def __init__(self, path: Path, *, is_a_check: bool, is_watched: bool = False) -> None:
        super().__init__(Hosting(alone(path), "", 1, True, is_a_check), STUCK_SECONDS, "")
        deadlines = (A_DAY, A_DAY) if is_watched else (STUCK_SECONDS, SEARCHING_SECONDS)
        self._settings = self.hosting.settings(FOLDER / path.name, deadlines)
        self._settings |= {"source": path.read_text("utf-8"), "is_watched": is_watched}
        self._is_running, self._worked = False, 0.0

    @property
    def is_running(self) -> bool:
        return self._is_running

    def close(self) -> None:
        self._is_running = False

    def seconds_worked(self) -> float:
        return self._worked

    async def _reply_to(self, request: str) -> str:
        settings = "" if self._is_running else json.dumps(self._settings)
        self._is_running, began = True, clock.elapsed()
        reply = await AwaitedReply(FrameRequest(request, settings))
        self._worked += clock.elapsed() - began
        return reply

    def _late(self, why: str, *, is_searching: bool) -> str:
        seconds = SEARCHING_SECONDS if is_searching else STUCK_SECONDS
        return f"It gave no answer within {seconds} s: {why}."

    def _where_to_find(self, module: str) -> str:
        return (
            f"This page has only Python's own library, and no {module}. If you do not use it,"
            " delete that line. If you do, check it with the command noughts check."
        )
