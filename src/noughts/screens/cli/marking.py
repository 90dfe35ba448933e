"""The commands that judge bots: `check` and `match`."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing
from math import comb
from pathlib import Path
from random import Random

from noughts.bots.commands import ensure_present, find_program
from noughts.bots.starting import BotOptions, ensure_python_starts
from noughts.common.errors import AnswerError, BotError
from noughts.common.text import printable
from noughts.common.waiting import at_once
from noughts.marker.asking import SECONDS_IN_ALL, USUAL_SEED, Asking
from noughts.marker.check import check_computer
from noughts.marker.marks import SPREADSHEET_HEADER, file_names, report_on_nothing, spreadsheet_row
from noughts.marker.parallel import as_finished
from noughts.marker.report import Report
from noughts.marker.report_page import report_page
from noughts.marker.submissions.roll import Entry, roll_of
from noughts.marker.tournament.in_processes import TournamentInProcesses
from noughts.marker.tournament.match import USUAL_GAMES, MatchResult, Played, Schedule
from noughts.rules.game_type import GameType
from noughts.screens.cli import marks_table, standings_table
from noughts.screens.cli.flags import board_from
from noughts.screens.cli.moves import openings
from noughts.screens.console.progress import Progress
from noughts.screens.console.tables import print_csv_header, print_csv_row
from noughts.screens.console.terminal import print_json, say, styled, warn

POSITIONS = 4_520  # about as many steps as a check takes


def check(arguments: Namespace) -> int:
    with roll_of(arguments.players, GameType.sized(), warn, arguments.assignment) as entries:
        return _check(entries, arguments)


def _check(entries: Sequence[Entry], arguments: Namespace) -> int:
    """Print the results. JSON and CSV keep the order of the arguments; a table does not wait."""
    options = _bot_options(arguments, entries)
    paths = _report_paths(entries, arguments.reports)
    table, for_programs = marks_table.ClassTable(entries), arguments.json or arguments.csv
    reports: dict[int, Report] = {}
    unprinted = list(range(len(entries))) if for_programs else []

    def print_for_programs(index: int) -> None:
        if arguments.csv:
            print_csv_row(spreadsheet_row(entries[index], reports[index]))
        else:
            print_json({"player": entries[index].given, **_report_fields(reports[index])})

    if arguments.csv:
        print_csv_header(SPREADSHEET_HEADER)
    elif len(entries) > 1 and not for_programs:
        print(styled(table.header, "bold"), flush=True)
    try:
        for index, report in _checked(entries, arguments, options):
            entry, reports[index] = entries[index], report
            if paths:
                paths[index].write_text(f"{printable(entry.given)}: {report}\n", encoding="utf-8")
                paths[index].with_suffix(".html").write_text(
                    report_page(entry, report), "utf-8", "replace"
                )
            while unprinted and unprinted[0] in reports:
                print_for_programs(unprinted.pop(0))
            if not for_programs and len(entries) == 1:
                marks_table.show_report(entry, report)
            elif not for_programs:
                print(table.row(entry, report))
            elif sys.stderr.isatty() and not sys.stdout.isatty():
                warn(table.row(entry, report))
    finally:  # after Ctrl-C, those that were waiting for a slower bot
        for index in sorted(reports.keys() & unprinted):
            print_for_programs(index)
    if len(entries) > 1 and not for_programs:
        print()
        where = (
            f"The reports are in {printable(arguments.reports)}."
            if paths
            else "--reports DIR saves a full report on each."
        )
        say(where)
    return 0 if all(report.passed for report in reports.values()) else 1


def match(arguments: Namespace) -> None:
    board = board_from(arguments)
    has_size = bool(arguments.board or arguments.variant)
    with roll_of(arguments.players, board, warn, arguments.assignment) as entries:
        book = openings(arguments.openings, board, has_size=has_size) if arguments.openings else []
        plan = Schedule(board, arguments.games or 2 * len(book) or USUAL_GAMES, book)
        scores = _played(entries, plan, arguments)
    labels = [entry.label for entry in entries]
    if arguments.json:
        for score in scores:
            print_json(_score_fields(score, labels))
    elif arguments.csv:
        standings_table.print_spreadsheet(entries, scores)
    else:
        if arguments.list:
            print()
        standings_table.show_scores(labels, scores, board)


def _played(entries: Sequence[Entry], plan: Schedule, arguments: Namespace) -> list[MatchResult]:
    """Play the games, with their progress and any list of them."""
    options = _bot_options(arguments, entries)
    players = {
        at: (entry.player, options._replace(submission=entry.submission))
        for at, entry in enumerate(entries)
        if entry.player
    }
    for entry in entries:
        if entry.player:
            ensure_present(entry.player)
        else:
            warn(f"{printable(entry.title)} does not play. {entry.problem}")
    if len(players) < 2:
        raise AnswerError("A match needs two players or more.")
    tournament = TournamentInProcesses(players, plan, Random(_seed(arguments, entries)))
    for at, remark in at_once(tournament.enter()):
        warn(f"{printable(entries[at].label)}{remark}")
    progress = Progress("Playing", "games", plan.games * comb(len(tournament.players), 2))

    def on_game(sides: tuple[int, int], game: Played) -> None:
        pair = entries[sides[0]].label, entries[sides[1]].label
        progress.advance()
        if arguments.list:
            with progress.paused():
                if arguments.json:
                    print_json(_game_fields(pair, game))
                else:
                    (warn if arguments.csv else print)(
                        standings_table.game_told(pair, game, plan.board)
                    )

    with closing(progress):
        return at_once(tournament.play(on_game))


def _bot_options(arguments: Namespace, entries: Sequence[Entry]) -> BotOptions:
    """Check the flags that say how bots are run, and that these bots can be run so."""
    try:
        python = find_program(arguments.python) if arguments.python else sys.executable
    except BotError as error:
        raise AnswerError(f"--python: {error}") from None
    options = BotOptions(arguments.time, arguments.deadline, python, arguments.trust)
    if files := [entry.submission for entry in entries if entry.submission]:
        ensure_python_starts(options, is_alone=files[0].is_alone)
    return options


def _seed(arguments: Namespace, entries: Sequence[Entry]) -> int | None:
    """A class's match is for marks, so it is the same each time."""
    is_a_class = any(entry.in_a_class for entry in entries)
    return USUAL_SEED if arguments.seed is None and is_a_class else arguments.seed


