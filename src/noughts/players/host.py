"""Runs in a bot's own process: loads a CS50-style file, and calls its functions on request.

It may be run by a student's own Python, 3.8 or later, so it imports nothing of Noughts and knows no
rule of the game. A request is a line of JSON, [method, arguments...], and so is each reply.
"""

from __future__ import annotations

import builtins
import importlib.util
import json
import linecache
import operator
import os
import random
import runpy
import sys
import threading
import time
import traceback
from collections.abc import Iterable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

COURSE = "initial_state player actions result winner terminal utility minimax"
WHEREABOUTS_SECONDS = 0.1
HERE = Path(__file__).absolute().parent


class CannotPlayError(Exception):
    """The file is not laid out as a bot. The message says how to mend it."""


class WrongParametersError(CannotPlayError):
    """Its `minimax` cannot be called with just a board."""


class Host:
    """One file. The requests are the public methods."""

    def __init__(self, path: Path, seed: int) -> None:
        """Keep the standard streams for the protocol: the bot reads nothing, and prints to 2."""
        self._path, self._seed = path, seed
        self._requests = os.fdopen(os.dup(0), encoding="utf-8")
        self._replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace", buffering=1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        builtins.input = self._refuse_input
        self._writing = threading.Lock()
        self._failures_seen: set[tuple[str, str, str]] = set()

    def serve(self) -> None:
        """Answer until the requests end."""
        threading.Thread(target=self._tell_whereabouts, daemon=True).start()
        for line in self._requests:
            method, *arguments = json.loads(line)
            try:
                self._write(json.dumps({"answer": getattr(self, method)(*arguments)}))
            except CannotPlayError as error:
                self._fault(str(error), wrong_parameters=isinstance(error, WrongParametersError))
            except BaseException as error:
                self._fault(f"It {self._explain(error)}.")

    def load(self) -> list[str]:
        """Import the file as if from its own folder, and list the course's functions in it."""
        os.chdir(self._path.parent)
        sys.path[:] = [str(self._path.parent), *(p for p in sys.path if p != str(HERE))]
        sys.argv = [str(self._path)]
        random.seed(self._seed)
        loader = SourceFileLoader(self._path.stem, str(self._path))
        spec = importlib.util.spec_from_file_location(loader.name, self._path, loader=loader)
        assert spec
        self._module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(spec.name, self._module)
        if self._path.suffix.lower() == ".ipynb":
            self._load_notebook()
        else:
            loader.exec_module(self._module)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(self._seed)
        return [name for name in COURSE.split() if hasattr(self._module, name)]

    def has_drawn_lots(self) -> bool:
        """Tell whether the bot has used `random` since it was seeded."""
        return random.getstate() != random.Random(self._seed).getstate()

    def move(self, board: list[list[Any]]) -> tuple[object, str, list[str]]:
        """Return the pair that `minimax` picks (or None), how it looked, and any bad habits."""
        if not hasattr(self._module, "minimax"):
            raise CannotPlayError(
                "It defines no minimax(board). To run it as a program, use run:COMMAND."
            )
        given = [row.copy() for row in board]
        try:
            move = self._module.minimax(given)
        except TypeError as error:
            if len(traceback.extract_tb(error.__traceback__)) > 1:  # from inside, not from the call
                raise
            raise WrongParametersError(
                f"{error}. It is called as minimax(board): rename yours to search, and add"
                " 'def minimax(board):', which calls search and returns (row, column)."
            ) from None
        habits = {"not a tuple": not isinstance(move, tuple), "changes": given != board}
        pair = _pair(move)
        return pair, _shown(move), [habit for habit in habits if pair and habits[habit]]

    def choose(self, board: Any, moves: list[Any], line: str) -> tuple[object, str, list[str]]:
        """Do the same in a variant. A `choose` that takes a third argument is given the line."""
        if not hasattr(self._module, "choose"):
            raise CannotPlayError("It defines no choose(board, moves), which a variant calls.")
        import inspect  # here, as it would be a quarter of the start of every bot

        arguments = [board, [tuple(move) for move in moves], line]
        try:
            inspect.signature(self._module.choose).bind(*arguments)
        except TypeError:
            arguments.pop()
        move = self._module.choose(*arguments)
        return _pair(move), _shown(move), []

    def try_cases(self, name: str, cases: list[list[Any]]) -> list[tuple[int, str, str]]:
        """Return each new kind of failure, as the case's index, the kind, and what was seen.

        A case is a board or None, a move or None, what is expected, and why, if it must raise.
        """
        failures = []
        for index, (board, move, expected, illegal) in enumerate(cases):
            for kind, seen in self._try(name, board, move, expected, illegal):
                if (name, kind, illegal) not in self._failures_seen:
                    self._failures_seen.add((name, kind, illegal))
                    failures.append((index, kind, seen))
        return failures

    def _load_notebook(self) -> None:
        """Run the definitions in a notebook."""
        try:
            json.loads(self._path.read_bytes())["cells"]
        except (ValueError, KeyError, TypeError):
            raise CannotPlayError("It is not a Jupyter notebook: its JSON has no cells.") from None
        load = runpy.run_path(str(HERE / "notebook.py"))["load"]
        load(self._path, vars(self._module), [*COURSE.split(), "choose"])

    def _try(self, name: str, board: Any, move: Any, expected: Any, illegal: str) -> Iterable[Any]:
        """Call a function once, and yield what is wrong."""
        given = board and [row.copy() for row in board]
        arguments = [argument for argument in (given, move and tuple(move)) if argument]
        try:
            answer = getattr(self._module, name)(*arguments)
        except BaseException as error:
            if not (illegal and isinstance(error, Exception)):
                yield "exits" if illegal else "raises", self._explain(error)
            return
        if illegal:
            yield "accepts", ""
            return
        if given != board:
            yield "changes", ""
        if name == "actions":
            expected = set(map(tuple, expected))
        if answer != expected:
            yield (
                "not a set" if name == "actions" and not isinstance(answer, set) else "wrong",
                _shown(answer),
            )
        elif name == "initial_state" and len(set(map(id, answer))) < len(answer):
            yield "shares", ""

    def _explain(self, error: BaseException) -> str:
        """Say what went wrong and where, as in 'raised KeyError: 3 at bot.py line 7 (...)'."""
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            return f"has a syntax error, {error.msg}, at {_line(error.filename, error.lineno)}"
        place = self._place(reversed(list(traceback.walk_tb(error.__traceback__))))
        where = f" at {place}" if place else ""
        if isinstance(error, NotImplementedError):
            return f"reached code that is not written yet{where}"
        if isinstance(error, SystemExit):
            return f"called sys.exit{where}"
        message = f": {str(error)[:150]}" if str(error) else ""
        if isinstance(error, ModuleNotFoundError):
            where += ". If that is installed elsewhere, --python PATH runs the bot with that Python"
        return f"raised {type(error).__name__}{message}{where}"

    def _place(self, innermost_first: Iterable[tuple[FrameType, int]]) -> str:
        """Point to the innermost frame in the bot's file or in one beside it."""
        for frame, number in innermost_first:
            if number and Path(frame.f_code.co_filename).parent == self._path.parent:
                return _line(frame.f_code.co_filename, number)
        return ""

    def _tell_whereabouts(self) -> None:
        """Keep saying where the bot is, so that a missed deadline can be explained."""
        while True:
            time.sleep(WHEREABOUTS_SECONDS)
            frame = sys._current_frames().get(threading.main_thread().ident or 0)
            if frame and (place := self._place(traceback.walk_stack(frame))):
                self._write(f"AT {place}")

    def _refuse_input(self, _prompt: object = "") -> NoReturn:
        """Report a call of `input`, and exit: a game loop might swallow an exception."""
        place = self._place(traceback.walk_stack(sys._getframe()))
        self._fault(
            f'It called input() at {place}. Put any game loop under: if __name__ == "__main__".'
        )
        os._exit(1)

    def _fault(self, sentence: str, **facts: bool) -> None:
        """Reply that the request failed."""
        self._write(json.dumps({"fault": sentence, **facts}, ensure_ascii=False))

    def _write(self, line: str) -> None:
        """Write one whole line."""
        with self._writing:
            self._replies.write(f"{line}\n")


def _pair(move: Any) -> tuple[int, int] | None:
    """Return a move as two whole numbers, if it is that."""
    try:
        row, column = map(operator.index, move)
    except (TypeError, ValueError):
        return None
    return row, column


def _shown(value: object) -> str:
    """Show a value that the bot returned."""
    text = repr(value)
    return text if len(text) <= 90 else f"{text[:90]}..."


def _line(filename: str, number: int) -> str:
    """Name a line of source, and quote it."""
    source = linecache.getline(filename, number).strip()[:80]
    return f"{Path(filename).name} line {number}" + (f" ({source})" if source else "")


if __name__ == "__main__":
    Host(Path(sys.argv[1]), int(sys.argv[2])).serve()
