"""The commands that judge bots: `check` and `match`."""

from argparse import Namespace
from contextlib import ExitStack, closing
from multiprocessing.pool import ThreadPool
from random import Random

import noughts
from noughts.cli.flags import rules_from
from noughts.console.progress import Progress
from noughts.console.terminal import print_json
from noughts.console.verdicts import show_class, show_match, show_report
from noughts.errors import BotError
from noughts.position import Position
from noughts.referee.bots import PythonBot
from noughts.referee.check import Report, every_position
from noughts.referee.entrants import Entrant, read_player
from noughts.referee.match import play_match


def check(arguments: Namespace) -> int:
    """Check each bot, as many at once as there are cores."""
    players = [read_player(text) for text in arguments.players]
    questions = arguments.repeat * sum(bool(position.moves) for position in every_position())
    progress = Progress("Checking", "moves", questions * len(players))

    def check_one(player: str) -> Report:
        """Check one bot's moves and, if it is a file, its other functions."""
        asked = 0

        def counted(position: Position) -> str | int:
            """Ask for a move, and show that."""
            nonlocal asked
            asked += 1
            progress.advance()
            return entrant(position)

        try:
            with closing(Entrant(player, Random(arguments.seed), arguments.time)) as entrant:
                report = noughts.check(counted, repeat=arguments.repeat)
                audit = entrant.bot.audit() if isinstance(entrant.bot, PythonBot) else []
                return report._replace(faults=(*report.faults, *audit))
        except BotError as error:
            return Report("broken", 0, (), (), None, (str(error),))
        finally:
            progress.advance(questions - asked)

    # Threads are enough, as the bots think in their own processes. These are daemons, so that
    # Ctrl-C does not wait for them.
    with closing(progress), ThreadPool() as pool:
        reports = pool.map(check_one, players, chunksize=1)

    if arguments.json:
        for player, report in zip(players, reports, strict=True):
            print_json({"player": player, **_report_fields(report)})
    elif len(players) == 1:
        show_report(players[0], reports[0], arguments.repeat)
    else:
        show_class(players, reports, arguments.repeat)
    return int(any(report.faults or report.losing_game for report in reports))


def match(arguments: Namespace) -> None:
    """Play two players against each other."""
    players, rules = [read_player(text) for text in arguments.players], rules_from(arguments)
    rng, results = Random(arguments.seed), []
    with ExitStack() as stack:
        one, two = (stack.enter_context(closing(Entrant(p, rng, arguments.time))) for p in players)
        progress = stack.enter_context(closing(Progress("Playing", "games", arguments.games)))
        for result in play_match((one, two), rules, arguments.games):
            results.append(result)
            progress.advance()
    if not arguments.json:
        show_match(players, results)
        return
    winners = [result.winner for result in results]
    reasons = [
        [result.forfeit for result in results if result.forfeit and result.winner != side]
        for side in (0, 1)
    ]
    fields: dict[str, object] = {
        "players": players,
        "wins": [winners.count(0), winners.count(1)],
        "draws": winners.count(None),
        "forfeits": [len(own) for own in reasons],
        "forfeit_reasons": reasons,
    }
    print_json(fields)


def _report_fields(report: Report) -> dict[str, object]:
    """Turn a report into JSON's terms, with counts in place of the mistakes."""
    return report._asdict() | {
        "blunders": len(report.blunders),
        "slow_wins": len(report.slow_wins),
        "losing_game": report.losing_game and report.losing_game._asdict(),
    }
