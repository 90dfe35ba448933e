"""Typing what a careless person would: a taken square, a word, nothing, a square off the board.

A program may refuse these in any way that it likes, even by passing the turn on. So each is
followed by a proper move, and only the boards that are printed count.
"""

import re
from collections.abc import Iterator, Sequence

from noughts.common.errors import UntestableError
from noughts.marker.dialogue.marks import MarkReader, holds
from noughts.marker.dialogue.offers import ENTER, PAUSES
from noughts.marker.dialogue.program import Program
from noughts.marker.dialogue.rounds import Round
from noughts.marker.evidence import Event, Point, Run, Sighting
from noughts.marker.positions import SQUARES

WORD = "zzz"
MAY_MEAN_QUIT = ENTER, "0"
NO_SLIP_MARKS = 5, 3, 1, 7  # squares that Python would not take a 0 or a -1 for


async def try_slips(point: Point, reader: MarkReader, games: Round) -> None:
    """Try those that have not been, for the side whose turn it is. A hang here ends no game."""
    hangs, board, names = games.program.hangs, point.board, reader.controls.names
    taken = [
        ((board.position[cell], cell), names[at], Event.PERSON_OVERWRITES, Event.TAKEN_STOPS_IT)
        for at, cell in enumerate(SQUARES)
        if board.position[cell]
    ]
    typos = [(typo, typo, Event.TYPO_IS_MARKED, Event.TYPO_STOPS_IT) for typo in _typos(names)]
    for name, answers, marked, stopped in (*taken, *typos):
        key, has_failed = (
            (point.sides, board.turn, name),
            {marked, stopped} & {*games.evidence.sightings},
        )
        if key not in games.tried and not has_failed:
            games.tried.add(key)
            await _try(point, answers, (marked, stopped), reader, games)
    games.program.hangs = hangs


def _typos(names: Sequence[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    """Yield each slip as the first part of the centre's name, with any second part as it is."""
    first, *rest = names[4]
    digits = sorted({digit for name in names for digit in re.findall(r"\d", name[0])})
    off = [str(int(digits[-1]) + 1), *["0"] * (digits[0] == "1")] if digits else []
    beside = [re.sub(r"\d", number, first, count=1) for number in off]
    for typo in WORD, ENTER, *(beside or ["z" * len(first)]):
        yield typo, *rest


async def _try(
    point: Point,
    answers: tuple[str, ...],
    events: tuple[Event, Event],
    reader: MarkReader,
    games: Round,
) -> None:
    assert point.run
    program, evidence, (marked, stopped) = games.program, games.evidence, events
    run = await _slip(program, point.run, answers, reader)
    slipped, asked = await program.step(run), await program.step(point.run)
    square = next(at for at in NO_SLIP_MARKS if not point.board.position[SQUARES[at]])
    after = await reader.controls.move(program, run, square) if slipped.asks else None
    is_asked_again = slipped.site and asked.site and slipped.site[:1] == asked.site[:1]
    fault = slipped.fault or (after.last.fault if after and is_asked_again else None)
    printed = [(await program.step(step)).printed for step in run.steps[len(point.run.typed) :]]
    had = reader.marks(point.board)
    expected = reader.people(had) | 1 << square

    def is_spoilt(printed: str) -> bool:
        shown = [
            marks
            for marks in reader.boards(printed)
            if holds(marks.mine | marks.theirs, had.mine | had.theirs)
        ]
        return any(
            not (holds(marks.mine, had.mine) and holds(marks.theirs, had.theirs))
            or not holds(expected, reader.people(marks))
            for marks in shown
        )

    is_sure = False
    if is_spoilt("\n".join(printed)):
        evidence.note(marked, Sighting(point, run))
    elif after and is_asked_again and is_spoilt(after.printed):
        evidence.note(marked, Sighting(point, after.run))
    elif isinstance(fault, UntestableError):
        pass
    elif fault or not (slipped.asks or answers[0] in MAY_MEAN_QUIT):
        last = after.run if after and not slipped.fault else run
        evidence.note(stopped, Sighting(point, last, fault))
    elif after:
        shown = reader.boards(after.printed)
        is_sure = any((mine | theirs) >> square & 1 for mine, theirs in shown)
        is_sure &= not is_spoilt(after.printed)
    else:
        return  # it has taken that for a way to leave
    evidence.rule_out(marked if marked is Event.PERSON_OVERWRITES else stopped, is_sure=is_sure)


async def _slip(program: Program, start: Run, answers: tuple[str, ...], reader: MarkReader) -> Run:
    """Type a slip, any second part that is still asked for, and Enter at any pause."""
    run, first = start.then(answers[0]), await program.step(start)
    if answers[1:]:
        second = await program.step(start.then(reader.controls.names[4][0]))
        if (await program.step(run)).site == second.site and (
            await program.step(run)
        ).question != first.question:
            run = run.then(answers[1])
    reply = await program.step(run)
    if reply.asks and reply.site != first.site:
        onward = await program.step(run.then(ENTER))
        is_a_pause = PAUSES.search(reply.printed[-200:]) or reply.site in reader.controls.pauses
        return run.then(ENTER) if is_a_pause and onward.asks else run
    return run
