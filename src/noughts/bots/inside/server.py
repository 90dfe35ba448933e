"""Answering the referee's requests about one program."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from . import faults
from .channel import Channel
from .draws import Draws
from .functions import Functions
from .stage import Stage


def serve(settings: dict[str, Any]) -> None:
    """Answer requests, for as long as they come."""
    host = Host(settings, channel := Channel())
    while request := channel.request():
        host.answer(request)


class Host:
    """A program, as if it had been run from its own folder. Nothing of it is run unasked."""

    def __init__(self, settings: dict[str, Any], channel: Channel) -> None:
        self.stage, self._channel = Stage(settings), channel
        self._functions = functions = Functions(self.stage)
        self._requests: dict[str, Callable[..., Any]] = {
            "ready": lambda: True,
            "load": functions.load,
            "ask": functions.ask,
            "move": functions.move,
            "call_each": partial(self._on_cases, "call_each"),
            "error_of": partial(self._on_cases, "error_of"),
        }
        channel.keep_looking(self.stage.look)

    def answer(self, request: list[Any]) -> None:
        name, *arguments = request
        try:
            if name in self._requests:
                self._channel.reply(answer=self._requests[name](*arguments))
            else:
                from .console import Console

                Console(self.stage, self._channel).serve(request)
        except BaseException as error:
            self._channel.reply(**faults.fault_of(error))

    def _on_cases(self, task: str, name: str, *arguments: Any) -> Any:
        from . import cases

        run = partial(getattr(cases, task), self._functions.function(name), *arguments)
        return self._functions.step(lambda: {"found": run()}, Draws([], 0), 0)
