"""A check's report as plain text, for a terminal, a file or `print`."""

from collections.abc import Sequence
from functools import partial

from noughts.bots.python_bot import COURSE
from noughts.coach import tree
from noughts.coach.words import BY_NUMBER
from noughts.common.text import counted, listed
from noughts.marker.figures import Mistake
from noughts.marker.findings import Remedy, Report
from noughts.position import Position, grid_of
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.grid import grid_for

MOST_FACTS = 3
LARGE_TREE = 65  # positions, the most that four empty squares can give
SHORT_TREE = 12  # lines; a longer one comes last, to leave the first screen to the rest
AT_A_TERMINAL = {
    Remedy.GIVE_ANSWERS: "--answers gives what to type at its opening questions, such as Ann,X,1.",
    Remedy.ADD_CHOOSE: "It could be checked through a choose(board, moves), as the starter is.",
}
ON_THE_PAGE = {
    Remedy.GIVE_ANSWERS: "Put what its opening questions need under Answers, such as Ann,X,1.",
    Remedy.ADD_CHOOSE: "It could be checked through a choose(board, moves), as the starter is.",
}
NO_PATTERN = "the fault is in its pruning or its cache, so turn those off and check again"


def verdict(report: Report) -> str:
    """Give the verdict on the moves, and say if the file's other functions have faults."""
    faulty = report.faults and report.verdict != "broken"
    return f"{report.verdict}, with faults" if faulty else report.verdict


def note(report: Report) -> str:
    """Say in one line what matters most, and then whatever else the reader must know."""
    point, lacks = "", _missing(report)
    if report.remedy:
        point = f"{report.point} {AT_A_TERMINAL[report.remedy]}"
    elif report.point and report.verdict != "broken":
        point = " ".join([report.point, *report.faults[:1]])
    elif (game := report.losing_game) and report.verdict == "beatable":
        moves = " ".join(BY_NUMBER.label(Position(), cell) for cell in game.moves)
        point = f"Loses as {game.bot.upper()}: {moves}"
    elif report.faults:
        point = report.faults[0]
    elif lacks:
        point = f"Missing: {', '.join(lacks)}"
    if point and report.remarks:
        point = f"{point.removesuffix('.')}."
    return " ".join(filter(None, [point, *report.remarks]))


def full_report(report: Report, *, for_a_screen: bool = False, commands: bool = True) -> str:
    """Give the verdict, then what a student needs to mend the bot, the likeliest cause first.

    Somebody who has no terminal is told of no `commands`.
    """
    parts, appendix = [verdict(report), _faults(report), "\n".join(report.remarks)], ""
    if report.remedy:
        parts.append((AT_A_TERMINAL if commands else ON_THE_PAGE)[report.remedy])
    if report.tested_as != "function":
        parts.append(report.account)
        if commands and (game := report.losing_game):
            command = review_command(GameType.sized(), game.moves)
            parts.append(f"To go through that game, with X for whoever started:\n  {command}")
        return "\n\n".join(filter(None, parts))
    if report.blunders and report.verdict != "broken":
        drawing, appendix = _tree(report.blunders[0], bool(report.function), for_a_screen)
        parts += [_evidence(report), drawing]
    parts.append(_clues(report))
    if game := report.losing_game:
        command = review_command(GameType.sized(), game.moves)
        parts.append(f"To see a game that it loses as {game.bot.upper()}:\n  {command}" * commands)
    elif report.verdict != "broken":
        parts.append("No game from the empty board beats it.")
    if report.slow_wins and report.verdict == "perfect":
        count = counted(len(report.slow_wins), "position")
        call = _call(report.slow_wins[0], report.function)
        parts.append(f"No fault, but it could win sooner in {count}, such as:\n{call}")
    if lacks := _missing(report):
        parts.append(f"Missing, so not tested: {listed(lacks, 'and')}.")
    return "\n\n".join(filter(None, [*parts, appendix]))


def review_command(board: GameType, moves: Sequence[str], first: Mark = Mark.X) -> str:
    typed = " ".join(map(grid_for(board.rules).label, moves))
    words = f'noughts review --moves "{typed}"', board.flags, "--first o" if first == Mark.O else ""
    return " ".join(filter(None, words))


def _missing(report: Report) -> tuple[str, ...]:
    """Return the course's functions that a file lacks, unless it has only ever had one."""
    return report.missing if len(report.missing) < len(COURSE) - 1 else ()


def _faults(report: Report) -> str:
    """List the faults. Those of the other functions come before the one that stopped the check."""
    if not report.faults:
        return report.point if report.verdict == "untested" else ""
    if report.tested_as == "dialogue":
        return "\n".join(["To mend:", *(f"  - {fault}" for fault in report.faults)])
    stopped = report.verdict == "broken"
    faults = (*report.faults[1:], report.faults[0]) if stopped else report.faults
    comes_first = len(faults) > 1 if stopped else bool(report.blunders)
    title = "Mend these from the top, as one may explain the rest:" if comes_first else "To mend:"
    return "\n".join([title, *(f"  - {fault}" for fault in faults)])


def _evidence(report: Report) -> str:
    title = "It has one wrong move, which gives away a win or a draw:"
    if (count := len(report.blunders)) > 1:
        title = f"It has {count:,} wrong moves, which give away a win or a draw. The smallest:"
    return f"{title}\n{_call(report.blunders[0], report.function)}"


def _call(mistake: Mistake, function: str) -> str:
    """Write a question as the bot is asked it, with its answer and a better one."""
    position, *moves = mistake
    played, best = (
        f"{_square(cell, bool(function))}, a {value}{f' at depth {plies}' if plies else ''}"
        for cell, value, plies in moves
    )
    asked = f"minimax({position.to_rows()})" if function else str(position)
    if function == "choose":
        legal = ", ".join(_square(move, in_python=True) for move in position.moves)
        asked = f"choose({position.to_rows()}, [{legal}])"
    return f"  {asked}\n  gave {played} for {position.turn.upper()}. Best is {best}."


def _tree(mistake: Mistake, in_python: bool, for_a_screen: bool) -> tuple[str, str]:
    """Draw the game tree under a mistake: what fits the first screen, and what must come last."""
    position, played, best = mistake
    remarks = {played.cell: "it played this", best.cell: "best"}
    draw = partial(tree.drawn, position, partial(_square, in_python=in_python), remarks=remarks)
    if (size := tree.size(position)) <= LARGE_TREE:
        whole = "\n".join([tree.KEY, *draw()])
        return (whole, "") if size <= SHORT_TREE else ("", whole)
    top, lines = "\n".join([tree.KEY, *draw(depth=1)]), draw(repeats=False)
    if for_a_screen:  # where it would scroll the rest away
        return top, f"For the whole tree, of {len(lines):,} lines, add > report.txt to the command."
    return top, "\n".join(["The whole tree:", *lines])


def _clues(report: Report) -> str:
    """Give what the errors have in common and, unless a fault is a likelier cause, a guess."""
    facts = " ".join(clue.fact for clue in report.clues[:MOST_FACTS])
    if len(report.faults) > (report.verdict == "broken"):
        return facts
    usual = NO_PATTERN if report.blunders and report.verdict != "broken" else ""
    guess = next((clue.guess for clue in report.clues[:MOST_FACTS] if clue.guess), usual)
    return f"{facts}\nA guess: {guess}.".strip() if guess else facts


def _square(cell: str, in_python: bool) -> str:
    grid = grid_of(Position())
    return str(grid.places[grid.cells[cell]]) if in_python else cell
