"""Runs in a bot's own process: loads a CS50-style file, and answers requests about it as JSON."""

import builtins
import importlib.util
import inspect
import json
import operator
import os
import sys
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import NoReturn

from noughts.errors import BotError, BotMoveError
from noughts.grid import grid_of
from noughts.position import Position
from noughts.referee import course
from noughts.referee.check import every_position


class Host:
    """One file. The requests are the public methods."""

    def __init__(self, path: Path) -> None:
        """Keep the standard streams for the protocol: the bot reads nothing, and prints to 2."""
        self._path = path
        self._requests = os.fdopen(os.dup(0), encoding="utf-8")
        self._replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace", buffering=1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        builtins.input = self._refuse_input
        self._faults_seen: set[tuple[str, str]] = set()

    def serve(self) -> None:
        """Answer until the requests end."""
        for line in self._requests:
            method, *arguments = json.loads(line)
            try:
                self._reply(answer=getattr(self, method)(*arguments))
            except BotError as error:
                self._reply(fault=str(error), bad_move=isinstance(error, BotMoveError))
            except BaseException as error:
                self._reply(fault=f"It {course.mishap(error, self._path)}.")

    def load(self) -> list[str]:
        """Import the file as if from its own folder, and list the course's functions in it."""
        os.chdir(self._path.parent)
        sys.path.insert(0, str(self._path.parent))
        sys.argv = [str(self._path)]
        loader = SourceFileLoader(self._path.stem, str(self._path))
        spec = importlib.util.spec_from_file_location(loader.name, self._path, loader=loader)
        assert spec
        self._module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(spec.name, self._module)
        loader.exec_module(self._module)
        return [name for name in course.FUNCTIONS if hasattr(self._module, name)]

    def move(self, text: str) -> str:
        """Return the cell that `minimax` picks."""
        if not hasattr(self._module, "minimax"):
            raise BotError("It defines no minimax(board). To run it as a program, use run:COMMAND.")
        position = Position.parse(text)
        move = self._module.minimax(course.as_lists(position))
        answer = f"minimax returned {course.shown(move)}"
        try:
            row, column = map(operator.index, move)
        except (TypeError, ValueError):
            raise BotMoveError(f"{answer}, which is not a (row, column) pair.") from None
        grid = grid_of(position.rules)
        if (row, column) not in grid.places:
            raise BotMoveError(f"{answer}, which is off the board: rows and columns count from 0.")
        cell = grid.names[grid.places.index((row, column))]
        if position[cell]:
            raise BotMoveError(f"{answer}, which is taken.")
        return cell

    def audit(self, name: str, start: int) -> list[str]:
        """Try a function on one batch of positions, and describe each new kind of fault."""
        function, found = getattr(self._module, name), []
        for position in every_position()[start : start + course.BATCH]:
            for kind, sentence in course.faults(name, function, position, self._path):
                if (name, kind) not in self._faults_seen:
                    self._faults_seen.add((name, kind))
                    found.append(sentence)
        return found

    def _reply(self, **reply: object) -> None:
        """Write one line."""
        print(json.dumps(reply, ensure_ascii=False), file=self._replies)

    def _refuse_input(self, _prompt: object = "") -> NoReturn:
        """Report a call of `input`, and exit: a game loop might swallow an exception."""
        place = course.place(traceback.walk_stack(inspect.currentframe()), self._path)
        cure = 'Put any game loop under: if __name__ == "__main__"'
        self._reply(fault=f"It called input(){place}. {cure}.")
        os._exit(1)


if __name__ == "__main__":
    Host(Path(sys.argv[1])).serve()
