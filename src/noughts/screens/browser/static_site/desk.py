"""Work that waits for frames. `static/tasks.js` starts a task, and resumes it with each reply."""

import json
from collections.abc import Coroutine, Generator, Iterator
from contextlib import suppress
from types import coroutine
from typing import Any, NamedTuple

from noughts.screens.browser.page.messages import as_json

AT_ONCE = 3  # programs; about a third of the work is the desk's own, so more would only wait for it

Work = Coroutine[Any, Any, Any]


class FrameRequest(NamedTuple):
    """A `line`, or several, for one `frame`. With `settings`, that is a fresh one."""

    frame: int
    line: str
    settings: str


class FrameReply(NamedTuple):
    """If the frame `is_cut_off`, it fell silent or failed, and the page replies in its place."""

    frame: int
    line: str
    seconds: float
    is_cut_off: bool


class Desk:
    """One task at a time. A task's name is that of its method, and it may add to the `news`."""

    def __init__(self) -> None:
        self.frames: set[int] = set()
        self.news: list[object] = []
        self._task: Work | None = None

    def start(self, name: str, was_stopped: bool, *arguments: Any) -> str:
        """Give up any task, and begin another. Return what `resume` does."""
        if self._task:
            self._task.close()
        if was_stopped:
            self.frames.clear()
        self._task = getattr(self, name)(*arguments)
        return self._going_on(None)

    def resume(self, frame: int, line: str, seconds: float, is_cut_off: bool) -> str:
        """Return, as JSON, any new `requests` or the `result`, and the frames to `keep`."""
        return self._going_on(FrameReply(frame, line, seconds, is_cut_off))

    def _going_on(self, reply: FrameReply | None) -> str:
        assert self._task
        try:
            said = {"requests": as_json(self._task.send(reply))}
        except StopIteration as end:
            said = {"result": as_json(end.value or ())}
        news, self.news = self.news, []
        return json.dumps(said | {"keep": list(self.frames), "news": as_json(news)})


@coroutine
def reply_to(request: FrameRequest) -> Generator[list[FrameRequest], FrameReply, FrameReply]:
    """Suspend the task until a frame has replied."""
    return (yield [request])


@coroutine
def side_by_side(works: Iterator[Work]) -> Generator[list[FrameRequest], FrameReply, None]:
    """Go on with one piece of work while another waits. Each must have a frame of its own."""
    waiting: dict[int, Work] = {}  # by the frame
    requests: list[FrameRequest] = []

    def go_on(work: Work, reply: FrameReply | None) -> None:
        with suppress(StopIteration):
            (request,) = work.send(reply)
            waiting[request.frame] = work
            requests.append(request)

    try:
        while True:
            while len(waiting) < AT_ONCE and (fresh := next(works, None)):
                go_on(fresh, None)
            if not waiting:
                return
            reply = yield requests
            requests = []
            go_on(waiting.pop(reply.frame), reply)
    finally:
        for work in waiting.values():
            work.close()
