"""Checking a Python file or a notebook: through its function, or else by playing it."""

from dataclasses import replace

from noughts.bots.hosted import AsksForInputError, PastTheLimitError
from noughts.bots.python_bot import COURSE, PythonBot
from noughts.bots.submission import ProgramKind
from noughts.common.errors import BotError, UntestableError
from noughts.common.text import listed
from noughts.marker.asking import Asking
from noughts.marker.dialogue.levels import Dialogue
from noughts.marker.dialogue.program import Program
from noughts.marker.dialogue.wording import ADD_CHOOSE, report_on
from noughts.marker.evidence import Sides
from noughts.marker.functions.askers import FileAsker
from noughts.marker.functions.cs50 import course_faults
from noughts.marker.functions.games import Interview
from noughts.marker.functions.wording import ITS_SEARCH, report_on_a_function
from noughts.marker.positions import every_position
from noughts.marker.report import Heading, Paragraph, Report, broken, untested, with_remarks
from noughts.rules import Mark

MOST_BY_CHANCE = 3  # of the course's names, that a program which never heard of it may have
WINDOW = untested(f"It draws a window, which Noughts cannot play. {ADD_CHOOSE}")


async def check_file(bot: PythonBot, asking: Asking) -> Report:
    try:
        report = await _checked(bot, asking)
    except BotError as error:
        return _stopped_by(error)
    if bot.submission.source.draws_a_window and not report.tested_as:
        report = WINDOW
    return with_remarks(report, bot.remarks)


def _stopped_by(error: BotError) -> Report:
    return untested(str(error)) if isinstance(error, UntestableError) else broken(str(error))


async def _checked(bot: PythonBot, asking: Asking) -> Report:
    kind = bot.submission.kind
    if kind is ProgramKind.WINDOW:
        return WINDOW
    if kind is ProgramKind.CONSOLE:
        return await _through_its_dialogue(bot, asking)
    try:
        await bot.load(seed=asking.seed)
        is_a_bot = kind is ProgramKind.FUNCTION or (
            bot.function
            and (await bot.gives_a_move(bot.function) or not bot.submission.source.reads_input)
        )
    except AsksForInputError as error:
        played = await _through_its_dialogue(bot, asking)
        return played if played.tested_as or kind is ProgramKind.EITHER else broken(str(error))
    except BotError as error:
        return _stopped_by(error)
    return await (_through_its_function if is_a_bot else _through_its_dialogue)(bot, asking)


async def _through_its_dialogue(bot: PythonBot, asking: Asking) -> Report:
    bot.close()
    program, cut_short = Program(bot, asking.on_question), ""
    dialogue = Dialogue(program, asking.seed, asking.repeat)
    try:
        with bot.limited_to(asking.seconds):
            await dialogue.play(asking.answers)
    except PastTheLimitError:
        cut_short = asking.past_the_limit
    return await report_on(program, dialogue, cut_short)


async def _through_its_function(bot: PythonBot, asking: Asking) -> Report:
    """Ask for its moves, and try any of the course's other functions."""
    interview = Interview(FileAsker(bot, asking.seed), asking.seed, asking.on_question)
    is_in_the_layout = "initial_state" in bot.functions
    faults: list[str] = []
    cut_short = problem = ""
    try:
        with bot.limited_to(asking.seconds):
            try:
                await bot.function_for(every_position()[0].position)
                await interview.run(asking.repeat)
            except BotError as error:
                problem = str(error)
            has_answered = interview.evidence.played or len(bot.functions) > MOST_BY_CHANCE
            is_in_the_layout |= bot.function == "minimax" and bool(has_answered)
            faults = await course_faults(bot, interview.elsewhere) if is_in_the_layout else []
    except PastTheLimitError:
        cut_short = asking.past_the_limit
        interview.evidence.start(Sides(Mark.X))  # so that it cannot pass
    searches = bot.submission.source.has_a_recursion
    report = report_on_a_function(interview, cut_short, bot.function, searches=searches)
    if problem:
        report = broken(problem, tested_as="function")
    if report.verdict == "untested" or not is_in_the_layout:
        return report
    return _with_the_course(report, faults, [name for name in COURSE if name not in bot.functions])


def _with_the_course(report: Report, faults: list[str], missing: list[str]) -> Report:
    """Add what is wrong with the course's other functions, before any notes on its search."""
    passages = list(report.passages[1:] if faults and report.passed else report.passages)
    at = passages.index(ITS_SEARCH) if ITS_SEARCH in passages else len(passages)
    if faults:
        title = "Mend these from the top, as one may explain the rest."
        passages[at:at] = Heading(title), *map(Paragraph, faults)
    report = replace(
        report,
        faults=(*report.faults, *faults),
        missing=tuple(missing),
        note=report.note or "".join(faults[:1]),
        passages=tuple(passages),
    )
    has_only_minimax = len(missing) == len(COURSE) - 1
    lacks = f"Missing, so not tested: {listed(missing, 'and')}." if missing else ""
    return with_remarks(report, [lacks]) if missing and not has_only_minimax else report
