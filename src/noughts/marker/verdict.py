"""The verdict, which follows from the evidence and from nothing else."""

from typing import Literal

from noughts.marker.evidence import Event, Evidence, Shares
from noughts.marker.positions import unfinished
from noughts.marker.steps import FAILED_BY, Milestone, steps_of

Verdict = Literal["untested", "broken", "beatable", "unbeatable", "perfect", "correct"]
PASSES = "unbeatable", "perfect", "correct"
FOR_TWO = Milestone.RUNS, Milestone.SEES_WINS, Milestone.SEES_TIES, Milestone.REFUSES_TAKEN


def verdict_on(evidence: Evidence, survey: Shares | None = None) -> Verdict:
    """Bad news needs one game, and good news needs them all. A `survey` adds other positions."""
    if any(event in evidence.sightings for event in FAILED_BY[Milestone.RUNS]):
        return "broken"
    if evidence.is_for_two:
        held = list(map(steps_of(evidence).get, FOR_TWO))
        return "broken" if False in held else "correct" if all(held) else "untested"
    if evidence.loss:
        return "beatable"
    if Event.ENDS_TOO_SOON in evidence.sightings:
        return "broken"
    if not evidence.is_whole():
        return "untested"
    is_perfect = survey and all(
        survey.get(board) and board.right.issuperset(survey[board]) for board in unfinished()
    )
    return "perfect" if is_perfect else "unbeatable"
