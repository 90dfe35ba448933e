"""Clues that a bot's answers do not hold, and for which it must be asked again."""

from contextlib import suppress

from noughts.bots.line_bot import Bot
from noughts.bots.python_bot import PythonBot
from noughts.common.errors import BotError
from noughts.marker.findings import Clue, Report
from noughts.marker.functions.interview import questions

FRESH_STARTS = 3
AFRESH = "Started afresh, with nothing asked before"
CHANCE = Clue("By chance, the same call may give another move.")
MEMORY = (
    "unless it picks at random, something is kept between calls: a cache whose key leaves out"
    " whose turn it is, or a board that is global or a default argument"
)
NO_MOVE = Clue(
    "It returns None while the game is still on.",
    "the best value starts at 0 or -1, so that no move beats it, or a return is missing",
)


def all_clues(bot: Bot, found: Report, *, uses_chance: bool) -> tuple[Clue, ...]:
    """Put chance or memory before the clues that were found, as either may explain those."""
    first: tuple[Clue, ...] = (CHANCE,) if uses_chance and found.blunders else ()
    if not (uses_chance or bot.was_late):  # to ask one that was late would be to wait again
        first = _asked_afresh(bot, found)
    last = (NO_MOVE,) if isinstance(bot, PythonBot) and bot.gave_none else ()
    return *first, *found.clues, *last


def _asked_afresh(bot: Bot, found: Report) -> tuple[Clue, ...]:
    """Start a bot anew for a few of the positions where it went wrong, and see if it does again."""
    with suppress(BotError):
        if found.verdict == "broken" and 0 < found.positions < len(questions()):
            bot.close()
            bot(questions()[found.positions])
            return (Clue(f"{AFRESH}, it does give a move there.", MEMORY),)
        for at, (position, played, _) in enumerate(found.blunders[:FRESH_STARTS]):
            bot.close()
            if bot(position) != played.cell:
                which = "a board that it got wrong" if at else "that board"
                return (Clue(f"{AFRESH}, it answers {which} differently.", MEMORY),)
    return ()
