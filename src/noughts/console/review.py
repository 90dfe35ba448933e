"""The coach's notes and reviews, in the console."""

from collections.abc import Sequence

from noughts.coach import notes, words
from noughts.coach.notes import Note
from noughts.coach.steps import Step, key_moments
from noughts.console.drawing import draw
from noughts.console.terminal import say
from noughts.position import grid_of


def show_note(note: Note, indent: str = "") -> None:
    """Print a note, if there is one."""
    if note.text:
        say(note.spelt_out, indent=indent)


def show_review(steps: Sequence[Step]) -> None:
    """Lead with the verdict and the moments that decided the game; then list lesser slips."""
    moments = key_moments(steps)
    show_note(notes.verdict(steps))
    show_note(Note(notes.summary(steps)))
    for step in moments:
        print()
        _show_moment(step)
    if slips := [step for step in steps if notes.step_flag(step) and step not in moments]:
        print()
        say("Other slips", "bold")
        for step in slips:
            say(f"{notes.step_title(step)}: {notes.step_note(step).text}", indent="  ")
    end = steps[-1].reached
    print()
    results = {"playing": "Unfinished", "draw": "A tie", "x": "X won", "o": "O won"}
    say(f"{results[end.status]} after move {len(steps)}", "bold")
    print(draw(end, steps[-1].cell))
    say(f"Moves: {words.sequence(steps[0].position, [step.cell for step in steps])}.")


def _show_moment(step: Step) -> None:
    """Draw a mistake, with what was better and, on a board with room, the line that follows."""
    note, marks, legend = notes.step_note(step), {}, []
    if note.line and note.line.start == step.reached and not grid_of(step.position).numbered:
        marks = {cell: str(number) for number, cell in enumerate(note.line.moves, start=1)}
        legend.append("The numbers show the win.")
    if better := {cell: "*" for cell in step.better if cell not in marks}:
        legend.append("A * marks what was better.")
    kind = "a missed win" if step.before == "win" and step.after != "loss" else "a mistake"
    say(f"{notes.step_title(step)}: {kind}.", "bold")
    print(draw(step.reached, step.cell, marks | better))
    show_note(note, indent="  ")
    if legend:
        say(" ".join(legend), "dim", indent="  ")
