"""The line to the referee. A request is a line of JSON, [name, arguments...], as is each reply."""

from __future__ import annotations

import _thread
import json
import os
import sys
import traceback
from time import sleep
from typing import Any, NoReturn

from .faults import place_in

WHEREABOUTS_SECONDS = 0.1


class Channel:
    """The standard streams, taken over: the bot reads nothing, and prints to standard error."""

    can_fork = hasattr(os, "fork")

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), encoding="utf-8")
        self._replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace", buffering=1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._writing = _thread.allocate_lock()
        self._is_working = False
        _thread.start_new_thread(self._tell_whereabouts, (_thread.get_ident(),))

    def fork(self) -> int:
        """Fork the process. From then on it is the child that is at work."""
        with self._writing:
            child = os.fork()
            self._is_working = not child
        if not child:
            _thread.start_new_thread(self._tell_whereabouts, (_thread.get_ident(),))
        return child

    def request(self, handed_up: str = "") -> list[Any]:
        """Take up a child's request, or wait for one. When there are no more, the process ends."""
        line = handed_up or self._requests.readline()
        if not line:
            os._exit(0)
        self._is_working = True
        return list(json.loads(line))

    def reply(self, **fields: object) -> None:
        """Send an `answer`, or a `fault`."""
        line = json.dumps(fields)
        with self._writing:
            self._is_working = False
            self._replies.write(f"{line}\n")

    def end(self) -> NoReturn:
        """Stop the bot, in a way that it cannot catch."""
        os._exit(1)

    def _tell_whereabouts(self, worker: int) -> None:
        """Keep saying where the bot is, so that a missed deadline can be explained."""
        while True:
            sleep(WHEREABOUTS_SECONDS)
            with self._writing:
                frame = sys._current_frames().get(worker) if self._is_working else None
                if frame and (place := place_in(traceback.walk_stack(frame))):
                    try:
                        self._replies.write(f"AT {place}\n")
                    except OSError:  # Noughts has been killed
                        os._exit(1)
