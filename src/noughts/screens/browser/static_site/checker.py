"""Checking a pupil's program, and asking it for moves. `static/checker.js` calls it, in a frame."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from noughts.common.errors import BotError
from noughts.marker.asking import Asking
from noughts.marker.files import check_file
from noughts.marker.report import CAPTIONS, Passage, Report, broken
from noughts.position import Position
from noughts.screens.browser.page.messages import as_json
from noughts.screens.browser.static_site.in_process import BotInProcess

FOLDER = Path("/home/pyodide/bot")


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
    can_be_played: bool
    wants_answers: bool
    type: Literal["report"] = "report"


class Checker:
    """One program. An interpreter is used for no other, as a program may change anything in it."""

    def __init__(self, source: str, on_look: Callable[[str, int], None]) -> None:
        """`on_look` is told a few times a second where the bot is, and how much has been asked."""
        is_a_notebook = re.match(r'\ufeff?\s*\{\s*"', source) and '"cells"' in source
        FOLDER.mkdir()
        path = FOLDER / ("program.ipynb" if is_a_notebook else "program.py")
        path.write_text(source, "utf-8", "replace")
        self._questions = 0
        self._bot = BotInProcess(
            path, lambda place: on_look(place, self._questions), is_a_check=True
        )

    def check(self, answers: str) -> str:
        """Check the program, with any `answers` to its opening questions. Return JSON."""

        def count() -> None:
            self._questions += 1

        typed = [answer.strip() for answer in answers.split(",")] if answers.strip() else []
        try:
            found = check_file(self._bot, Asking(None, typed, count))
        except BotError as error:
            found = broken(str(error))
        return json.dumps(as_json(_report(found)))

    def move(self, line: str) -> str:
        """Return, as JSON, the program's `move` in a position or else its `fault`."""
        try:
            return json.dumps({"move": self._bot(Position.parse(line)), "fault": ""})
        except BotError as error:
            return json.dumps({"move": "", "fault": str(error)})


def _report(report: Report) -> BotReport:
    game = report.losing_game
    return BotReport(
        heading=report.heading,
        passed=report.passed,
        steps=tuple(Tick(CAPTIONS[step], report.steps[step]) for step in report.shown_steps),
        passages=report.passages,
        losing_game=f"/review/3x3-3/{report.starter}/{''.join(game.moves)}" if game else "",
        can_be_played=report.tested_as == "function" and report.positions > 0,
        wants_answers=report.wants_answers,
    )
