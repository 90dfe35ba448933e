"""Stopping a step that misses its deadline. Whoever runs the host has it `look` now and then."""

from __future__ import annotations

import sys
import time
import traceback
from collections import Counter
from types import FrameType

from .faults import is_own, place_in

# A browser has no CPU clock. Both are taken before the program's clock is replaced.
seconds_worked = time.perf_counter if sys.platform == "emscripten" else time.process_time


class Watch:
    """The limits for a step: `seconds`, or `search_seconds` while a recursion keeps moving."""

    def __init__(self, seconds: float, search_seconds: float) -> None:
        self._seconds, self._search_seconds = seconds, search_seconds
        self.steps, self.place = 0, ""
        self.lateness: dict[str, object] | None = None  # once this step has been stopped
        self._began: float | None = None
        self._depth, self._depth_since, self._is_searching = 0, 0.0, False

    def begin(self) -> None:
        self.steps += 1
        self._began = self._depth_since = seconds_worked()
        self._depth, self._is_searching, self.lateness = 0, False, None

    def end(self) -> float:
        """Return the seconds that the step took."""
        began, self._began = self._began, None
        return 0 if began is None else seconds_worked() - began

    def look(self, frame: FrameType | None) -> bool:
        """Note where the program is, and tell whether it must be stopped."""
        stack, now, began = list(traceback.walk_stack(frame)), seconds_worked(), self._began
        self.place = place_in(stack)
        if began is None or not self.place:
            return False
        depth = max(Counter(call.f_code for call, _ in stack if is_own(call)).values())
        if depth != self._depth:
            self._is_searching = depth > 1 and self._depth > 0
            self._depth, self._depth_since = depth, now if self._depth else began
        is_moving = self._is_searching and now - self._depth_since < self._seconds / 2
        if now - began > (self._search_seconds if is_moving else self._seconds):
            self.lateness = self.lateness or {"late": self.place, "searching": is_moving}
        return bool(self.lateness)
