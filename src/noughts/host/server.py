"""Loading a bot's file, and answering the referee's requests about it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from . import faults
from .chance import Chance
from .channel import Channel
from .functions import Functions
from .keyboard import Keyboard


def serve(file: str, seed: int) -> NoReturn:
    """Answer requests about a file, as if it had been run from its own folder."""
    path, channel = Path(file), Channel()
    os.chdir(path.parent)
    sys.path.insert(0, str(path.parent))
    sys.argv = [file]
    faults.own_folders.append(path.parent)
    chance = Chance(path.read_text("utf-8", "replace"))
    chance.fix(seed)

    def play(*request: Any) -> NoReturn:
        from .console import Console

        Console(path, channel, chance).serve(*request)

    requests = {**_requests(path, channel), "used chance": chance.was_used, "play": play}
    while True:
        name, *arguments = channel.request()
        try:
            channel.reply(answer=requests[name](*arguments))
        except faults.CannotPlayError as error:
            channel.reply(unfit=str(error))
        except BaseException as error:
            channel.reply(**faults.fault_of(error))


def _requests(path: Path, channel: Channel) -> dict[str, Callable[..., Any]]:
    """Name what can be asked of a file's functions."""

    def refuse_input() -> NoReturn:
        """Report a call of `input`, and exit: a game loop might swallow an exception."""
        channel.reply(asks=faults.place_in(faults.frames()))
        os._exit(1)

    sys.stdin = Keyboard(refuse_input)
    is_a_notebook = path.suffix.lower() == ".ipynb"
    module = ModuleType("__main__" if is_a_notebook else path.stem)
    functions = Functions(module)
    requests: dict[str, Callable[..., Any]] = {
        "defined": functions.defined,
        "move": functions.move,
        "call each": functions.call_each,
        "error of": functions.error_of,
    }
    if not is_a_notebook:
        return {**requests, "load": lambda: _import(path, module)}
    from .notebook import Notebook

    notebook = Notebook(path, module)
    return {**requests, "cells": notebook.read, "run": notebook.try_statement}


def _import(path: Path, module: ModuleType) -> None:
    """Run a file as a module."""
    module.__file__ = str(path)
    sys.modules.setdefault(module.__name__, module)
    exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
