"""A Python file or a notebook in a process of its own, which runs the code in `inside/`."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from noughts.bots.line_bot import Bot
from noughts.bots.sandbox.limits import REFUSALS
from noughts.bots.sandbox.own_files import OwnFiles, not_followed
from noughts.bots.sandbox.systems import obstacle
from noughts.common.errors import BotError
from noughts.common.text import clipped, printable

if TYPE_CHECKING:  # a browser has no processes
    from noughts.bots.process import Process
    from noughts.bots.sandbox.sandbox import Sandbox

HOST = Path(__file__).parent / "inside" / "start.py"
LONGEST_REPLY = 1_000_000  # characters


class Hosting(NamedTuple):
    """How a file is run. The `seed` fixes its random numbers, and the order of its sets."""

    path: Path
    own: OwnFiles
    python: str
    seed: int
    trusted: bool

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

    @property
    def is_a_notebook(self) -> bool:
        return self.path.suffix.lower() == ".ipynb"


class AsksForInputError(BotError):
    """The file called `input` when it was only to be loaded or called."""


class UnfitError(BotError):
    """The file is not laid out as the request needs."""


class MissingLibraryError(BotError):
    """The file imports something that its Python does not have."""


class HostedFile(Bot):
    """Its replies are checked like any other input, as the bot's code could have written them."""

    _not_answers = ("AT ",)
    _sure_to_read = True

    def __init__(self, hosting: Hosting, deadline: float, flag: str) -> None:
        super().__init__([hosting.python], deadline, flag)
        self.hosting = hosting
        self._links_left_out: list[str] = []
        self._sandbox: Sandbox | None = None

    @property
    def remarks(self) -> list[str]:
        notice = [self.hosting.notice] if self.hosting.notice else []
        return [*map(not_followed, self._links_left_out[:3]), *notice]

    def close(self) -> None:
        super().close()
        if self._sandbox:
            self._sandbox.close()
        self._sandbox = None

    def request(self, *words: object, seconds: float | None = None) -> Any:
        """Return the host's answer to a request, or raise BotError."""
        return self.exchange(json.dumps(words), seconds)

    def exchange(self, request: str, seconds: float | None = None) -> Any:
        """Do the same for a request that is already JSON."""
        try:
            line = self._ask(request, seconds)
        except BotError:
            if limit := self._sandbox and self._sandbox.broken_limit:
                raise BotError(f"It was stopped. {REFUSALS[limit]}") from None
            raise
        if "answer" in (reply := json.loads(line)):
            return reply["answer"]
        raise self._error(reply)

    def described(self, fault: Any) -> str:
        """Finish a sentence such as 'It ...' from the host's account of an error."""
        sentences = [f"{clipped(str(fault['fault']), 400)}."]
        if self.hosting.confined and fault.get("refused") in REFUSALS:
            sentences.append(REFUSALS[fault["refused"]])
        if missing := fault.get("missing"):
            sentences.append(self._where_to_find(str(missing)))
        return " ".join(sentences)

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

    def _error(self, reply: dict[str, Any]) -> BotError:
        if "asks" in reply:
            return AsksForInputError(f"It called input() at {clipped(str(reply['asks']), 200)}.")
        if "unfit" in reply:
            return UnfitError(clipped(str(reply["unfit"]), 200))
        kind = MissingLibraryError if reply.get("missing") else BotError
        return kind(f"It {self.described(reply)}")

    def _where_to_find(self, module: str) -> str:
        own = self.hosting.own
        if self.hosting.confined and any(other.name == f"{module}.py" for other in own.others):
            return "That is marked as another bot, so only a file named alone can import it."
        return "If that is installed elsewhere, --python PATH runs the bot with that Python."

    def _start(self) -> "Process":
        """Start the host. A notebook can write files just by being run, so it always has a copy."""
        from noughts.bots.process import Process, starting
        from noughts.bots.sandbox.sandbox import Launch, Sandbox

        (path, own, python, seed, _), confined = self.hosting, self.hosting.confined
        variables = {"PYTHONHASHSEED": str(seed)}
        with starting:
            if confined or self.hosting.is_a_notebook:
                try:
                    self._sandbox = Sandbox(path, own)
                except OSError as error:
                    raise BotError(f"It could not be copied: {error.strerror}.") from None
                path = self._sandbox.copy.bot
                self._links_left_out = [link.name for link in self._sandbox.copy.links_left_out]
            no_cache, utf_8 = "-B", "-Xutf8"
            arguments = [no_cache, utf_8, str(HOST), str(path), str(seed)]
            launch = Launch([python, *arguments], os.environ | variables)
            if self._sandbox and confined:
                launch = self._sandbox.confine(python, arguments, variables)
            process = Process(launch, self._not_answers, longest_line=LONGEST_REPLY)
        if self._sandbox:
            self._sandbox.started(process.pid)
        return process

    def _why_late(self, process: "Process") -> str:
        place = clipped(process.last_remark.removeprefix("AT "), 200)
        return ": it hangs or is too slow" + (f", at {place}" if place else "")
