"""The host's way in when it runs in a browser's frame, which has no threads and no streams.

It imports early what the host would import late, so that the frames' snapshot holds it.
"""

from __future__ import annotations

import hashlib  # noqa: F401
import inspect  # noqa: F401
import json
import signal
import sys
from base64 import b64decode
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from . import console, faults  # noqa: F401
from .channel import Channel
from .server import Host
from .watch import seconds_worked

SLOW_SECONDS = 1
monitoring: Any = getattr(sys, "monitoring", None)  # of Python 3.12, and so of Pyodide


class CallChannel(Channel):
    """The line to the referee, as a call. SIGINT comes a few times a second, for a look."""

    can_fork = False

    def __init__(self, on_look: Callable[[str], None]) -> None:
        self._on_look, self.last_reply = on_look, ""

    def keep_looking(self, look: Callable[[FrameType | None], tuple[bool, int, str]]) -> None:
        def on_signal(_signal: int, frame: FrameType | None) -> None:
            is_late, _, place = look(frame)
            self._on_look(place)
            if is_late:
                raise faults.Stop

        signal.signal(signal.SIGINT, on_signal)

    def reply(self, **fields: object) -> None:
        self.last_reply = json.dumps(fields)

    def request(self) -> None:
        """Give no more, as a console program cannot wait for one. It will be run afresh."""


class FramedHost:
    """This interpreter's one program. `tell` is given its place, and what is new on its screen."""

    def __init__(self, settings_json: str, tell: Callable[[str, str], None]) -> None:
        """If it `is_watched`, its newest step is shown as it goes, and really sleeps."""
        settings, self._tell = json.loads(settings_json), tell
        for name, content in settings["files"].items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(b64decode(content))
        self._channel = CallChannel(self._look)
        self._host = Host(settings, self._channel)
        self._stage, self._is_watched, self._newest = self._host.stage, settings["is_watched"], 0
        if self._stage.luck:
            self._stage.luck.on_sleep = self._sleep
        self._lines_seen: set[tuple[str, int]] = set()
        tool, events = monitoring.COVERAGE_ID, monitoring.events
        monitoring.use_tool_id(tool, "noughts")
        monitoring.register_callback(tool, events.PY_START, _watch_its_lines)
        monitoring.register_callback(tool, events.LINE, self._note_line)
        monitoring.set_events(tool, events.PY_START)

    def answer(self, lines: str) -> str:
        """Answer each request on a line of its own. If one is slow, the rest are left."""
        replies = []
        for line in lines.split("\n"):
            began = seconds_worked()
            replies.append(self._reply_to(line))
            if seconds_worked() > began + SLOW_SECONDS:
                break
        return "\n".join(replies)

    def _reply_to(self, line: str) -> str:
        request = json.loads(line)
        self._newest = len(request[1]) if self._is_watched else -1
        self._host.answer(request)
        return self._channel.last_reply

    @property
    def _is_new(self) -> bool:
        return bool(self._stage.luck and self._stage.luck.steps == self._newest)

    def _look(self, place: str) -> None:
        shown = self._stage.screen.getvalue() if self._is_new else b""
        self._tell(place, shown.decode("utf-8", "replace"))

    def _sleep(self, seconds: float) -> None:
        if self._is_new:
            self._stage.screen.size()  # which flushes it
            self._look("")
            end = seconds_worked() + seconds
            while seconds_worked() < end:
                pass  # only running code can be looked at

    def _note_line(self, code: CodeType, line: int) -> object:
        """Tell of each line as it is first run, since no look can come while one call hangs."""
        place = code.co_filename, line
        if place not in self._lines_seen:
            self._lines_seen.add(place)
            self._stage.screen.size()
            self._look(faults.line_of(*place))
        return monitoring.DISABLE


def _watch_its_lines(code: CodeType, _offset: int) -> object:
    if faults.is_own_file(code.co_filename):
        monitoring.set_local_events(monitoring.COVERAGE_ID, code, monitoring.events.LINE)
    return monitoring.DISABLE
