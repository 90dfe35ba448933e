"""The report on a player that was asked for its moves."""

from dataclasses import replace

from noughts.marker.evidence import Event
from noughts.marker.findings import Clue, Report, judged, untested
from noughts.marker.functions.diagnosis import clues
from noughts.marker.functions.games import Interview

REMEMBERS = "It keeps something between its moves, so only the boards of its own games count."
NO_MOVE = Clue(
    "It returns None while the game is still on.",
    "the best value starts at 0 or -1, so that no move beats it, or a return is missing",
)


def report_on_a_function(interview: Interview, cut_short: str, *, gave_none: bool) -> Report:
    evidence, survey = interview.evidence, interview.survey
    report = judged(evidence, survey)
    if report.verdict == "untested":
        lost = evidence.sightings.get(Event.NOT_FOLLOWED)
        return untested(lost.words if lost else cut_short)
    remarks = [*report.remarks, *[REMEMBERS] * interview.depends_on_its_past]
    if interview.elsewhere:
        remarks.append(f"It fails on a board that its own games never reach. {interview.elsewhere}")
    shared: tuple[Clue, ...] = ()
    if survey and report.blunders and not interview.elsewhere:
        shared = clues(survey, report.blunders)
    crash = evidence.sightings.get(Event.CRASH)
    return replace(
        report,
        faults=(crash.words,) if crash else (),
        clues=(*shared, *[NO_MOVE] * gave_none),
        remarks=tuple(remarks),
        tested_as="function",
    )
