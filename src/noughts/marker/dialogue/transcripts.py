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


def typing(program: Program, run: Run) -> tuple[str, int | None]:
    """Write the answers and, if chance matters, a seed that repeats them or why none does."""
    replies = [reply for step in run.steps if (reply := program.step(step)).drew]
    if not replies:
        return typed(run), None
    if why := next(filter(None, (reply.unseedable for reply in replies)), None):
        return f"{typed(run)} (it may take some tries, as it uses {clipped(why, 40)})", None
    has_hung = isinstance(program.step(run).fault, BotTimeoutError)  # and would, with each seed
    if seed := program.seed_for(Run(run.typed[:-1]) if has_hung else run):
        return f"{typed(run)} (seed {seed})", seed
    return f"{typed(run)} (it may take many tries, as it uses chance)", None


def screen(program: Program, run: Run) -> tuple[str, ...]:
    """Show the end of a run as a terminal would, with the answers in it."""
    answers = [*(f"{answer}\n" for answer in run.answers), ""]
    shown = "".join(
        program.step(step).printed + then for step, then in zip(run.steps, answers, strict=True)
    )
    lines = [line.expandtabs().rstrip() for line in shown.splitlines() if line.strip()]
    return tuple(clipped(line, 200) for line in lines[-SCREEN_LINES:])
