"""Checking, running and playing a pupil's program, from outside its frame."""

import json
import re
from pathlib import Path
from random import getrandbits
from shutil import rmtree
from typing import NamedTuple

from noughts.bots.submission import alone
from noughts.common.errors import BotError
from noughts.marker.asking import Asking
from noughts.marker.dialogue.program import Program
from noughts.marker.dialogue.transcripts import whole_screen
from noughts.marker.evidence import Run, Typed
from noughts.marker.files import check_file
from noughts.position import Position
from noughts.screens.browser.static_site.bot_report import BotReport, bot_report
from noughts.screens.browser.static_site.desk import Desk
from noughts.screens.browser.static_site.framed_bot import FramedBot

PROGRAMS = Path("/home/pyodide/programs")


class RunSoFar(NamedTuple):
    """A program's screen, and whether it `asks` for more. Its `transcript` leads here again."""

    screen: str
    asks: bool
    fault: str
    transcript: str


class BotMove(NamedTuple):
    move: str
    fault: str = ""


class Checker(Desk):
    """A run or a game keeps its frame from one task to the next, while its text is the same."""

    def __init__(self) -> None:
        super().__init__()
        self._kept: object = None  # what the frame is for
        self._count = 0

    def _take_up(self, source: str, use: str) -> None:
        if self._kept != (use, source) or not self.frames:
            self.frames.clear()
            self._kept, own = (use, source), alone(self._written(source))
            self._bot = FramedBot(
                own, self.frames, is_a_check=use != "move", is_watched=use == "run"
            )
            self._program = Program(self._bot, lambda: None)

    def _written(self, source: str) -> Path:
        """Each text gets a path of its own, as what is known of a file is kept by its path."""
        is_a_notebook = re.match(r'\s*\{\s*"', source) and '"cells"' in source
        self._count += 1
        rmtree(PROGRAMS, ignore_errors=True)
        (folder := PROGRAMS / str(self._count)).mkdir(parents=True)
        path = folder / ("program.ipynb" if is_a_notebook else "program.py")
        path.write_text(source, "utf-8", "replace")
        return path

    async def check(self, source: str, answers: str) -> BotReport:
        self._take_up(source, "check")
        typed = [answer.strip() for answer in answers.split(",")] if answers.strip() else []
        try:
            return bot_report(await check_file(self._bot, Asking(answers=typed)))
        finally:
            self._bot.close()

    async def run(self, source: str, transcript: str, *answers: str) -> RunSoFar:
        """Run it through a transcript, or from a new start, and then any more answers."""
        self._take_up(source, "run")
        steps = [
            Typed(answer, tuple(picks), *rest)
            for answer, picks, *rest in json.loads(transcript or "[]")
        ]
        run = Run(tuple(steps)) if steps else Run.start(getrandbits(31))
        for answer in answers:
            run = run.then(answer)
        screen, last = await whole_screen(self._program, run), await self._program.step(run)
        return RunSoFar(screen, last.asks, str(last.fault or ""), json.dumps(run.typed))

    async def move(self, source: str, line: str) -> BotMove:
        self._take_up(source, "move")
        try:
            return BotMove(await self._bot.move_in(Position.parse(line)))
        except BotError as error:
            return BotMove("", str(error))
