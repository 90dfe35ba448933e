"""The report on a console program. Each claim says what to type to see it."""

from dataclasses import replace

from noughts.common.errors import UntestableError
from noughts.common.text import clipped
from noughts.marker.dialogue.levels import Dialogue
from noughts.marker.dialogue.program import Program
from noughts.marker.dialogue.transcripts import screen, typed, typing
from noughts.marker.evidence import Event, Run
from noughts.marker.positions import SQUARES
from noughts.marker.report import (
    Paragraph,
    Passage,
    Report,
    Verbatim,
    broken,
    untested,
    with_remarks,
)
from noughts.marker.wording import Telling, about_chance, judged, runs_told

ADD_CHOOSE = "It could be checked through a choose(board, moves), as the starter is."
GIVE_ANSWERS = "Noughts can be given the answers to its opening questions: --answers Ann,X,1."
USE_A_SEED = "To use a seed, put import random; random.seed(N) at the top of the program."
FOR_TWO = (
    "Each of the 5,478 positions was played once, with each line on each last square, and each"
    " taken square and typing slip early in a game."
)
SAYS_NOTHING = "Its games all end in the same words, or in words that Noughts cannot tell apart."


async def report_on(program: Program, dialogue: Dialogue, cut_short: str) -> Report:
    evidence = dialogue.evidence
    if not (evidence.starts and dialogue.played):
        return untested(cut_short) if cut_short else await _no_game(program, dialogue)
    names = dialogue.played[0].controls.names

    to_type = {run: await typing(program, run) for run in runs_told(evidence)}
    screens = {run: await _screen(program, run) for run in to_type}

    def square(cell: str) -> str:
        return clipped(" then ".join(names[SQUARES.index(cell)]), 40)

    report = judged(evidence, Telling(square, to_type.__getitem__, screens.__getitem__))
    if "(seed " in report.text():
        report = replace(report, passages=(*report.passages, Paragraph(USE_A_SEED)))
    if report.verdict == "untested":
        report = replace(report, tested_as="")
    lost = evidence.sightings.get(Event.NOT_FOLLOWED)
    if cut_short:
        return with_remarks(report, [cut_short])
    if lost and lost.run:
        why = f"Noughts could not follow its boards after {typed(lost.run)}. {lost.error or ''}"
        report = with_remarks(report, [why.strip()])
        shown = await _screen(program, lost.run) if report.verdict == "untested" else []
        return replace(report, passages=(*report.passages, *shown))
    if report.verdict == "untested":
        doubt = SAYS_NOTHING if evidence.ruled_out.get(Event.PLAYS_ON) is False else ""
        return with_remarks(report, [doubt or "Noughts could not try all of its steps."])
    if report.verdict == "correct":
        return with_remarks(report, [FOR_TWO])
    if report.verdict == "unbeatable":
        return with_remarks(report, [_covered(dialogue), *about_chance(evidence)])
    return report


async def _no_game(program: Program, dialogue: Dialogue) -> Report:
    """Say how near the search came to a game."""
    search, start = dialogue.search, dialogue.start
    for run in filter(None, [start, search.crash, search.made]):
        if isinstance(fault := (await program.step(run)).fault, UntestableError):
            return untested(str(fault))
        if fault and run.answers:
            to_see = f"{fault} To see it, type {await typing(program, run)}."
            report = broken(to_see, *await _screen(program, run), tested_as="dialogue")
            return replace(report, transcript=run)
        if fault:
            return broken(str(fault), *await _screen(program, run))
    if not search.furthest and not (await program.step(start)).asks:
        why = "It has no function that gives a move, and it asked for nothing when it was run."
        return untested(f"{why} {ADD_CHOOSE}", *await _screen(program, start))
    step = await program.step(run := search.made or search.furthest or start)
    where = clipped(step.site[0], 150) if step.site else "its start"
    why = f"No answer that was tried put a mark on a printed board. It called input() at {where}."
    if search.made:
        why = f"No second player was found. Only your mark appeared after {typed(run)}."
    elif program.last_hang:
        why += f" After {typed(program.last_hang)}: {(await program.step(program.last_hang)).fault}"
    elif crash := (await program.step(run.then("1"))).fault:
        why += f" After {typed(run.then('1'))}: {crash}"
    return replace(
        untested(f"{why} {GIVE_ANSWERS}", *await _screen(program, run)), wants_answers=True
    )


def _covered(dialogue: Dialogue) -> str:
    """Say what `unbeatable` rests on."""
    sides = []
    for run, _, side in dialogue.played:
        turn = "first" if side.begun_on is None else "second"
        answers = f", after answering {typed(run)}" if run.answers else ""
        sides.append(f"as {clipped(side.mark, 10)}, going {turn}{answers}")
    return f"Every game was played {'; and '.join(sides)}."


async def _screen(program: Program, run: Run) -> list[Passage]:
    lines = await screen(program, run)
    return [Paragraph("Its screen ends like this:"), Verbatim(lines)] if lines else []
