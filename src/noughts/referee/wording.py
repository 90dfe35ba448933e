"""A check's report as plain text, for a terminal, a file or `print`."""

from collections.abc import Sequence
from math import inf

from noughts.coach import notes
from noughts.coach.findings import Finding
from noughts.coach.review import Plan, review
from noughts.coach.steps import Step, losing_step, steps_of
from noughts.coach.values import worth
from noughts.coach.words import BY_NUMBER
from noughts.engine.budget import Budget
from noughts.engine.solvers import Solvers
from noughts.position import Position, grid_of
from noughts.record import Record
from noughts.referee.course import FUNCTIONS
from noughts.referee.findings import Findings, LosingGame, Mistake
from noughts.text import counted, listed

EXAMPLES = 3
BOARDS_ACROSS = 5
MEANINGS = {
    "broken": "A fault stopped the check.",
    "beatable": "There is a game that it loses.",
    "unbeatable": "No game beats it, but it has blunders.",
    "perfect": "No game beats it, and it has no blunders.",
}
RECIPE = """
If yours is search(board, depth, mark), on a flat list, playing "O" and returning an index:

    def minimax(board):
        marks = [mark for row in board for mark in row]
        me = "X" if marks.count("X") == marks.count("O") else "O"
        flat = [" " if mark is None else "O" if mark == me else "X" for mark in marks]
        return divmod(search(flat, 0, "O"), 3)"""


def passed(report: Findings) -> bool:
    """Tell whether a bot has no fault and cannot be beaten."""
    return not (report.faults or report.losing_game)


def missing(report: Findings) -> tuple[str, ...]:
    """Return the course's functions that a file lacks."""
    return report.missing or ()


def verdict(report: Findings) -> str:
    """Give the verdict on the moves, and say if the file's other functions have faults."""
    faulty = report.faults and report.verdict != "broken"
    return f"{report.verdict}, with faults" if faulty else report.verdict


def main_point(report: Findings) -> str:
    """Say in one line what matters most."""
    if (game := report.losing_game) and report.verdict == "beatable":
        moves = " ".join(BY_NUMBER.label(Position(), cell) for cell in game.moves)
        return f"Loses as {game.bot.upper()}: {moves}"
    if report.faults:
        return report.faults[0]
    lacks = missing(report)
    return f"Missing: {', '.join(lacks)}" if 0 < len(lacks) < len(FUNCTIONS) - 1 else ""


def full_report(report: Findings, repeat: int = 1) -> str:
    """Give the verdict, then what a student needs to mend the bot, the most serious first."""
    in_python = report.is_a_file
    faults = (
        "\n".join(["Faults", *(f"  - {fault}" for fault in report.faults)]) if report.faults else ""
    )
    if report.wrong_parameters:
        faults += f"\n{RECIPE}"
    loss = _losing_game(report.losing_game, in_python) if report.losing_game else ""
    parts = [f"{verdict(report)}\n{MEANINGS[report.verdict]}"]
    parts += [faults, loss] if report.verdict == "broken" else [loss, faults]
    if report.positions:
        parts.append(
            _mistakes("Blunders (a win or a draw thrown away)", report.blunders, in_python)
        )
    if report.slow_wins:
        title = "No fault, but it could have won sooner"
        parts.append(_mistakes(title, report.slow_wins[:1], in_python, len(report.slow_wins)))
    parts.append(_what_was_tested(report))
    if not in_python and (report.blunders or report.slow_wins):
        parts.append("Boards read row by row, as in x../.o./..., then the side to move.")
    if report.verdict in ("unbeatable", "perfect"):
        parts.append(caveat(repeat))
    return "\n\n".join(filter(None, parts))


def caveat(repeat: int) -> str:
    """Say what a pass proves."""
    asked = f"{counted(repeat, 'answer')} in each position"
    return f"A pass covers the answers given: {asked}. If a bot picks at random, raise --repeat."


def _what_was_tested(report: Findings) -> str:
    """Say how far the check went, and what it could not test."""
    lines = []
    if report.positions:
        lines.append(f"Tested: its moves in {counted(report.positions, 'position')}.")
    if report.missing is not None:
        defined = [name for name in FUNCTIONS if name not in report.missing]
        if set(defined) - {"minimax"}:
            lines.append(f"Tested by the course's rules: {listed(defined, 'and')}.")
        if report.missing:
            lines.append(f"Missing, so not tested: {listed(report.missing, 'and')}.")
    return "\n".join(lines)


def _losing_game(game: LosingGame, in_python: bool) -> str:
    """Draw the game, and explain the move that lost it."""
    record = Record.begin(Position()).play(*game.moves)
    blank = [Finding()] * len(record.positions)
    found = review(Solvers().of(record.start), record, blank, Plan(inf), Budget(inf))
    steps = steps_of(record, found)
    mistake = losing_step(steps, game.bot)
    assert mistake  # the empty board is a draw, so some move lost it
    lines = [f"A shortest losing game, with the bot as {game.bot.upper()}:"]
    for start in range(0, len(steps), BOARDS_ACROSS):
        boards = [_drawn(step, step is mistake) for step in steps[start : start + BOARDS_ACROSS]]
        lines += ["", *(f"  {'    '.join(row)}".rstrip() for row in zip(*boards, strict=True))]
    played = _square(mistake.cell, in_python)
    better = ", ".join(_square(cell, in_python) for cell in mistake.better)
    lines += [
        "",
        f"It went wrong at move {mistake.number}, where it played {played} in",
        f"  {_board(mistake.position, in_python)}",
        notes.punishment(mistake.reached, mistake.line, BY_NUMBER, wins=True),
        f"It should have played {'one of ' if len(mistake.better) > 1 else ''}{better}.",
    ]
    return "\n".join(lines)


def _drawn(step: Step, lost_it: bool) -> list[str]:
    """Draw the board after a move, under its caption."""
    caption = f"Move {step.number}{'??' if lost_it else ''}"
    top, middle, bottom = (
        "|".join(f" {mark or ' '} " for mark in row) for row in step.reached.to_rows()
    )
    return [f"{caption:^11}", top, "---+---+---", middle, "---+---+---", bottom]


def _mistakes(title: str, mistakes: Sequence[Mistake], in_python: bool, count: int = 0) -> str:
    """Give a count, and the simplest few."""
    lines = [f"{title}: {count or len(mistakes):,}"]
    for position, *moves in mistakes[:EXAMPLES]:
        played, best = (f"{_square(move.cell, in_python)}, a {worth(move)}" for move in moves)
        lines += [f"  {_board(position, in_python)}", f"    played {played}; best is {best}"]
    return "\n".join(lines)


def _board(position: Position, in_python: bool) -> str:
    """Write a board as the bot sees one."""
    return str(position.to_rows()) if in_python else str(position).removesuffix(" 3")


def _square(cell: str, in_python: bool) -> str:
    """Write a move as the bot gives one."""
    grid = grid_of(Position())
    return (
        str(grid.places[grid.cells[cell]]) if in_python else f"{cell} (square {grid.label(cell)})"
    )
