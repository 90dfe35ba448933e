"""A bot whose host runs in a sandboxed frame. It is one more way to run a bot, beside a process."""

import json
from base64 import b64encode
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from noughts.bots.hosted import Hosting
from noughts.bots.python_bot import PythonBot
from noughts.bots.submission import Submission
from noughts.common.errors import UntestableError
from noughts.screens.browser.static_site.desk import FrameRequest, reply_to

FOLDER = Path("/home/pyodide/bot")  # in the frame
SEARCHING_SECONDS = 120  # for one answer; a textbook minimax needs a third of this in a browser
STUCK_SECONDS = 8  # with no sign of a search going on
BATCH = 50  # requests; to send one costs more than a game for two takes over it
A_DAY = 86_400
MOST_COPIED = 10_000_000  # bytes; what is nearest to the program comes first

_numbers = count()


class CrowdedError(Exception):
    """Something went wrong that another program could have caused, so it is no BotError.

    Frames share the cores, their deadlines go by the clock, and they may share a process.
    """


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
        has_company: bool = False,
        seed: int = 1,
    ) -> None:
        super().__init__(Hosting(submission, "", seed, True, is_a_check), STUCK_SECONDS, "")
        self._frames, self._is_watched, self._has_company = frames, is_watched, has_company
        self._number, self._worked = next(_numbers), 0.0
        self._replies: dict[str, str] = {}  # to requests that are yet to be made
        self.expect(())

    @property
    def is_running(self) -> bool:
        return self._number in self._frames

    def close(self) -> None:
        self._frames.discard(self._number)

    def seconds_worked(self) -> float:
        return self._worked

    def expect(self, requests: Iterable[tuple[object, ...]]) -> None:
        self._expected = list(map(json.dumps, requests))
        self._places = {request: at for at, request in enumerate(self._expected)}

    async def _reply_to(self, request: str) -> str:
        """Send a request that was expected with those that follow it, and keep their replies."""
        if request not in self._replies and (at := self._places.get(request)) is not None:
            batch = self._expected[at : at + BATCH]
            replies = (await self._sent("\n".join(batch))).split("\n")
            if len(replies) == len(batch):
                self._replies = dict(zip(batch, replies, strict=True))
            else:  # one is slow or has hung, and only to ask them singly will show which
                self.expect(())
                self.close()
        return self._replies.pop(request, "") or await self._sent(request)

    async def _sent(self, lines: str) -> str:
        settings = "" if self.is_running else self._settings()
        self._frames.add(self._number)
        reply = await reply_to(FrameRequest(self._number, lines, settings))
        self._worked += reply.seconds
        if reply.is_cut_off and self._has_company:
            raise CrowdedError
        if not reply.line:
            self.close()
            raise UntestableError("Python could not be started for it. Reload the page.")
        return reply.line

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
        if self._has_company and not is_searching:  # a slow search gets no cross
            raise CrowdedError
        seconds = SEARCHING_SECONDS if is_searching else STUCK_SECONDS
        return f"It gave no answer within {seconds} s: {why}."

    def _where_to_find(self, module: str) -> str:
        return (
            f"This page has only Python's own library, and no {module}. If you do not use it,"
            " delete that line. If you do, check it with the command noughts check."
        )
