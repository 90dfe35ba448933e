"""The verdict, which follows from the evidence and from nothing else."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from noughts.marker.evidence import Event, Evidence, Point, Shares
from noughts.marker.positions import unfinished

Verdict = Literal["untested", "broken", "beatable", "unbeatable", "perfect"]
# After any of these, a game cannot be played on.
BREAKS = Event.CRASH, Event.COMPUTER_OVERWRITES, Event.TURN_MISSED, Event.TWO_MOVES


def verdict_on(evidence: Evidence, survey: Shares | None = None) -> Verdict:
    """Bad news needs one game, and good news needs them all. A `survey` adds other positions."""
    if any(event in evidence.sightings for event in BREAKS):
        return "broken"
    if evidence.loss:
        return "beatable"
    if Event.ENDS_TOO_SOON in evidence.sightings:
        return "broken"
    if not is_whole(evidence):
        return "untested"
    is_perfect = survey and all(
        survey.get(board) and board.right.issuperset(survey[board]) for board in unfinished()
    )
    return "perfect" if is_perfect else "unbeatable"


def is_whole(evidence: Evidence) -> bool:
    """Tell whether every move that a person could make, anywhere, has been followed to an end."""

    @cache
    def is_followed(point: Point) -> bool:
        moves = {move for move, _ in point.branches}
        has_its_moves = moves and (point.is_the_computers_turn or moves >= point.board.after.keys())
        if point.is_cut or not (point.is_over or has_its_moves):
            return False
        return all(is_followed(after) for _, after in point.branches)

    return bool(evidence.starts) and all(map(is_followed, evidence.starts))


def missed_wins(evidence: Evidence) -> Iterable[Point]:
    """Yield each move that could have won at once, and does not even keep the win."""
    return (point for point in _blunders(evidence) if point.before and point.before.board.wins)


def missed_blocks(evidence: Evidence) -> Iterable[Point]:
    return (point for point in _blunders(evidence) if point.before and point.before.board.block)


def has_more_to_show(evidence: Evidence) -> bool:
    """Tell whether more of its chance could still change what is said of the computer."""
    has_failed_all = evidence.loss and any(missed_wins(evidence)) and any(missed_blocks(evidence))
    return not (has_failed_all or any(event in evidence.sightings for event in BREAKS))


def _blunders(evidence: Evidence) -> Iterable[Point]:
    for board, moves in evidence.played.items():
        if not board.right.issuperset(moves):
            yield from (point for move, point in moves.items() if move not in board.right)
