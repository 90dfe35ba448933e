"""A report, as it is sent to the page."""

import json
from typing import Literal, NamedTuple

from noughts.marker.report import CAPTIONS, Passage, Report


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


def bot_report(report: Report) -> BotReport:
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
