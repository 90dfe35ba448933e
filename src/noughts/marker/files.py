"""Checking a Python file or a notebook: through its functions, or else by playing it."""

from dataclasses import replace

from noughts.bots.hosted import AsksForInputError, MissingLibraryError
from noughts.bots.python_bot import COURSE, PythonBot
from noughts.bots.source import draws_a_window, gives_moves, reads_input, source_of
from noughts.common.errors import BotError
from noughts.marker.dialogue.verdict import check_dialogue
from noughts.marker.findings import Remedy, Report, broken, not_tested
from noughts.marker.functions.cs50 import course_faults
from noughts.marker.functions.interview import Asking, Interview, shortest_loss
from noughts.marker.functions.symptoms import all_clues
from noughts.position import Position

# A bot that uses chance is asked so often, or as often as it can answer in so much CPU time.
FEWEST_ASKED, MOST_ASKED, SECONDS_OF_ASKING = 3, 20, 120
MOST_BY_CHANCE = 3  # of the course's names, that a program which never heard of it may have
WINDOW = not_tested("it draws a window, which Noughts cannot play.", remedy=Remedy.ADD_CHOOSE)


def check_file(bot: PythonBot, asking: Asking) -> Report:
    found = _checked(bot, source_of(bot.hosting.path) or "", asking)
    return replace(found, remarks=(*bot.remarks, *found.remarks))


def _checked(bot: PythonBot, source: str, asking: Asking) -> Report:
    """Try its functions first. A console program's may have their names and mean something else."""
    if draws_a_window(source) and not (gives_moves(source) or reads_input(source)):
        return WINDOW
    try:
        bot.load()
    except AsksForInputError as error:
        played = check_dialogue(bot, asking)
        return played if played.tested_as or not gives_moves(source) else broken(str(error))
    except BotError as error:
        if draws_a_window(source):
            return WINDOW
        return (
            not_tested(str(error)) if isinstance(error, MissingLibraryError) else broken(str(error))
        )
    if not bot.functions:
        return check_dialogue(bot, asking)
    found = _through_its_functions(bot, asking)
    is_for_the_course = "initial_state" in bot.functions
    if found.verdict != "broken" or bot.was_late or (is_for_the_course and found.positions):
        return found
    is_meant_as_a_bot = is_for_the_course or (bot.function and not bot.is_unfit)
    if is_meant_as_a_bot and not reads_input(source):
        return found
    played = check_dialogue(bot, asking)
    return found if is_meant_as_a_bot and not played.tested_as else played


def _through_its_functions(bot: PythonBot, asking: Asking) -> Report:
    """Ask for its moves, and try any of the course's other functions."""

    def moves(position: Position, times: int) -> list[str]:
        asking.on_question()
        return bot.moves(position, times)

    interview = Interview()
    interview.ask(moves, asking.repeat or 1)
    uses_chance = bot.has_drawn_lots()
    if uses_chance and not (asking.repeat or interview.fault or shortest_loss(interview.answers)):
        affordable = int(SECONDS_OF_ASKING / max(bot.seconds_worked(), 1))
        interview.ask(bot.moves, max(FEWEST_ASKED, min(affordable, MOST_ASKED)) - 1)
    found = interview.findings()
    is_in_the_layout = "initial_state" in bot.functions or (
        bot.function == "minimax" and bool(found.positions or len(bot.functions) > MOST_BY_CHANCE)
    )
    how_often = f"{interview.asked} times" if interview.asked > 1 else "once"
    chance = f"It uses chance, and was asked {how_often} in each position."
    return replace(
        found,
        remarks=(chance,) if uses_chance else (),
        function=bot.function,
        missing=tuple(name for name in COURSE if is_in_the_layout and name not in bot.functions),
        clues=all_clues(bot, found, uses_chance=uses_chance),
        faults=(*found.faults, *(course_faults(bot) if is_in_the_layout else ())),
    )
