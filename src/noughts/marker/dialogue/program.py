"""A console program, as a function from a run to what it prints next."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from noughts.bots.hosted import Effort, HostedFile
from noughts.common.errors import BotError
from noughts.marker.evidence import Run, Typed

REMEMBERED = 2_000  # steps
RARE = 1 / 20
# Colours, movements of the cursor, and the sign that makes a character an emoji.
INVISIBLE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|c)|\ufe0f")
# No answer, however wrong, is to blame for the first. One that was offered is not for the second.
ALWAYS_BUGS = {"NameError", "AttributeError"}
MOSTLY_BUGS = {"TypeError", "UnboundLocalError", "RecursionError", "ZeroDivisionError"}


class Reply(NamedTuple):
    """What a program printed after an answer, and how it stopped.

    `site` is where in its code it then asks, which tells one question from another in any language.
    A program that has ended has none, and may have a `fault`, which Python calls `raised`.
    """

    printed: str
    site: tuple[str, ...] | None = None
    fault: BotError | None = None
    raised: str = ""
    drew: bool = False
    is_sampled: bool = False
    unseedable: str = ""
    state: str = ""  # a name for all that it remembers, if that was asked for

    @property
    def asks(self) -> bool:
        return self.site is not None

    @property
    def question(self) -> object:
        """What it asks: the site, and the prompt, as one line of code may ask several things."""
        return self.site, self.printed.rpartition("\n")[2]


class Program:
    """`uses_chance` is set once it has drawn. `hangs` counts missed deadlines and deaths."""

    def __init__(self, file: HostedFile, on_step: Callable[[], None]) -> None:
        self._file, self._on_step = file, on_step
        self.uses_chance, self.hangs = False, 0
        self.last_hang: Run | None = None
        self._hung: dict[Run, Reply] = {}  # which are never run again
        self._steps: dict[Run, Reply] = {}  # those most lately used come last

    async def printed(self, run: Run) -> str:
        """Return all that it has printed since its start."""
        return "\n".join([(await self.step(earlier)).printed for earlier in run.steps])

    async def step(self, run: Run) -> Reply:
        """Run it up to the question that follows some answers."""
        if reply := self._hung.get(run) or self._steps.pop(run, None):
            self._steps[run] = reply
            return reply
        return (await self._asked(run, Effort()))[0][2]

    async def each_way(self, run: Run, effort: Effort) -> list[tuple[Run, float, Reply]]:
        """Return each way in which a run's last step can go, with its share."""
        if not effort.widest or (run in self._steps and not self._steps[run].drew):
            return [(run, 1, await self.step(run))]
        return await self._asked(run, effort)

    def expect(self, runs: Iterable[Run]) -> None:
        """Say which runs are likely to be wanted, in order. They may then be run early."""
        self._file.expect(_request_for(run, Effort()) for run in runs)

    async def seed_for(self, run: Run) -> int | None:
        """Look for a number with which `random.seed` repeats a run."""
        with suppress(BotError), self._file.conversation(str):
            rare = [step.is_rare for step in run.typed]
            seed = await self._file.request("seed", [step[:3] for step in run.typed], rare)
            return int(seed) if seed else None
        return None

    async def _asked(self, run: Run, effort: Effort) -> list[tuple[Run, float, Reply]]:
        self._on_step()
        try:
            with self._file.conversation(str):
                outcomes = await self._file.request(*_request_for(run, effort))
                total = sum(outcome["share"] for outcome in outcomes) or 1
                ways = [self._way(run, outcome, outcome["share"] / total) for outcome in outcomes]
                is_late = "late" in outcomes[-1]
        except BotError as error:
            ways, is_late = [(run, 1, Reply("", fault=error))], True
        if is_late:
            self.hangs, self.last_hang = self.hangs + 1, ways[-1][0]
            self._hung[ways[-1][0]] = ways[-1][2]
        for way, _, reply in ways:
            self._steps[way] = reply
            self.uses_chance |= reply.drew
        while len(self._steps) > REMEMBERED:
            del self._steps[next(iter(self._steps))]
        return ways

    def _way(self, run: Run, outcome: Any, share: float) -> tuple[Run, float, Reply]:
        if "luck" in outcome and "log" in outcome:
            picks, seed = outcome["luck"]
            last = Typed(run.typed[-1].answer, tuple(picks), int(seed), is_rare=share < RARE)
            run = Run((*run.typed[:-1], last))
        reply = Reply(
            printed=INVISIBLE.sub("", outcome.get("printed", "")),
            site=tuple(map(str, outcome["asks"])) if "asks" in outcome else None,
            fault=self._file.error_in(outcome),
            raised="" if outcome.get("evaluated") else str(outcome.get("error", "")),
            drew="log" in outcome,
            is_sampled=bool(outcome.get("sampled")),
            state=str(outcome.get("state") or ""),
            unseedable=str(outcome.get("unseedable", "")),
        )
        return run, share, reply


def _request_for(run: Run, effort: Effort) -> tuple[object, ...]:
    return "play", [step[:3] for step in run.typed], *effort
