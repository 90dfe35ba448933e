"""What was found by playing a console program, in words. Each claim says what to type to see it."""

from dataclasses import replace

from noughts.common.errors import UntestableError
from noughts.common.text import clipped
from noughts.marker.dialogue.levels import Dialogue
from noughts.marker.dialogue.program import Program
from noughts.marker.dialogue.transcripts import screen, typed, typing
from noughts.marker.evidence import Event, Run
from noughts.marker.findings import Remedy, Report, broken, judged, untested

FAULTS = {
    Event.CRASH: "",
    Event.COMPUTER_OVERWRITES: "The computer overwrites one of your marks.",
    Event.TURN_MISSED: "The computer makes no move, and you are asked again.",
    Event.TWO_MOVES: "The computer moves twice.",
    Event.ENDS_TOO_SOON: "The game ends too soon, while it can still be won.",
    Event.PLAYS_ON: "Play goes on after three in a row.",
    Event.ASKS_WHEN_FULL: "It asks for a move when the board is full.",
    Event.PERSON_OVERWRITES: "It lets you overwrite the computer's mark.",
}


def report_on(program: Program, dialogue: Dialogue, cut_short: str) -> Report:
    evidence = dialogue.evidence
    if not evidence.starts:
        return untested(cut_short) if cut_short else _no_game(program, dialogue)
    report = judged(evidence)
    if report.verdict == "untested":
        lost = evidence.sightings.get(Event.NOT_FOLLOWED)
        if cut_short or not (lost and lost.run):
            return untested(cut_short or "Noughts could not play all of its games.")
        why = f"Noughts could not follow its boards after {typed(lost.run)}. {lost.words}".strip()
        return untested(why, _screen(program, lost.run), Remedy.ADD_CHOOSE)
    faults = tuple(
        f"{seen.words or sentence} To see it, type {typing(program, seen.run)}."
        for event, sentence in FAULTS.items()
        if (seen := evidence.sightings.get(event)) and seen.run
    )
    point, parts = "", []
    if (loss := evidence.loss) and loss.run:
        point = f"To beat it, type {typing(program, loss.run)}."
        person = loss.sides.computer.other
        side = _side((loss.sides.mark_of(person), person == "x"))
        parts = [f"{point} You play {side}.", _screen(program, loss.run)]
    elif report.verdict == "unbeatable":
        parts = [point := _covered(dialogue)]
    if "(seed " in "".join([point, *faults]):
        parts.append("To use a seed, put import random; random.seed(N) at the top of the program.")
    return replace(
        report, faults=faults, tested_as="dialogue", point=point, account="\n\n".join(parts)
    )


def _no_game(program: Program, dialogue: Dialogue) -> Report:
    """Say how near the search came to a game against the computer."""
    search, start = dialogue.search, dialogue.start
    for run in filter(None, [start, search.crash, search.made]):
        if isinstance(fault := program.step(run).fault, UntestableError):
            return untested(str(fault))
        if fault:
            to_see = f" To see it, type {typing(program, run)}." if run.answers else ""
            return broken(f"{fault}{to_see}", "dialogue" if run.answers else "")
    if search.made:
        why = f"No computer player was found. Only your mark appeared after {typed(search.made)}."
        return untested(why, _screen(program, search.made), Remedy.GIVE_ANSWERS)
    if not search.furthest and not program.step(start).asks:
        why = "It has no function that gives a move, and it asked for nothing when it was run."
        return untested(why, _screen(program, start), Remedy.ADD_CHOOSE)
    step = program.step(run := search.furthest or start)
    where = clipped(step.site[0], 150) if step.site else "its start"
    why = f"No answer that was tried put a mark on a printed board. It called input() at {where}."
    if program.last_hang:
        why += f" After {typed(program.last_hang)}: {program.step(program.last_hang).fault}"
    elif crash := program.step(run.then("1")).fault:
        why += f" After {typed(run.then('1'))}: {crash}"
    return untested(why, _screen(program, run), Remedy.GIVE_ANSWERS)


def _covered(dialogue: Dialogue) -> str:
    """Say what `unbeatable` rests on."""
    sides = [
        _side(opening.side.kind)
        + (f", after answering {typed(opening.run)}" if opening.run.answers else "")
        for opening in dialogue.played
    ]
    return f"No game beats it. Every game was played {'; and '.join(sides)}."


def _side(kind: tuple[str, bool]) -> str:
    mark, starts = kind
    return f"as {clipped(mark, 10)}, going {'first' if starts else 'second'}"


def _screen(program: Program, run: Run) -> str:
    quoted = [f"  > {line}" for line in screen(program, run)]
    return "\n".join(["Its screen ends like this:", *quoted]) if quoted else ""
