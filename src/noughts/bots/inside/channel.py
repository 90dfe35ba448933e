"""The line to the referee. A request is a line of JSON, [name, arguments...], as is each reply."""

from __future__ import annotations

import _thread
import json
import os
import sys
from collections.abc import Callable
from time import sleep
from types import FrameType
from typing import Any

from .faults import Stop

LOOK_SECONDS = 0.1


class Channel:
    """The standard streams, taken over, so that nothing the bot prints is taken for a reply."""

    can_fork = hasattr(os, "fork")

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), encoding="utf-8")
        self._replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace", buffering=1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._writing = _thread.allocate_lock()
        self._is_working = False

    def keep_looking(self, look: Callable[[FrameType | None], tuple[bool, int, str]]) -> None:
        """Call `look` regularly. It tells if the bot is late, its count of steps, and its place."""
        self._look = look
        _thread.start_new_thread(self._tell_whereabouts, (_thread.get_ident(),))

    def fork(self) -> int:
        """Fork the process. Until the parent's `resume`, it is the child that is at work."""
        with self._writing:
            child = os.fork()
            self._is_working = not child
        if not child:
            self.keep_looking(self._look)
        return child

    def resume(self) -> None:
        self._is_working = True
        self._write("ON ")

    def request(self) -> list[Any] | None:
        """Wait for a request. When there are no more, the process ends."""
        if not (line := self._requests.readline()):
            os._exit(0)
        self._is_working = True
        return list(json.loads(line))

    def reply(self, **fields: object) -> None:
        self._is_working = False
        self._write(json.dumps(fields))

    def _write(self, line: str) -> None:
        with self._writing:
            try:
                self._replies.write(f"{line}\n")
            except OSError:  # Noughts has been killed
                os._exit(1)

    def _tell_whereabouts(self, worker: int) -> None:
        """Say that the bot has got ON to another step, or where it is still AT."""
        last_steps = -1
        while True:
            sleep(LOOK_SECONDS)
            if self._is_working:
                is_late, steps, place = self._look(sys._current_frames().get(worker))
                self._write(f"{'AT' if steps == last_steps else 'ON'} {place}")
                last_steps = steps
                if is_late:
                    _raise_in(worker)


def _raise_in(thread: int) -> None:
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Stop))
