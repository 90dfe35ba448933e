"""Checking a pupil's program, and asking it for moves. `static/checker.js` calls it, in a frame."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from noughts.common.errors import BotError
from noughts.marker import report as wording
from noughts.marker.files import check_file
from noughts.marker.findings import Asking, Remedy, Report, broken
from noughts.play.session.view import Flag, Scene
from noughts.position import Position
from noughts.rules.record import Record
from noughts.screens.browser.page.messages import as_json
from noughts.screens.browser.static_site.in_process import BotInProcess

FOLDER = Path("/home/pyodide/bot")


class Figure(NamedTuple):
    scene: Scene
    caption: str


class BotReport(NamedTuple):
    """A report's `text`, whose first line is the verdict, and the moves of any `losing_game`."""

    text: str
    passed: bool
    figures: tuple[Figure, ...]
    losing_game: tuple[str, ...]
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


def _report(found: Report) -> BotReport:
    text, figures = wording.full_report(found, commands=False), []
    wants_answers = found.remedy is Remedy.GIVE_ANSWERS
    if found.blunders and found.verdict != "broken":
        position, played, best = found.blunders[0]
        scene = Scene(position.play(played.cell), played.cell, flags=(Flag(played.cell, "??"),))
        caption = f"It played the {position.turn.upper()} that is marked ??. Green was better."
        figures.append(Figure(scene._replace(rings=(best.cell,)), caption))
    if game := found.losing_game:
        end = Record.begin(Position()).play(*game.moves)
        figures.append(Figure(Scene(end.position), f"A game that it loses, as {game.bot.upper()}."))
    is_a_function = found.tested_as == "function" and found.positions > 0
    moves = game.moves if game else ()
    return BotReport(text, found.passed, tuple(figures), moves, is_a_function, wants_answers)
