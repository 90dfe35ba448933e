"""The steps, which are the marks too. Like the verdict, they follow from the evidence alone."""

from collections.abc import Iterable
from enum import StrEnum, auto

from noughts.marker.evidence import Event, Evidence, Point


class Milestone(StrEnum):
    """A step, by the name of its column. They are in the order in which one would build them."""

    RUNS = auto()
    SEES_WINS = auto()
    SEES_TIES = auto()
    REFUSES_TAKEN = auto()
    SURVIVES_TYPOS = auto()
    TAKES_WINS = auto()
    BLOCKS = auto()
    OPENS_SAFELY = auto()
    NEVER_LOSES = auto()


Steps = dict[str, bool | None]  # None where a step does not apply, or could not be tried
OF_A_DIALOGUE, OF_A_COMPUTER = list(Milestone)[1:5], list(Milestone)[5:]
FAILED_BY = {
    Milestone.RUNS: (Event.CRASH, Event.COMPUTER_OVERWRITES, Event.TURN_MISSED, Event.TWO_MOVES),
    Milestone.SEES_WINS: (
        Event.PLAYS_ON,
        Event.ENDS_TOO_SOON,
        Event.WRONG_WINNER,
        Event.WIN_CALLED_A_TIE,
        Event.TIE_CALLED_A_WIN,
    ),
    Milestone.SEES_TIES: (Event.ASKS_WHEN_FULL,),
    Milestone.REFUSES_TAKEN: (Event.PERSON_OVERWRITES, Event.TAKEN_STOPS_IT),
    Milestone.SURVIVES_TYPOS: (Event.TYPO_STOPS_IT, Event.TYPO_IS_MARKED),
}


def no_steps() -> Steps:
    return dict.fromkeys(map(str, Milestone))


def steps_of(evidence: Evidence) -> Steps:
    """A cross needs one game that shows it. A tick needs a search that found none."""
    steps, is_whole = no_steps(), evidence.is_whole()
    for step, events in FAILED_BY.items():
        was_tried = step is Milestone.RUNS or evidence.ruled_out.get(events[0])
        needs_all_games = step not in (Milestone.REFUSES_TAKEN, Milestone.SURVIVES_TYPOS)
        if any(event in evidence.sightings for event in events):
            steps[step] = False
        elif was_tried and (is_whole or not needs_all_games):
            steps[step] = True
    for step in OF_A_COMPUTER if evidence.played else ():
        steps[step] = False if first_mistake(evidence, step) else is_whole or None
    return steps


def first_mistake(evidence: Evidence, step: Milestone) -> Point | None:
    """Return the point after one of the computer's moves that fails a step, in a shortest game."""
    if step is Milestone.NEVER_LOSES:
        point = evidence.loss
        while point and point.before and not _has_lost_it(point):
            point = point.before
        return point
    found = (point for point in _blunders(evidence) if _fails(point, step))
    return min(found, key=lambda point: point.board.marks, default=None)


def has_more_to_show(evidence: Evidence) -> bool:
    """Tell whether more of its chance could still change what is said of the computer."""
    steps = Milestone.NEVER_LOSES, Milestone.TAKES_WINS, Milestone.BLOCKS
    is_broken = any(event in evidence.sightings for event in FAILED_BY[Milestone.RUNS])
    return not (is_broken or all(first_mistake(evidence, step) for step in steps))


def _fails(blunder: Point, step: Milestone) -> bool:
    assert blunder.before
    board = blunder.before.board
    chances = {Milestone.TAKES_WINS: board.wins, Milestone.BLOCKS: board.block}
    return bool(chances.get(step, board.marks <= 1))


def _has_lost_it(point: Point) -> bool:
    before = point.before
    return bool(before and before.is_the_computers_turn and point.move not in before.board.right)


def _blunders(evidence: Evidence) -> Iterable[Point]:
    for board, moves in evidence.played.items():
        if not board.right.issuperset(moves):
            yield from (point for move, point in moves.items() if move not in board.right)
