"""A bot whose host runs in a sandboxed frame. It is one more way to run a bot, beside a process."""

import json
from base64 import b64encode
from collections.abc import Generator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from noughts.bots.hosted import Hosting
from noughts.bots.python_bot import PythonBot
from noughts.bots.submission import Submission
from noughts.common import clock
from noughts.common.errors import UntestableError

FOLDER = Path("/home/pyodide/bot")  # in the frame
SEARCHING_SECONDS = 120  # for one answer; a textbook minimax needs a third of this in a browser
STUCK_SECONDS = 8  # with no sign of a search going on
A_DAY = 86_400
MOST_COPIED = 10_000_000  # bytes; what is nearest to the program comes first

_numbers = count()


class FrameRequest(NamedTuple):
    """A line for one `frame`. With `settings`, that is a fresh one."""

    frame: int
    line: str
    settings: str


class AwaitedReply:
    """What suspends the marker until it is sent the frame's reply."""

    def __init__(self, request: FrameRequest) -> None:
        self._request = request

    def __await__(self) -> Generator[FrameRequest, str, str]:
        return (yield self._request)


class FramedBot(PythonBot):
    """A program here, of which its frame gets a copy. One that `is_watched` has no deadline.

    While it runs, its number is among the `frames` that the page is to keep open.
    """

    def __init__(
        self,
        submission: Submission,
        frames: set[int],
        *,
        is_a_check: bool,
        is_watched: bool = False,
        seed: int = 1,
    ) -> None:
        super().__init__(Hosting(submission, "", seed, True, is_a_check), STUCK_SECONDS, "")
        self._frames, self._is_watched = frames, is_watched
        self._number, self._worked = next(_numbers), 0.0

    @property
    def is_running(self) -> bool:
        return self._number in self._frames

    def close(self) -> None:
        self._frames.discard(self._number)

    def seconds_worked(self) -> float:
        return self._worked

    async def _reply_to(self, request: str) -> str:
        settings = "" if self.is_running else self._settings()
        self._frames.add(self._number)
        began = clock.elapsed()
        reply = await AwaitedReply(FrameRequest(self._number, request, settings))
        self._worked += clock.elapsed() - began
        return reply

    def _settings(self) -> str:
        path, own = self.submission.path, self.submission.own
        files, room = {}, MOST_COPIED
        for file in filter(Path.is_file, (path, *own.entries)):
            if (size := file.stat().st_size) <= room:
                room -= size
                files[str(FOLDER / file.relative_to(own.folder))] = b64encode(
                    file.read_bytes()
                ).decode()
        if path.stat().st_size > MOST_COPIED:
            raise UntestableError("It is too large for a browser. Check it with noughts check.")
        deadlines = (A_DAY, A_DAY) if self._is_watched else (STUCK_SECONDS, SEARCHING_SECONDS)
        settings = self.hosting.settings(FOLDER / path.relative_to(own.folder), deadlines)
        return json.dumps(settings | {"files": files, "is_watched": self._is_watched})

    def _late(self, why: str, *, is_searching: bool) -> str:
        seconds = SEARCHING_SECONDS if is_searching else STUCK_SECONDS
        return f"It gave no answer within {seconds} s: {why}."

    def _where_to_find(self, module: str) -> str:
        return (
            f"This page has only Python's own library, and no {module}. If you do not use it,"
            " delete that line. If you do, check it with the command noughts check."
        )
