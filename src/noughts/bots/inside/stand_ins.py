"""What a program expects of a terminal or a notebook, where there is neither."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

ONLY_FOR_SHOW = "cls", "clear", "pause", "color", "title", "mode", "chcp", "tput"
NOTEBOOKS_MODULES = "IPython IPython.display IPython.core IPython.core.display google.colab"


class _Nothing(ModuleType):
    """A module, or anything in one, that can be called and does nothing."""

    __path__ = ()  # type: ignore[assignment]
    __all__ = "display", "clear_output", "HTML", "Markdown"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return {"display": print, "get_ipython": lambda: None}.get(name, self)

    def __call__(self, *shown: object, **_options: object) -> object:
        return shown[0] if shown and isinstance(shown[0], str) else None


def stand_in(imports: Iterable[str]) -> None:
    """Make clearing the screen instant, and give answers about the terminal and the user."""
    os.system = _unless_for_show(os.system, lambda _: 0)
    os.get_terminal_size = lambda *_: os.terminal_size((80, 24))
    os.getlogin = lambda: "pupil"
    os.environ.setdefault("USER", "pupil")
    if "subprocess" in imports:  # to import it would be a tenth of every start
        import subprocess

        done = subprocess.CompletedProcess
        subprocess.call = _unless_for_show(subprocess.call, lambda _: 0)
        subprocess.run = _unless_for_show(subprocess.run, lambda command: done(command, 0))
    if "getpass" in imports:
        import getpass

        getpass.getpass = lambda prompt="", stream=None: input(prompt)
    modules: dict[str, Any] = {name: _Nothing(name) for name in NOTEBOOKS_MODULES.split()}
    for name, module in modules.items():
        package, _, last = name.rpartition(".")
        if package in modules:
            setattr(modules[package], last, module)
    if "google" in imports:
        modules["google"] = _Nothing("google")
    sys.modules.update(modules)


def _unless_for_show(run: Callable[..., Any], instead: Callable[[Any], Any]) -> Callable[..., Any]:
    def wrapped(command: Any, *arguments: object, **options: object) -> Any:
        words = re.findall(r"\w+", command) if isinstance(command, str) else command
        is_for_show = not words or str(words[0]).lower() in ONLY_FOR_SHOW
        return instead(command) if is_for_show else run(command, *arguments, **options)

    return wrapped
