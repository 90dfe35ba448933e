"""The words of a report: one thing to do next, on a board from a game that was really played.

They are for a child of twelve with little English. Squares and marks go by the program's own names.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from noughts.common.text import clipped, listed
from noughts.marker.evidence import Event, Evidence, Point, Run, Shares, Sighting
from noughts.marker.figures import blocks_made, mistakes_in, wins_taken
from noughts.marker.positions import LINES, SQUARES
from noughts.marker.report import Heading, LosingGame, Paragraph, Passage, Picture, Report, Verbatim
from noughts.marker.steps import (
    FAILED_BY,
    OF_A_COMPUTER,
    OF_A_DIALOGUE,
    Milestone,
    Steps,
    first_mistake,
    steps_of,
)
from noughts.marker.verdict import PASSES, verdict_on
from noughts.rules import Mark

TO_DO = {
    Milestone.RUNS: "make it run",
    Milestone.SEES_WINS: "make it see who has won",
    Milestone.SEES_TIES: "make it see a tie",
    Milestone.REFUSES_TAKEN: "make it refuse a taken square",
    Milestone.SURVIVES_TYPOS: "make it ask again after a typing slip",
    Milestone.TAKES_WINS: "make it take a win",
    Milestone.BLOCKS: "make it block",
    Milestone.OPENS_SAFELY: "give it a safe first move",
    Milestone.NEVER_LOSES: "stop it from losing",
}
WHAT_HAPPENED = {
    Event.CRASH: "",
    Event.COMPUTER_OVERWRITES: "The computer overwrites one of your marks.",
    Event.TURN_MISSED: "The computer makes no move, and you are asked again.",
    Event.TWO_MOVES: "The computer moves twice.",
    Event.ENDS_TOO_SOON: "The game ends too soon. Nobody has three in a row, and there is room.",
    Event.PLAYS_ON: "Play goes on after three in a row. {winner} has {line}.",
    Event.WRONG_WINNER: "{winner} has {line}, but it names the other player.",
    Event.WIN_CALLED_A_TIE: "{winner} has {line}, but it says what it says for a tie.",
    Event.TIE_CALLED_A_WIN: "Nobody has three in a row, but it says what it says for a win.",
    Event.ASKS_WHEN_FULL: "It asks for a move when the board is full.",
    Event.PERSON_OVERWRITES: "It lets you overwrite a mark.",
    Event.TAKEN_STOPS_IT: "A taken square stops the game.",
    Event.TYPO_STOPS_IT: "A typing slip stops the game.",
    Event.TYPO_IS_MARKED: "A typing slip puts a mark on the board.",
}
THE_CHANCE = {
    Milestone.TAKES_WINS: "It is {me}, and it can win at once on this board.",
    Milestone.BLOCKS: "It is {me}. On this board, {you} can win with the next move.",
    Milestone.OPENS_SAFELY: "It is {me}. After this first move, {you} can always win.",
    Milestone.NEVER_LOSES: "It is {me}. After this move, {you} can always win.",
}
WELL_DONE = {
    "correct": "Well done! Your game works.",
    "unbeatable": "Well done! Nobody can beat it.",
    "perfect": "Well done! Nobody can beat it, and it never misses a way to win.",
}


class Telling(NamedTuple):
    """How one program is spoken of: its name for a `square`, and what to type to repeat a run."""

    square: Callable[[str], str]
    typing: Callable[[Run], str] | None = None
    screen: Callable[[Run], list[Passage]] | None = None


def judged(evidence: Evidence, telling: Telling, survey: Shares | None = None) -> Report:
    """Make a report of all that follows from the evidence."""
    verdict, steps, loss = verdict_on(evidence, survey), steps_of(evidence), evidence.loss
    shares, is_a_dialogue = survey or evidence.shares, telling.typing is not None
    shown = (
        Milestone.RUNS,
        *OF_A_DIALOGUE * is_a_dialogue,
        *OF_A_COMPUTER * (not evidence.is_for_two),
    )
    faults = tuple(
        _in_a_line(event, seen, telling)
        for step, events in FAILED_BY.items()
        for event in events
        if step is not Milestone.SURVIVES_TYPOS and (seen := evidence.sightings.get(event))
    )
    passages: list[Passage] = []
    if verdict in PASSES and not faults:
        passages.append(Heading(WELL_DONE[verdict]))
    if step := _next_step(steps):
        passages += [Heading(f"Next: {TO_DO[step]}."), *_how_it_fails(evidence, step, telling)]
    if loss and step is not Milestone.NEVER_LOSES:
        passages.append(Paragraph(_how_it_loses(loss, telling)))
    told = [_how_it_loses(loss, telling)] if loss and verdict == "beatable" else []
    return Report(
        verdict,
        len(shares),
        *mistakes_in(shares),
        losing_game=LosingGame(loss.board.turn, loss.moves) if loss else None,
        faults=faults,
        steps=steps,
        tested_as="dialogue" if is_a_dialogue else "function",
        wins_taken=wins_taken(shares),
        blocks_made=blocks_made(shares),
        note=" ".join([*told, *faults[:1]]),
        passages=tuple(passages),
        shown_steps=shown,
        transcript=_run_that_fails(evidence, step) if step else None,
        starter=Mark.O if loss and loss.sides.marks[0] in ("O", "o", "0") else Mark.X,
    )


def runs_told(evidence: Evidence) -> list[Run]:
    """List the runs of a console program that its report may speak of."""
    step, events = _next_step(steps_of(evidence)), set().union(*FAILED_BY.values())
    runs = [seen.run for event, seen in evidence.sightings.items() if event in events]
    runs.append(evidence.loss.run if evidence.loss else None)
    runs.append(_run_that_fails(evidence, step) if step else None)
    return list(dict.fromkeys(run for run in runs if run))


def _next_step(steps: Steps) -> Milestone | None:
    return next((step for step in Milestone if steps[step] is False), None)


def _run_that_fails(evidence: Evidence, step: Milestone) -> Run | None:
    seen = (evidence.sightings.get(event) for event in FAILED_BY.get(step, ()))
    found = next(filter(None, seen), None) or first_mistake(evidence, step)
    return found.run if found else None


def about_chance(evidence: Evidence) -> list[str]:
    """Say what a pass rests on, if chance had a part in it."""
    if evidence.is_sampled:
        return ["It uses chance, which was sampled afresh in each game."] * evidence.uses_chance
    return ["It uses chance, and each way that it can fall was tried."] * evidence.uses_chance


def _how_it_fails(evidence: Evidence, step: Milestone, telling: Telling) -> Iterator[Passage]:
    if step in FAILED_BY:
        event = next(event for event in FAILED_BY[step] if event in evidence.sightings)
        yield from _an_event(event, evidence.sightings[event], telling)
        return
    after = first_mistake(evidence, step)
    assert after and after.before
    board, sides = after.before.board, after.sides
    needed = (
        board.wins
        if step is Milestone.TAKES_WINS
        else [*filter(board.right.__contains__, board.after)]
    )
    me, you = (clipped(sides.mark_of(side), 10) for side in (board.turn, board.turn.other))
    yield Paragraph(THE_CHANCE[step].format(me=me, you=you))
    yield _picture(after, [after.move], needed)
    star = "the star" if len(needed) == 1 else "a star"
    yield Paragraph(
        f"It played {telling.square(after.move)}, in brackets."
        f" It needed {star}: {listed(list(map(telling.square, needed)))}."
    )
    yield from _printed(after.printed)
    if after.run and telling.typing and telling.screen:
        yield Paragraph(f"To see it, type {telling.typing(after.run)}.")
        yield from telling.screen(after.run)
    if step is Milestone.NEVER_LOSES and evidence.loss:
        yield Paragraph(_how_it_loses(evidence.loss, telling))


def _an_event(event: Event, seen: Sighting, telling: Telling) -> Iterator[Passage]:
    yield Paragraph(_what_happened(event, seen))
    lines = seen.point.board.position.winning_lines
    yield _picture(seen.point, [*lines[0]] if lines else [], [])
    yield from _printed(seen.printed)
    if seen.run and telling.typing and telling.screen:
        yield Paragraph(f"To see it, type {telling.typing(seen.run)}.")
        yield from telling.screen(seen.run)


def _what_happened(event: Event, seen: Sighting) -> str:
    position = seen.point.board.position
    winner = clipped(seen.point.sides.mark_of(position.turn.other), 10)
    lines = listed([f"the {LINES[line]}" for line in position.winning_lines] or [""], "and")
    sentence = WHAT_HAPPENED[event].format(winner=winner, line=lines)
    return f"{sentence} {seen.error.fault if seen.error else ''}".strip()


def _in_a_line(event: Event, seen: Sighting, telling: Telling) -> str:
    if seen.run and telling.typing:
        return f"{_what_happened(event, seen)} To see it, type {telling.typing(seen.run)}."
    return str(seen.error)


def _how_it_loses(loss: Point, telling: Telling) -> str:
    if loss.run and telling.typing:
        return f"To beat it, type {telling.typing(loss.run)}."
    moves = " ".join(map(telling.square, loss.moves))
    return f"It loses this game as {loss.sides.mark_of(loss.board.turn)}: {moves}."


def _picture(point: Point, stressed: list[str], needed: list[str]) -> Picture:
    marks = (point.board.position[square] for square in SQUARES)
    return Picture(
        tuple(clipped(point.sides.mark_of(mark), 10) if mark else "" for mark in marks),
        tuple(map(SQUARES.index, stressed)),
        tuple(map(SQUARES.index, needed)),
    )


def _printed(printed: str) -> Iterator[Passage]:
    if lines := [clipped(line.expandtabs(), 200) for line in printed.splitlines() if line.strip()]:
        yield Paragraph("On that board it printed:")
        yield Verbatim(tuple(lines))
