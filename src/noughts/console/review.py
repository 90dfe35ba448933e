"""A game's review, for people."""

from collections.abc import Sequence

from noughts.coach.review import Step, losing_step, why_lost
from noughts.console.drawing import draw
from noughts.console.terminal import say, styled


def show_review(steps: Sequence[Step]) -> None:
    """List the moves, and draw the board wherever one went wrong."""
    for step in steps:
        if step.went_wrong:
            verdict = "a mistake" if step.proven else "doubtful"
            legend = " A * marks what was better." if step.better else ""
            print(styled(f"{step.title}: {verdict}.", "bold") + legend)
            print(draw(step.reached, step.cell, dict.fromkeys(step.better, "*")))
            say(step.comment, indent="  ")
            print()
        else:
            print(f"{step.title}: {step.comment}")
    end = steps[-1].reached
    print(draw(end, steps[-1].cell))
    if end.winner:
        say(why_lost(losing_step(steps, end.winner.other)))
    elif not any(step.went_wrong for step in steps):
        proven = all(step.proven for step in steps)
        print("Nobody made a mistake." if proven else "No mistake was found in the time allowed.")
