"""Checking, running and playing a pupil's program, from outside its frame.

`static/worker.js` starts one task at a time, and resumes it with each reply of the frame's.
"""

import json
import re
from collections.abc import Coroutine
from pathlib import Path
from random import getrandbits
from shutil import rmtree
from typing import Any, Literal, NamedTuple

from noughts.common.errors import BotError
from noughts.marker.asking import Asking
from noughts.marker.dialogue.program import Program
from noughts.marker.dialogue.transcripts import whole_screen
from noughts.marker.evidence import Run, Typed
from noughts.marker.files import check_file
from noughts.marker.report import CAPTIONS, Passage, Report, broken
from noughts.position import Position
from noughts.screens.browser.page.messages import as_json
from noughts.screens.browser.static_site.framed_bot import FramedBot

PROGRAMS = Path("/home/pyodide/programs")


class Tick(NamedTuple):
    caption: str
    holds: bool | None


class BotReport(NamedTuple):
    """A report, as far as the page shows it. `losing_game` is the address of its review."""

    heading: str
    passed: bool
    steps: tuple[Tick, ...]
    passages: tuple[Passage, ...]
    losing_game: str
    transcript: str
    can_be_played: bool
    wants_answers: bool
    type: Literal["report"] = "report"


class RunSoFar(NamedTuple):
    """A program's screen, and whether it `asks` for more. Its `transcript` leads here again."""

    screen: str
    asks: bool
    fault: str
    transcript: str


class BotMove(NamedTuple):
    move: str
    fault: str = ""


class Checker:
    """A task's name is that of its method. A run or a game keeps its frame from one to the next."""

    def __init__(self) -> None:
        self._task: Coroutine[Any, Any, Any] | None = None
        self._kept: object = None  # what the frame is for
        self._count = 0

    def start(self, name: str, source: str, has_a_frame: bool, *arguments: str) -> str:
        """Give up any task, and begin another. Return what `resume` does."""
        if self._task:
            self._task.close()
        if name == "check" or not has_a_frame or self._kept != (name, source):
            self._kept, path = (name, source), self._written(source)
            self._bot = FramedBot(path, is_a_check=name != "move", is_watched=name == "run")
            self._program = Program(self._bot, lambda: None)
        self._task = getattr(self, f"_{name}")(*arguments)
        return self.resume(None)

    def resume(self, reply: str | None) -> str:
        """Return, as JSON, the next request for the frame or else the task's `result`."""
        assert self._task
        try:
            return json.dumps(as_json(self._task.send(reply)))
        except StopIteration as end:
            return json.dumps({"result": as_json(end.value)})

    def _written(self, source: str) -> Path:
        """Each text gets a path of its own, as what is known of a file is kept by its path."""
        is_a_notebook = re.match(r'\s*\{\s*"', source) and '"cells"' in source
        self._count += 1
        rmtree(PROGRAMS, ignore_errors=True)
        (folder := PROGRAMS / str(self._count)).mkdir(parents=True)
        path = folder / ("program.ipynb" if is_a_notebook else "program.py")
        path.write_text(source, "utf-8", "replace")
        return path

    async def _check(self, answers: str) -> BotReport:
        typed = [answer.strip() for answer in answers.split(",")] if answers.strip() else []
        try:
            return _report(await check_file(self._bot, Asking(answers=typed)))
        except BotError as error:
            return _report(broken(str(error)))

    async def _run(self, transcript: str, *answers: str) -> RunSoFar:
        """Run it through a transcript, or from a new start, and then any more answers."""
        steps = [
            Typed(answer, tuple(picks), *rest)
            for answer, picks, *rest in json.loads(transcript or "[]")
        ]
        run = Run(tuple(steps)) if steps else Run.start(getrandbits(31))
        for answer in answers:
            run = run.then(answer)
        screen, last = await whole_screen(self._program, run), await self._program.step(run)
        return RunSoFar(screen, last.asks, str(last.fault or ""), json.dumps(run.typed))

    async def _move(self, line: str) -> BotMove:
        try:
            return BotMove(await self._bot.move_in(Position.parse(line)))
        except BotError as error:
            return BotMove("", str(error))


def _report(report: Report) -> BotReport:
    game = report.losing_game
    return BotReport(
        heading=report.heading,
        passed=report.passed,
        steps=tuple(Tick(CAPTIONS[step], report.steps[step]) for step in report.shown_steps),
        passages=report.passages,
        losing_game=f"/review/3x3-3/{report.starter}/{''.join(game.moves)}" if game else "",
        transcript=json.dumps(report.transcript.typed) if report.transcript else "",
        can_be_played=report.tested_as == "function" and report.positions > 0,
        wants_answers=report.wants_answers,
    )
