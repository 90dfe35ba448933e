"""Checking a player of any kind: a function, a level, a file or a program."""

from collections.abc import Callable, Sequence
from os import PathLike, fspath
from random import Random

from noughts.engine.budget import carry_on
from noughts.errors import AnswerError, BotError
from noughts.game import Player
from noughts.opponents import BotKind, Computer, OutsideBot, is_python
from noughts.players.roster import BotOptions, ready_to_play
from noughts.position import Position
from noughts.referee.findings import Findings
from noughts.referee.interview import interview
from noughts.text import printable


class Report(Findings):
    """The findings of `check`, which can be printed."""

    def __repr__(self) -> str:
        """Count the mistakes, of which there may be thousands."""
        counts = f"blunders: {len(self.blunders)}, slow wins: {len(self.slow_wins)}"
        return f"<Report: {self.verdict}, {counts}, faults: {list(self.faults)}>"

    def __str__(self) -> str:
        """Write the report for people."""
        from noughts.referee.wording import full_report

        return full_report(self)


def check(player: Player | str | PathLike[str], *, repeat: int = 1) -> Report:
    """Ask a player `repeat` times in each unfinished 3x3 position, and judge it by the worst.

    The player is a function, or the path of a Python file. The first exception or illegal move
    ends the check, with the verdict `broken`.
    """
    if repeat < 1:
        raise ValueError(f"repeat is at least 1, not {repeat}")
    if not isinstance(player, str | PathLike):
        return _as_a_report(interview(player, repeat))
    if not is_python(path := fspath(player)):
        raise AnswerError(f"{printable(path)} is not a .py file or a notebook.")
    return check_computer(OutsideBot(BotKind.FILE, path), repeat, Random(), BotOptions())


def check_computer(
    player: Computer,
    repeat: int,
    rng: Random,
    options: BotOptions,
    on_answer: Callable[[], None] = carry_on,
) -> Report:
    """Check the moves of a level or a bot and, if it is a file, its other functions."""
    from noughts.players.bots import Bot
    from noughts.players.python_bot import PythonBot
    from noughts.referee.course import FUNCTIONS, course_faults
    from noughts.referee.symptoms import all_clues

    def counted(position: Position) -> str | int:
        on_answer()
        return bot(position)

    try:
        with ready_to_play(player, rng, options) as bot:
            found = interview(counted, repeat)
            report = _as_a_report(found, course_faults(bot) if isinstance(bot, PythonBot) else [])
            if isinstance(bot, PythonBot):
                report.is_a_file, report.wrong_parameters = True, bot.wrong_parameters
                if bot.functions is not None:
                    report.missing = tuple(name for name in FUNCTIONS if name not in bot.functions)
            if isinstance(bot, Bot):
                report.clues = all_clues(bot, found)
            return report
    except BotError as error:
        return broken(str(error))


def broken(fault: str) -> Report:
    """Report on a bot that could not be asked anything."""
    return Report("broken", 0, (), (), None, (fault,))


def _as_a_report(found: Findings, more_faults: Sequence[str] = ()) -> Report:
    """Let findings be printed."""
    report = Report(*found._replace(faults=(*found.faults, *more_faults)))
    report.clues = found.clues
    return report
