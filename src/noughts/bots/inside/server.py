"""Loading a bot's file, and answering the referee's requests about it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from . import faults
from .chance import Chance
from .channel import Channel
from .functions import Functions
from .keyboard import Keyboard, never_wait

if TYPE_CHECKING:
    from .console import Console


def serve(file: str, seed: int) -> NoReturn:
    host = Host(Path(file), seed, channel := Channel())
    while True:
        host.answer(channel.request())


class Host:
    """A bot's file, as if it had been run from its own folder."""

    def __init__(self, path: Path, seed: int, channel: Channel) -> None:
        os.chdir(path.parent)
        sys.path.insert(0, str(path.parent))
        sys.argv = [str(path)]
        faults.own_folders.append(path.parent)
        self._path, self._seed, self._channel = path, seed, channel
        self._chance = Chance(path.read_text("utf-8", "replace"))
        self._console: Console | None = None
        self.start_afresh()

    def start_afresh(self) -> None:
        self._chance.fix(self._seed)
        self._requests = _requests(self._path, self._channel)
        self._requests.update({"used chance": self._chance.was_used, "play": self._play})

    def answer(self, request: list[Any]) -> None:
        name, *arguments = request
        try:
            self._channel.reply(answer=self._requests[name](*arguments))
        except faults.CannotPlayError as error:
            self._channel.reply(unfit=str(error))
        except BaseException as error:
            self._channel.reply(**faults.fault_of(error))

    def _play(self, *request: Any) -> NoReturn:
        from .console import Console

        self._console = self._console or Console(self._path, self._channel, self._chance)
        self._console.serve(*request)


def _requests(path: Path, channel: Channel) -> dict[str, Callable[..., Any]]:
    """Name what can be asked of a file's functions."""

    def refuse_input() -> NoReturn:
        """Report a call of `input`, and exit: a game loop might swallow an exception."""
        channel.reply(asks=faults.place_in(faults.frames()))
        channel.end()

    sys.stdin = Keyboard(refuse_input)
    is_a_notebook = path.suffix.lower() == ".ipynb"
    module = ModuleType("__main__" if is_a_notebook else path.stem)
    functions = Functions(module)
    requests: dict[str, Callable[..., Any]] = {
        "defined": functions.defined,
        "move": functions.move,
        "call each": functions.call_each,
        "error of": functions.error_of,
        "never wait": lambda: never_wait(path.read_text("utf-8", "replace")),
    }
    if not is_a_notebook:
        return {**requests, "load": lambda: _import(path, module)}
    from .notebook import Notebook

    notebook = Notebook(path, module)
    return {**requests, "cells": notebook.read, "run": notebook.try_statement}


def _import(path: Path, module: ModuleType) -> None:
    module.__file__ = str(path)
    if getattr(sys.modules.get(module.__name__, module), "__file__", "") == str(path):
        sys.modules[module.__name__] = module  # unless it has the name of one that is in use
    exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