def _report_paths(entries: Sequence[Entry], folder: str | None) -> list[Path]:
    """Make the folder for the reports now, and not after the first slow check."""
    if folder is None:
        return []
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise AnswerError(
            f"Cannot make the folder {printable(folder)}: {error.strerror}."
        ) from None
    return [Path(folder, f"{name}.txt") for name in file_names(entries)]


def _checked(
    entries: Sequence[Entry], arguments: Namespace, options: BotOptions
) -> Iterator[tuple[int, Report]]:
    """Yield each report as it is ready, with the progress bar out of the way."""
    asked, seed = POSITIONS, USUAL_SEED if arguments.seed is None else arguments.seed
    seconds = max(SECONDS_IN_ALL, 10 * (arguments.time or 0))
    with closing(Progress("Checking", "positions", asked * len(entries))) as progress:

        def check_one(entry: Entry) -> Report:
            left = asked  # each bot has an equal share of the bar, however it is checked

            def advance(steps: int = 1) -> None:
                nonlocal left
                progress.advance(min(steps, left))
                left = max(0, left - steps)

            asking = Asking(arguments.repeat, arguments.answers, advance, seed, seconds)
            if (player := entry.player) is None:
                report = report_on_nothing(entry)
            else:
                own = options._replace(submission=entry.submission)
                report = check_computer(player, asking, own)
            advance(left)
            return report

        for finished in as_finished(check_one, entries):
            with progress.paused():
                yield finished


def _report_fields(report: Report) -> dict[str, object]:
    """Turn a report into JSON's terms, with counts in place of the mistakes."""
    return {
        "verdict": report.verdict,
        "positions": report.positions,
        "blunders": len(report.blunders),
        "slow_wins": len(report.slow_wins),
        "losing_game": report.losing_game and report.losing_game._asdict(),
        "faults": report.faults,
        "passed": report.passed,
        "missing": report.missing,
        "tested_as": report.tested_as,
        "wins_taken": report.wins_taken,
        "blocks_made": report.blocks_made,
        "steps": report.steps,
    }


def _game_fields(players: tuple[str, str], game: Played) -> dict[str, object]:
    sides = {"x": players[game.x], "o": players[1 - game.x]}
    return {**sides, "first": game.first, "moves": game.moves, "result": game.result}


def _score_fields(score: MatchResult, labels: Sequence[str]) -> dict[str, object]:
    one, other = score.sides
    reasons = [[str(game.forfeit) for game in side.forfeits] for side in score.sides]
    return {
        "players": [labels[at] for at in score.players],
        "wins": [one.wins, other.wins],
        "draws": one.draws,
        "forfeits": [len(own) for own in reasons],
        "forfeit_reasons": reasons,
    }
