"""Checking a Python file or a notebook: its moves, and any of the course's other functions."""

from collections.abc import Callable

from noughts.players.python_bot import COURSE, PythonBot
from noughts.position import Position
from noughts.referee.course import course_faults
from noughts.referee.findings import Findings
from noughts.referee.interview import Interview, shortest_loss
from noughts.referee.symptoms import all_clues
from noughts.text import counted

# A bot that uses chance is asked so often, or as often as it can answer in so much CPU time.
FEWEST_ASKED, MOST_ASKED, SECONDS_OF_ASKING = 3, 20, 120


def check_file(bot: PythonBot, repeat: int | None, on_position: Callable[[], None]) -> Findings:
    """Check a file through its functions."""

    def moves(position: Position, times: int) -> list[str]:
        on_position()
        return bot.moves(position, times)

    interview = Interview()
    interview.ask(moves, repeat or 1)
    uses_chance = bot.has_drawn_lots()
    if uses_chance and not (repeat or interview.fault or shortest_loss(interview.answers)):
        affordable = int(SECONDS_OF_ASKING / max(bot.seconds_worked(), 1))
        interview.ask(bot.moves, max(FEWEST_ASKED, min(affordable, MOST_ASKED)) - 1)
    found, functions = interview.findings(), bot.functions or []
    faults = *found.faults, *course_faults(bot)
    remarks = bot.remarks
    if uses_chance:
        asked = counted(interview.asked, "time")
        remarks.append(f"It uses chance, and was asked {asked} in each position.")
    is_in_the_layout = not set(COURSE).isdisjoint(functions) and "choose" not in functions
    details = found.details._replace(
        remarks=tuple(remarks),
        function="minimax" if "minimax" in functions else "choose",
        missing=tuple(it for it in COURSE if is_in_the_layout and it not in functions),
        clues=all_clues(bot, found, uses_chance=uses_chance),
    )
    return Findings.of(found._replace(faults=faults), details)
