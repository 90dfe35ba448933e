"""A Python file or a notebook in a process of its own, which runs the code in `inside/`."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

from noughts.bots.line_bot import Bot
from noughts.bots.sandbox.limits import REFUSALS
from noughts.bots.sandbox.own_files import not_followed
from noughts.bots.sandbox.systems import obstacle
from noughts.bots.submission import Submission
from noughts.common.errors import BotError, BotTimeoutError, UntestableError
from noughts.common.text import clipped, printable

if TYPE_CHECKING:  # a browser has no processes
    from noughts.bots.process import Process
    from noughts.bots.sandbox.sandbox import Sandbox

HOST = Path(__file__).parent / "inside" / "start.py"
LONGEST_REPLY = 10_000_000  # characters
LOOKS = 100  # at a bot's total time, which is slow to read, before it can reach its limit
GRACE_SECONDS = 1.0  # for the host to stop a late step by itself, which spares a fresh start
PREPARED_FOR = "numpy", "subprocess", "getpass", "google"  # if the program imports them
NOT_NOUGHTS = "In a class, a bot must find its own moves, so it cannot import Noughts."


class Effort(NamedTuple):
    """How far chance is followed: each outcome of a draw up to the `widest`, else `samples`."""

    widest: int = 0
    samples: int = 1


class Hosting(NamedTuple):
    """How a file is run. In a check its chance is taken over, and else it gets the `seed`."""

    submission: Submission
    python: str
    seed: int
    trusted: bool
    is_a_check: bool = False

    @property
    def confined(self) -> bool:
        """Whether it is confined. Where it cannot be, only a file named alone gets this far."""
        return not (self.trusted or obstacle())

    @property
    def notice(self) -> str:
        """What to tell a user who did not ask for it to be unconfined, if it is."""
        if self.trusted or self.confined:
            return ""
        return f"It was not confined, as {obstacle()}: it ran with your rights, as python would."

    def settings(self, path: Path, deadlines: tuple[float, float]) -> dict[str, object]:
        """Return what the host is told, if the file or its copy is at a `path`."""
        return {
            "path": str(path),
            "seed": self.seed,
            "is_a_check": self.is_a_check,
            "deadlines": deadlines,
            "imports": [name for name in PREPARED_FOR if name in self.submission.source.imports],
            "may_import_noughts": self.submission.is_alone or self.trusted,
        }


class AsksForInputError(BotError):
    """The file called `input` when it was only to be loaded or called."""


class UnfitError(BotError):
    """The file is not laid out as the request needs."""


class SlowSearchError(BotTimeoutError, UntestableError):
    """The file was still searching at its deadline."""


class PastTheLimitError(Exception):
    """A whole check has taken too long. It is no fault of any one step, so it is no BotError."""


class HostedFile(Bot):
    """A file's host. Its replies are checked like any input, as the bot could have written them."""

    _not_answers = ("AT ", "ON ")
    _sure_to_read = True

    def __init__(self, hosting: Hosting, deadline: float, flag: str) -> None:
        super().__init__([hosting.python], deadline, flag)
        self.hosting, self.submission = hosting, hosting.submission
        self._sandbox: Sandbox | None = None
        self._most_seconds, self._spent, self._next_look = float("inf"), 0.0, 0.0

    @property
    def remarks(self) -> list[str]:
        links = [not_followed(link.name) for link in self.submission.own.links_left_out[:3]]
        return [*links, *filter(None, [self.hosting.notice])]

    @contextmanager
    def limited_to(self, seconds: float) -> Iterator[None]:
        """Raise PastTheLimitError once it has worked for so long, in all its processes."""
        self._most_seconds, self._on_wait = seconds, self._keep_to_the_limit
        try:
            yield
        finally:
            self._most_seconds = float("inf")

    def close(self) -> None:
        self._spent += self.seconds_worked()
        super().close()
        if self._sandbox:
            self._sandbox.close()
        self._sandbox = None

    def expect(self, requests: Iterable[tuple[object, ...]]) -> None:
        """Allow some likely requests to be sent early. A process gains nothing by that."""

    async def request(self, *words: object) -> Any:
        """Return the host's answer to a request, or raise BotError."""
        return await self.exchange(json.dumps(words))

    async def exchange(self, request: str) -> Any:
        """Do the same for a request that is already JSON."""
        self._keep_to_the_limit()
        try:
            line = await self._reply_to(request)
        except BotError:
            if limit := self._sandbox and self._sandbox.broken_limit:
                raise UntestableError(f"It was stopped. {REFUSALS[limit]}") from None
            raise
        if "answer" in (reply := json.loads(line)):
            return reply["answer"]
        raise self.error_in(reply) or ValueError

    def error_in(self, outcome: dict[str, Any]) -> BotError | None:
        """Return what went wrong in one step of the program, if anything did."""
        if "late" in outcome:
            place = clipped(str(outcome["late"]), 200)
            kind = SlowSearchError if outcome["searching"] else BotTimeoutError
            why = "its search is too slow" if outcome["searching"] else "it hangs or is too slow"
            return kind(self._late(f"{why}, at {place}", is_searching=outcome["searching"]))
        if "unfit" in outcome:
            return UnfitError(clipped(str(outcome["unfit"]), 200))
        if "fault" not in outcome:
            return None
        sentences, is_ours = [f"It {clipped(str(outcome['fault']), 400)}."], False
        refused, missing = outcome.get("refused"), str(outcome.get("missing") or "")
        if missing.partition(".")[0] == "noughts" and not self.submission.is_alone:
            sentences.append(NOT_NOUGHTS)
        elif is_ours := bool(missing):
            sentences.append(self._where_to_find(missing))
        elif is_ours := refused == "memory" or (self.hosting.confined and refused in REFUSALS):
            sentences.append(REFUSALS[str(refused)])
        elif remedy := outcome.get("remedy"):
            sentences.append(clipped(str(remedy), 200))
        return (UntestableError if is_ours else BotError)(" ".join(sentences))

    @contextmanager
    def conversation(self, where: Callable[[], str]) -> Iterator[None]:
        """Count a reply of the wrong shape as a fault too."""
        with super().conversation(where):
            try:
                yield
            except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
                python = printable(self.hosting.python)
                problem = f"It wrote over its own replies, or {python} is not Python 3."
                raise BotError(problem) from None

    async def _reply_to(self, request: str) -> str:
        return self._ask(request, grace=GRACE_SECONDS)

    def _late(self, why: str, *, is_searching: bool) -> str:
        return f"It gave no answer within {self._deadline:g} s: {why}. {self._flag} sets the limit."

    def _keep_to_the_limit(self) -> None:
        if self._most_seconds < float("inf") and monotonic() > self._next_look:
            self._next_look = monotonic() + self._most_seconds / LOOKS
            if self._spent + self.seconds_worked() > self._most_seconds:
                raise PastTheLimitError

    def _where_to_find(self, module: str) -> str:
        if module in self.submission.withheld:
            return "That is marked as another bot, so only a file named alone can import it."
        return "If that is installed elsewhere, --python PATH runs the bot with that Python."

    def _start(self) -> "Process":
        """Start the host. A notebook can write files just by being run, so it always has a copy."""
        from noughts.bots.process import Process, starting
        from noughts.bots.sandbox.sandbox import Launch, Sandbox

        path, python, confined = self.submission.path, self.hosting.python, self.hosting.confined
        variables = {"PYTHONHASHSEED": "0"}
        with starting:
            if confined or self.submission.is_a_notebook:
                try:
                    self._sandbox = Sandbox(path, self.submission.own)
                except OSError as error:
                    raise UntestableError(f"It could not be copied: {error.strerror}.") from None
                path = self._sandbox.copy.bot
            settings = self.hosting.settings(path, (self._deadline, self._deadline))
            no_cache, utf_8 = "-B", "-Xutf8"
            arguments = [no_cache, utf_8, str(HOST), json.dumps(settings)]
            launch = Launch([python, *arguments], os.environ | variables)
            if self._sandbox and confined:
                launch = self._sandbox.confine(python, arguments, variables)
            process = Process(launch, self._not_answers, longest_line=LONGEST_REPLY)
        if self._sandbox:
            self._sandbox.started(process.pid)
        return process

    def _why_late(self, process: "Process") -> str:
        place = clipped(process.last_remark[len("AT ") :], 200)
        return ": it hangs or is too slow" + (f", at {place}" if place else "")
