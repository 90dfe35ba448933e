"""The report on a player that was asked for its moves, with any notes on its search."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from noughts.coach import tree
from noughts.common.text import counted
from noughts.marker.evidence import Event, Shares
from noughts.marker.figures import Mistake
from noughts.marker.functions.diagnosis import clues
from noughts.marker.functions.games import Interview
from noughts.marker.positions import SQUARES
from noughts.marker.report import (
    Heading,
    Paragraph,
    Passage,
    Report,
    Verbatim,
    untested,
    with_remarks,
)
from noughts.marker.wording import Telling, about_chance, judged

ITS_SEARCH = Heading("About its search")
MOST_FACTS = 3
LARGE_TREE = 65  # positions, the most that four empty squares can give
REMEMBERS = "It keeps something between its moves, so only the boards of its own games count."
NO_PATTERN = "the fault is in its pruning or its cache, so turn those off and check again"
NO_MOVE = "A guess: the best value starts at 0 or -1, so no move beats it, or a return is missing."


def report_on_a_function(
    interview: Interview, cut_short: str, function: str = "", *, searches: bool
) -> Report:
    """A file's moves came from its `function`. A player `searches` if it has a recursion."""
    evidence, survey = interview.evidence, interview.survey
    square = _as_a_pair if function else str
    report = judged(evidence, Telling(square), survey)
    if report.verdict == "untested":
        lost = evidence.sightings.get(Event.NOT_FOLLOWED)
        return untested(str(lost.error) if lost else cut_short)
    remarks = about_chance(evidence) * report.passed + [REMEMBERS] * interview.depends_on_its_past
    if interview.elsewhere:
        remarks.append(f"It fails on a board that its own games never reach. {interview.elsewhere}")
    report, notes = with_remarks(report, remarks), list[Passage]()
    if searches and interview.gave_none:
        notes = [Paragraph(NO_MOVE)]
    elif searches and survey and report.blunders:
        notes = list(_on_its_search(survey, report, function, square))
    return replace(report, passages=(*report.passages, *notes))


def _as_a_pair(cell: str) -> str:
    return str(divmod(SQUARES.index(cell), 3))


def _on_its_search(
    survey: Shares, report: Report, function: str, square: Callable[[str], str]
) -> Iterator[Passage]:
    """Give what its wrong moves have in common, and the smallest, with the tree under it."""
    found, smallest = clues(survey, report.blunders)[:MOST_FACTS], report.blunders[0]
    guess = next((clue.guess for clue in found if clue.guess), NO_PATTERN)
    yield ITS_SEARCH
    count = counted(len(report.blunders), "wrong move")
    facts = " ".join(clue.fact for clue in found)
    yield Paragraph(f"Asked about every board, it has {count}. {facts}".strip())
    yield Paragraph(f"A guess: {guess}. The smallest wrong move is:")
    yield Verbatim(_call(smallest, function, square))
    remarks = {smallest.played.cell: "it played this", smallest.best.cell: "best"}
    draw = partial(tree.drawn, smallest.position, square, remarks=remarks)
    yield Paragraph(tree.KEY)
    if tree.size(smallest.position) <= LARGE_TREE:
        yield _unindented(draw())
    else:
        yield from (_unindented(draw(depth=1)), Paragraph("The whole tree:"))
        yield _unindented(draw(repeats=False))._replace(is_long=True)


def _unindented(lines: list[str]) -> Verbatim:
    return Verbatim(tuple(line.removeprefix("  ") for line in lines))


def _call(mistake: Mistake, function: str, square: Callable[[str], str]) -> tuple[str, str]:
    """Write a question as the bot is asked it, with its answer and a better one."""
    position, *moves = mistake
    played, best = (
        f"{square(cell)}, a {value}{f' at depth {plies}' if plies else ''}"
        for cell, value, plies in moves
    )
    asked = f"minimax({position.to_rows()})" if function else str(position)
    if function == "choose":
        asked = f"choose({position.to_rows()}, [{', '.join(map(square, position.moves))}])"
    return asked, f"gave {played} for {position.turn.upper()}. Best is {best}."
