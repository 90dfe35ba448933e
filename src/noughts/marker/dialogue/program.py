"""A console program, as a function from a seed and some answers to what it prints next."""

import re
from collections.abc import Callable
from typing import NamedTuple

from noughts.bots.hosted import HostedFile
from noughts.common.errors import BotError

REMEMBERED = 2_000  # steps
# Colours, movements of the cursor, and the sign that makes a character an emoji.
INVISIBLE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|c)|\ufe0f")


class Run(NamedTuple):
    """The seed of a program's random numbers, and all that has been typed to it."""

    seed: int
    answers: tuple[str, ...] = ()

    def then(self, *answers: str) -> "Run":
        return Run(self.seed, (*self.answers, *answers))

    @property
    def steps(self) -> list["Run"]:
        """The run at its start, and after each answer."""
        return [Run(self.seed, self.answers[:count]) for count in range(len(self.answers) + 1)]


class Reply(NamedTuple):
    """What a program printed after an answer, and how it stopped.

    `site` is where in its code it then asks, which tells one question from another in any language.
    A program that has ended has none, and may have a `fault`.
    """

    printed: str
    site: tuple[str, ...] | None = None
    fault: str = ""

    @property
    def asks(self) -> bool:
        return self.site is not None

    @property
    def question(self) -> object:
        """What it asks: the site, and the prompt, as one line of code may ask several things."""
        return self.site, self.printed.rpartition("\n")[2]


class Program:
    """`uses_chance` is set once it has drawn a random number. `hangs` counts missed deadlines."""

    def __init__(self, file: HostedFile, on_step: Callable[[], None]) -> None:
        """The file's process must not have been asked anything else."""
        self._file, self._on_step = file, on_step
        self.uses_chance, self.hangs = False, 0
        self.last_hang: Run | None = None
        self._steps: dict[Run, Reply] = {}  # those most lately used come last

    def seconds_worked(self) -> float:
        return self._file.seconds_worked()

    def printed(self, run: Run) -> str:
        return "\n".join(self.step(earlier).printed for earlier in run.steps)

    def step(self, run: Run, *, comes_back: bool = True) -> Reply:
        """Run it up to the question that follows some answers.

        That is quicker if it is known that nobody `comes_back` to try another for the last of them.
        """
        is_known = run in self._steps
        self._steps[run] = self._steps.pop(run) if is_known else self._asked(run, comes_back)
        if len(self._steps) > REMEMBERED:
            del self._steps[next(iter(self._steps))]
        return self._steps[run]

    def _asked(self, run: Run, comes_back: bool) -> Reply:
        self._on_step()
        try:
            with self._file.conversation(str):
                reply = self._file.request("play", comes_back, [run.seed, *run.answers])
                printed = INVISIBLE.sub("", reply.get("printed", ""))
                site = tuple(map(str, reply["asks"])) if "asks" in reply else None
                fault = f"It {self._file.described(reply)}" if "fault" in reply else ""
        except BotError as error:
            self.hangs, self.last_hang = self.hangs + 1, run
            return Reply("", fault=error.fault)
        self.uses_chance |= bool(reply.get("chance"))
        if reply.get("spent"):
            self._file.close()
        return Reply(printed, site, fault)
