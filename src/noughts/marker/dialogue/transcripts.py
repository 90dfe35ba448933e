"""A run of a console program, for a person: what to type, and what its screen then shows."""

from noughts.common.errors import BotTimeoutError
from noughts.common.text import clipped
from noughts.marker.dialogue.program import Program
from noughts.marker.evidence import Run

SCREEN_LINES = 16  # of the end of a transcript


def typed(run: Run) -> str:
    """Write the answers. One with a space or a comma in it is quoted."""
    plain = (text if text.isalnum() else f"'{text}'" if text else "Enter" for text in run.answers)
    return clipped(", ".join(plain), 500)


async def typing(program: Program, run: Run) -> str:
    """Write the answers and, if chance matters, a seed that repeats them or why none does."""
    replies = [reply for step in run.steps if (reply := await program.step(step)).drew]
    if not replies:
        return typed(run)
    if why := next(filter(None, (reply.unseedable for reply in replies)), None):
        return f"{typed(run)} (it may take some tries, as it uses {clipped(why, 40)})"
    has_hung = isinstance(
        (await program.step(run)).fault, BotTimeoutError
    )  # and would, with each seed
    if seed := await program.seed_for(Run(run.typed[:-1]) if has_hung else run):
        return f"{typed(run)} (seed {seed})"
    return f"{typed(run)} (it may take many tries, as it uses chance)"


async def whole_screen(program: Program, run: Run) -> str:
    """Show a run as a terminal would, with the answers in it."""
    answers = [*(f"{answer}\n" for answer in run.answers), ""]
    printed = [(await program.step(step)).printed for step in run.steps]
    return "".join(text + then for text, then in zip(printed, answers, strict=True))


async def screen(program: Program, run: Run) -> tuple[str, ...]:
    shown = await whole_screen(program, run)
    lines = [line.expandtabs().rstrip() for line in shown.splitlines() if line.strip()]
    return tuple(clipped(line, 200) for line in lines[-SCREEN_LINES:])
