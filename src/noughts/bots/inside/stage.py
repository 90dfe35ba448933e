"""All that surrounds a program while it runs, one step at a time."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from types import FrameType
from typing import Any

from . import faults, rewriting
from .draws import Draws
from .keyboard import Screen
from .luck import Luck, seed_for_play
from .program import OwnCode
from .searches import Searches
from .stand_ins import stand_in
from .watch import Watch

FRAMES = 1_000  # Python's usual limit. No check needs more, and more can crash Python itself


class Stage:
    """A program, its screen, its deadline and, in a check, its luck."""

    def __init__(self, settings: dict[str, Any]) -> None:
        path, is_a_check = Path(settings["path"]), settings["is_a_check"]
        os.chdir(path.parent)
        sys.path.insert(0, str(path.parent))
        sys.argv = [str(path)]
        faults.own_folder[0] = f"{path.parent}{os.sep}"
        if not settings["may_import_noughts"]:
            sys.modules["noughts"] = None  # type: ignore[assignment]
        stand_in(settings["imports"])
        self.program, self.screen = OwnCode(path, for_a_check=is_a_check), Screen()
        self.watch = Watch(*settings["deadlines"])
        self.luck: Luck | None = None
        self.searches: Searches | None = None
        if is_a_check:
            self.luck = Luck(settings["imports"])
            self.searches = Searches(self.program, self.luck, self.screen)
            rewriting.install(self.luck.order_of, self.searches)
            sys.setrecursionlimit(FRAMES + len(faults.frames()))
            sys.setrecursionlimit = lambda _limit: None
        else:
            seed_for_play(settings["seed"], settings["imports"])

    def new_run(self, *, as_a_script: bool) -> dict[str, Any]:
        """Start afresh, and return the namespace in which to run the program."""
        self.screen.connect()
        if self.luck:
            self.luck.start_afresh()
        return self.program.new_run(as_a_script=as_a_script)

    def begin(self, draws: Draws, steps: int, name: object = None, *, again: bool = True) -> None:
        """Begin a step that follows so many others. Its searches may be wanted `again`."""
        if self.luck and self.searches:
            self.luck.begin(draws, steps)
            self.searches.begin(name, is_on=again)
        self.watch.begin()

    def end(self) -> tuple[float, str]:
        """End the step. Return how long it took, and what it printed."""
        took = self.watch.end()
        if self.luck:
            self.luck.end()
        return took, self.screen.wiped()

    def look(self, frame: FrameType | None) -> tuple[bool, int, str]:
        self.screen.trim()
        return self.watch.look(frame), self.watch.steps, self.watch.place
