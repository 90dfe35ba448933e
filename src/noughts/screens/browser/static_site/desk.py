"""Work that waits for frames. `static/tasks.js` starts a task, and resumes it with each reply."""

import json
from collections.abc import Coroutine
from typing import Any

from noughts.screens.browser.page.messages import as_json


class Desk:
    """One task at a time. A task's name is that of its method, and it may set its `progress`."""

    def __init__(self) -> None:
        self.frames: set[int] = set()
        self.progress = 0.0
        self._task: Coroutine[Any, Any, Any] | None = None

    def start(self, name: str, was_stopped: bool, *arguments: Any) -> str:
        """Give up any task, and begin another. Return what `resume` does."""
        if self._task:
            self._task.close()
        if was_stopped:
            self.frames.clear()
        self._task, self.progress = getattr(self, name)(*arguments), 0.0
        return self.resume(None)

    def resume(self, reply: str | None) -> str:
        """Return, as JSON, the next `request` or else the `result`, and the frames to `keep`."""
        assert self._task
        try:
            said = {"request": as_json(self._task.send(reply))}
        except StopIteration as end:
            said = {"result": as_json(end.value)}
        return json.dumps(said | {"keep": list(self.frames), "progress": self.progress})
