"""Running a console program as far as some answers take it.

A request has a seed and all the answers from the start. The reply is what the program printed after
the last of them. To start afresh each time would repeat its first search for every game, so the
process forks at each question: the child types the answer, and the parent waits there, ready for
another. A request that does not follow on from a process's answers is handed up to its parent.
The request also says whether another answer will be tried, as a fork is most of the cost of a step.

Where there is no fork, the program is started afresh from inside the question that it is asking.
It is never interrupted, as a game loop may swallow any exception. `searches` keeps that quick.
"""

from __future__ import annotations

import ast
import json
import os
import random
import sys
from pathlib import Path
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from . import faults
from .chance import Chance
from .channel import Channel
from .keyboard import Keyboard, Screen, never_wait

if TYPE_CHECKING:
    from .searches import Searches

MOST_FORKS = 24  # one inside another; a sandbox allows a few more processes than this
MOST_STARTS = 50  # one inside another; the referee is then asked for a new process
FRAMES = 1_000  # Python's usual limit, which each start has to itself


class Console:
    """One program, and the answers that it has had so far."""

    def __init__(self, path: Path, channel: Channel, chance: Chance) -> None:
        self._path, self._channel, self._chance = path, channel, chance
        self._can_fork = channel.can_fork
        self._searches: Searches | None = None
        self._code: CodeType | None = None
        self._parent: int | None = None  # the pipe on which a request is handed up
        self._forks = self._starts = 0
        self._typed: list[Any] = []  # the seed, and then the answers
        self._wanted: list[Any] = []  # likewise
        self._comes_back = True  # to the question before the last answer that is wanted
        never_wait(path.read_text("utf-8", "replace"))
        if not self._can_fork:
            from . import searches

            self._searches = searches.Searches(
                lambda: (self._screen.shown(), chance.apart_from_random())
            )
        self._modules = set(sys.modules)

    def serve(self, comes_back: bool, wanted: list[Any]) -> NoReturn:
        """Answer this request, and all that come after it."""
        self._comes_back, self._wanted, self._starts = comes_back, wanted, 0
        while not self._branch():
            pass
        self._start()

    def _start(self) -> NoReturn:
        self._starts += 1
        sys.setrecursionlimit(FRAMES + len(faults.frames()))
        for name in set(sys.modules) - self._modules:
            if self._path.parent in Path(getattr(sys.modules[name], "__file__", "") or "").parents:
                del sys.modules[name]
        self._type(1)
        self._chance.fix(self._typed[0])
        self._screen, sys.stdin = Screen(), Keyboard(self._next_answer)
        ending: dict[str, Any] = {}
        try:
            self._run()
        except SystemExit:
            pass
        except BaseException as error:
            ending = faults.fault_of(error)
        self._reply(**ending)
        self._leave()

    def _run(self) -> None:
        """Run a script, or a notebook's cells. Before the first question, errors end only those."""
        module = sys.modules["__main__"] = ModuleType("__main__")

        watched = self._searches.watching(vars(module)) if self._searches else _unchanged
        if self._path.suffix.lower() != ".ipynb":
            module.__file__ = name = str(self._path)
            if self._code is None:
                tree = watched(ast.parse(self._path.read_bytes(), name))
                self._code = compile(tree, name, "exec", dont_inherit=True)
            exec(self._code, vars(module))
            return
        from .notebook import Notebook

        notebook = Notebook(self._path, module, watched)
        for cell, statements in enumerate(notebook.read()):
            for index in range(len(statements)):
                try:
                    notebook.run(cell, index)
                except Exception as error:
                    if len(self._typed) > 1:
                        raise
                    if not isinstance(error, ImportError):
                        break

    def _type(self, count: int) -> None:
        """Have had the seed and the answers that are wanted, up to a count of both."""
        self._typed = self._wanted[:count]
        if self._searches:
            self._searches.go_on_from(tuple(self._typed))

    def _next_answer(self) -> str:
        """Wait at a question. This returns only in the process that is to go on from it."""
        if self._wanted == self._typed:
            self._reply(asks=faults.call_site())
        while True:
            if self._wanted[:-1][: len(self._typed)] != self._typed:
                self._leave()
            is_the_last = len(self._wanted) == len(self._typed) + 1
            if (is_the_last and not self._comes_back) or self._branch():
                self._screen.wiped()
                self._type(len(self._typed) + 1)
                return str(self._typed[-1])

    def _reply(self, **fields: object) -> None:
        """Say how far the program has got, and take the next request."""
        printed, chance = self._screen.wiped(), self._chance.was_used()
        spent = self._starts >= MOST_STARTS
        self._channel.reply(answer={"printed": printed, "chance": chance, "spent": spent, **fields})
        _, self._comes_back, self._wanted = self._channel.request()

    def _leave(self) -> NoReturn:
        """Give up this run, as the request needs an earlier point of it, or another seed."""
        if self._parent is None:
            self._start()
        with os.fdopen(self._parent, "w") as pipe:
            pipe.write(json.dumps(["play", self._comes_back, self._wanted]))
        os._exit(0)

    def _branch(self) -> bool:
        """Fork, and tell whether this process is to go on. A parent first waits for a request."""
        if not self._can_fork or self._forks >= MOST_FORKS:
            return True
        luck, (from_child, to_parent) = random.getstate(), os.pipe()
        try:
            child = self._channel.fork()
        except OSError:
            self._can_fork, child = False, 0
            os.close(to_parent)
        if not child:
            os.close(from_child)
            if self._can_fork:
                self._parent, self._forks = to_parent, self._forks + 1
            random.setstate(luck)  # Python reseeds a child
            return True
        os.close(to_parent)
        with os.fdopen(from_child) as pipe:
            handed_up = pipe.read()
        _, status = os.waitpid(child, 0)
        if not handed_up:  # it has ended in a way that Python could not catch
            self._channel.reply(answer={"fault": "was killed, or exited at once"} if status else {})
        _, self._comes_back, self._wanted = self._channel.request(handed_up)
        return False


def _unchanged(tree: ast.Module) -> ast.Module:
    return tree
