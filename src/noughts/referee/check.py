"""Checking a player of any kind: a function, a level, a file or a program."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from os import PathLike, fspath
from random import Random
from typing import TYPE_CHECKING

from noughts.engine.budget import carry_on
from noughts.errors import AnswerError, BotError, BotTimeoutError
from noughts.game import Player
from noughts.opponents import BotKind, Computer, OutsideBot, is_python
from noughts.players.roster import BotOptions, ready_to_play
from noughts.position import Position
from noughts.referee.findings import Clue, Findings
from noughts.referee.interview import interview, questions
from noughts.text import printable

if TYPE_CHECKING:
    from noughts.players.bots import Bot

FRESH_STARTS = 3
AFRESH = "Started afresh, with nothing asked before"
CHANCE = Clue("It uses random numbers, so the same call may give another move.")
MEMORY = (
    "unless it picks at random, something is kept between calls: a cache whose key leaves out"
    " whose turn it is, or a board that is global or a default argument"
)
NO_MOVE = Clue(
    "It returns None while the game is still on.",
    "the best value starts at 0 or -1, so that no move beats it, or a return is missing",
)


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

    is_slow = False

    def counted(position: Position) -> str | int:
        nonlocal is_slow
        on_answer()
        try:
            return bot(position)
        except BotTimeoutError:
            is_slow = True
            raise

    try:
        with ready_to_play(player, rng, options) as bot:
            found = interview(counted, repeat)
            faults = course_faults(bot) if isinstance(bot, PythonBot) else []
            report = _as_a_report(found, faults)
            if isinstance(bot, PythonBot):
                report.is_a_file, report.wrong_parameters = True, bot.wrong_parameters
                if bot.functions is not None:
                    report.missing = tuple(name for name in FUNCTIONS if name not in bot.functions)
                report.clues += (NO_MOVE,) if bot.gave_none else ()
            if isinstance(bot, Bot) and not is_slow:
                is_random = found.blunders and bot.has_drawn_lots()
                report.clues = (
                    (CHANCE,) if is_random else _asked_afresh(bot, found)
                ) + report.clues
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


def _asked_afresh(bot: "Bot", found: Findings) -> tuple[Clue, ...]:
    """Start a bot anew for a few of the positions where it went wrong, and see if it does again."""
    with suppress(BotError):
        if found.verdict == "broken" and found.positions:
            bot.close()
            bot(questions()[found.positions])
            return (Clue(f"{AFRESH}, it does give a move there.", MEMORY),)
        for at, (position, played, _) in enumerate(found.blunders[:FRESH_STARTS]):
            bot.close()
            if bot(position) != played.cell:
                which = "a board that it got wrong" if at else "that board"
                return (Clue(f"{AFRESH}, it answers {which} differently.", MEMORY),)
    return ()
