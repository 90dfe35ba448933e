"""The reports of `check` and `match`, for people."""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import inf

from noughts.coach import words
from noughts.coach.review import losing_step, review
from noughts.console.drawing import side_by_side, table
from noughts.console.terminal import say, styled
from noughts.grid import grid_of
from noughts.position import Position
from noughts.referee.check import LosingGame, Mistake, Report
from noughts.referee.entrants import is_file
from noughts.referee.match import Result
from noughts.rules import STANDARD
from noughts.text import clipped, counted, printable

EXAMPLES = 3
MEANINGS = {
    "broken": "A fault stopped the check.",
    "beatable": "There is a game that it loses.",
    "unbeatable": "No game beats it, but it has blunders.",
    "perfect": "No game beats it, and it has no blunders.",
}


def show_report(player: str, report: Report, repeat: int) -> None:
    """Give the verdict, then what a student needs to mend the bot."""
    print(styled(f"{printable(player)}: {_verdict(report)}", "bold"))
    print(MEANINGS[report.verdict])
    if report.losing_game:
        _show_losing_game(report.losing_game, is_file(player))
    if report.faults:
        print(styled("\nFaults", "bold"))
        for fault in report.faults:
            say(f"- {fault}", indent="  ")
    if report.positions:
        print(f"\nIt answered {counted(report.positions, 'position')}.")
        _show_mistakes("Blunders (a win or a draw thrown away)", report.blunders, player)
        _show_mistakes("Slow wins (a quicker win passed over)", report.slow_wins, player)
    if report.blunders or report.slow_wins or re.search("[.xo]{3}/", "".join(report.faults)):
        print("\nBoards read row by row, as in x../.o./..., then the side to move.")
    if report.verdict in ("unbeatable", "perfect"):
        print()
        say(_caveat(repeat))


def show_class(players: Sequence[str], reports: Sequence[Report], repeat: int) -> None:
    """Give one row for each bot."""
    rows: list[list[str | int]] = []
    for player, report in zip(players, reports, strict=True):
        mistakes = report.blunders, report.slow_wins
        counts: list[str | int] = ["-" if report.verdict == "broken" else len(m) for m in mistakes]
        note = clipped(report.faults[0], 70) if report.faults else ""
        if (game := report.losing_game) and report.verdict == "beatable":
            moves = " ".join(words.square(Position(), cell) for cell in game.moves)
            note = f"Loses as {game.bot.upper()}: {moves}"
        rows.append([printable(player), _verdict(report), *counts, note])
    print(table(("Bot", "Verdict", "Blunders", "Slow wins", "Note"), rows), end="\n\n")
    say(f"Check a bot on its own for the full report. {_caveat(repeat)}")


def show_match(players: Sequence[str], results: Sequence[Result]) -> None:
    """Give the score, then each forfeit with its reason."""
    winners = [result.winner for result in results]
    rows: list[list[str | int]] = [
        [printable(player), winners.count(side), winners.count(1 - side), winners.count(None)]
        for side, player in enumerate(players)
    ]
    print(table(("Player", "Wins", "Losses", "Ties"), rows))
    forfeits = defaultdict(list)
    for number, (winner, reason) in enumerate(results, start=1):
        if reason and winner is not None:
            forfeits[printable(players[1 - winner]), reason].append(str(number))
    for (player, reason), games in forfeits.items():
        numbers = ", ".join(games if len(games) < 9 else [*games[:3], "...", games[-1]])
        print(f"\n{player} forfeited {counted(len(games), 'game')} (no. {numbers}):")
        say(reason, indent="  ")


def _verdict(report: Report) -> str:
    """Give the verdict on the moves, and say if the file's other functions have faults."""
    faulty = report.faults and report.verdict != "broken"
    return f"{report.verdict}, with faults" if faulty else report.verdict


def _show_losing_game(game: LosingGame, with_pairs: bool) -> None:
    """Draw the game, and explain the move that lost it."""
    steps = review(Position(), game.moves, inf)
    mistake = losing_step(steps, game.bot)
    assert mistake  # the empty board is a draw, so some move lost it
    print(f"\nA shortest losing game, with the bot as {game.bot.upper()}:")
    boards = []
    for step in steps:
        caption = f"{step.position.turn.upper()} on {words.square(step.position, step.cell)}"
        caption = f"{step.number}. {caption}{'?' * (step == mistake)}"
        boards.append((caption, step.reached, step.cell))
    print(side_by_side(boards))
    better = ", ".join(_square(cell, with_pairs) for cell in mistake.better)
    say(
        f"It went wrong at move {mistake.number}, in {_board(mistake.position)}, where it played"
        f" {_square(mistake.cell, with_pairs)}. {mistake.punishment}"
    )
    say(f"It should have played {'one of ' * (len(mistake.better) > 1)}{better}.")


def _show_mistakes(title: str, mistakes: Sequence[Mistake], player: str) -> None:
    """Give a count, and the simplest few."""
    print(f"{title}: {len(mistakes):,}")
    for position, *moves in mistakes[:EXAMPLES]:
        played, best = (f"{_square(m.cell, is_file(player))}, a {words.worth(m)}" for m in moves)
        print(f"  {_board(position)}: played {played}; best is {best}")


def _board(position: Position) -> str:
    """Write a 3x3 position without its line length."""
    return str(position).removesuffix(" 3")


def _square(cell: str, with_pair: bool) -> str:
    """Give a square's number and, for a `.py` bot, its (row, column) as that bot writes it."""
    grid = grid_of(STANDARD)
    return f"{grid.label(cell)} {grid.places[grid.read(cell)]}" if with_pair else grid.label(cell)


def _caveat(repeat: int) -> str:
    """Say what a pass proves."""
    asked = f"{counted(repeat, 'answer')} in each position"
    return f"A pass covers the answers given: {asked}. If a bot picks at random, raise --repeat."
