"""Running a console program along a *path*: its start, and then each answer, with their luck.

The program waits at its question, and goes on if the next path leads on from there. Otherwise it is
unwound and run again from its first line, which is quicker than a fork, and `Searches` keeps that
quick. If a step is still slow when it comes again, and a fork is possible, the process stays just
after that step, and each path from there is run in a child.
"""

from __future__ import annotations

import json
import os
import random
import re
from collections.abc import Generator
from typing import Any

from . import faults
from .channel import Channel
from .draws import Draws, each_way
from .faults import Stop
from .keyboard import Keyboard
from .seeds import likely_seeds
from .snapshots import Snapshot
from .stage import Stage

WORD = re.compile(r"(?!None|[XOxo]{3})[^\W\d_]{3}(?<!one)")
SLOW_SECONDS = 0.01
MOST_SEEDS_TRIED = 5_000


class Console:
    """A step of a path is [answer, picks, seed]. In the first, no picks mean the real `random`."""

    def __init__(self, stage: Stage, channel: Channel) -> None:
        self._stage, self._channel, self._can_fork = stage, channel, channel.can_fork
        self._wanted: list[Any] | None = None  # the path to run, until there are no more
        self._last: Draws | None = None  # for its last step, if that is being tried in each way
        self._to_parent: int | None = None

    def serve(self, request: list[Any]) -> None:
        """Answer this request, and all that come after it."""
        self._work = self._serving(request)
        self._wanted = next(self._work)
        while self._wanted:
            self._run_from_the_start()

    def _serving(self, request: list[Any] | None) -> Generator[list[Any], Any, None]:
        """Yield each path that the requests need, and be sent what came of it."""
        while request:
            name, *arguments = request
            task = self._each_outcome if name == "play" else self._seed_that_repeats
            self._channel.reply(answer=(yield from task(*arguments)))
            request = self._channel.request()

    def _each_outcome(self, path: Any, widest: int, samples: int) -> Generator[Any, Any, Any]:
        """Run a path's last step: as it is given or, with a `widest` draw, in each way."""
        *before, (answer, _, seed) = path
        if not widest:
            return [{**(yield path), "share": 1}]
        outcomes: dict[str, Any] = {}
        for self._last in each_way(seed, widest, samples):
            outcome = yield [*before, [answer, "each way", self._last.seed]]
            vars(self._last).update(outcome.pop("draws", {}))
            state = outcome.get("state") or ("asks" in outcome and self._last.seed)
            key = repr([state, *(outcome.get(name) for name in ("printed", "asks", "fault"))])
            merged = outcomes.setdefault(key, {**outcome, "share": 0})
            merged["share"] += self._last.share
            merged["sampled"] = merged.get("sampled") or outcome.get("sampled")
            if "late" in outcome:
                break
        self._last = None
        return list(outcomes.values())

    def _seed_that_repeats(self, path: Any, rare: list[bool]) -> Generator[Any, Any, Any]:
        """Find a number for `random.seed` that gives the same run. Some steps' luck was `rare`."""
        logs, printed = [], []
        for count in range(1, len(path) + 1):
            outcome = yield path[:count]
            logs.append(outcome.get("log", []))
            printed.append(_gist(outcome))
        for _, seed in zip(range(MOST_SEEDS_TRIED), likely_seeds(logs, rare)):  # noqa: B905
            real = [[None, None, seed], *([answer, [], 0] for answer, *_ in path[1:])]
            for count, expected in enumerate(printed, start=1):
                outcome = yield real[:count]
                if "late" in outcome:
                    return None
                if _gist(outcome) != expected:
                    break
            else:
                return seed
        return None

    def _run_from_the_start(self) -> None:
        assert self._wanted
        namespace = self._stage.new_run(as_a_script=True)
        Keyboard(self._next_answer).connect()
        self._done: list[Any] = []
        self._seconds, self._is_leaving = 0.0, False
        if self._wanted[0][1] is None:
            random.seed(self._wanted[0][2])
        ending: dict[str, Any] = {}
        try:
            self._begin_a_step()
            self._run(namespace)
        except (Stop, SystemExit):
            ending = self._stage.watch.lateness or {}
        except BaseException as error:
            ending = faults.fault_of(error)
        printed = self._stage.end()[1]
        if not self._is_leaving:
            self._deliver({"printed": printed, **ending})

    def _run(self, namespace: dict[str, Any]) -> None:
        """Run a script, or a notebook's cells. Before the first question, errors end only those."""
        program = self._stage.program
        if not program.notebook:
            exec(program.code_of(str(program.path)), namespace)
            return
        for cell in program.notebook.cells(namespace):
            for statement in cell:
                try:
                    statement.run()
                except Exception as error:
                    if len(self._done) > 1:
                        raise
                    if not isinstance(error, ImportError):
                        break

    def _begin_a_step(self) -> str:
        assert self._wanted
        answer, picks, seed = step = self._wanted[len(self._done)]
        self._done.append(step)
        is_new = self._last is not None and self._done == self._wanted
        self._draws = self._last if self._last and is_new else Draws(picks or [], seed)
        self._stage.begin(self._draws, len(self._done), None if is_new else repr(self._done))
        return str(answer)

    def _next_answer(self) -> str:
        if self._is_leaving:
            raise Stop
        took, printed = self._stage.end()
        self._seconds += took
        if self._wanted == self._done:
            self._deliver({"printed": printed, "asks": faults.call_site()})
        elif took > SLOW_SECONDS and self._to_parent is None:
            self._stay()
        if not self._leads_on():
            self._is_leaving = True
            raise Stop
        return self._begin_a_step()

    def _leads_on(self) -> bool:
        return self._wanted is not None and self._wanted[:-1][: len(self._done)] == self._done

    def _deliver(self, outcome: dict[str, Any]) -> None:
        """Finish the account of a run, and learn which is wanted next."""
        draws, luck = self._draws, self._stage.luck
        assert luck
        if draws.count or draws.is_sampled:
            outcome.update(sampled=draws.is_sampled, log=draws.log, unseedable=luck.unseedable)
        if draws is self._last:
            outcome["luck"] = draws.picks, draws.seed
            self._done[-1] = [self._done[-1][0], *outcome["luck"]]
            if "asks" in outcome:  # what it has drawn may not be on its screen
                calls = [frame for frame, _ in faults.frames() if faults.is_own(frame)]
                local = [(call.f_lasti, _locals_of(call)) for call in calls]
                outcome["state"] = Snapshot(self._stage.program.modules, local).name
        if self._to_parent is not None:
            outcome.update(draws=draws.so_far(), seconds=self._seconds)
            with os.fdopen(self._to_parent, "w") as pipe:
                json.dump(outcome, pipe)
            os._exit(0)
        self._send(outcome)

    def _send(self, outcome: dict[str, Any]) -> None:
        try:
            self._wanted = self._work.send(outcome)
        except StopIteration:
            self._wanted = None

    def _stay(self) -> None:
        """Have children run the paths from here, unless a later step proves slower still."""
        while self._can_fork and self._leads_on():
            luck, (from_child, to_parent) = random.getstate(), os.pipe()
            try:
                child = self._channel.fork()
            except OSError:
                self._can_fork, child = False, -1
            if not child:
                self._to_parent = to_parent
                random.setstate(luck)  # Python reseeds a child
                return
            os.close(to_parent)
            with os.fdopen(from_child) as pipe:
                text = pipe.read()
            if child > 0:
                status = os.waitpid(child, 0)[1]
                self._channel.resume()
                killed = {"fault": "was killed, or exited at once"} if status else {}
                outcome: Any = json.loads(text) if text else killed
                is_slower = outcome.pop("seconds", 0) > 2 * self._seconds
                self._send(outcome)
                if is_slower:
                    return


def _gist(outcome: dict[str, Any]) -> object:
    """Return what must be the same in two runs of a step: its boards, but not its chatter."""
    lines = outcome.get("printed", "").splitlines()
    drawn = [line for line in lines if not WORD.search(line) and line.strip()]
    return drawn[-12:] or lines, outcome.get("asks"), outcome.get("fault")


def _locals_of(frame: Any) -> object:
    return None if frame.f_locals is frame.f_globals else dict(frame.f_locals)
