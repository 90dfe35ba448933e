"""The coach's notes and reviews, in the console."""

from collections.abc import Sequence

from noughts.coach import game_notes, move_notes
from noughts.coach.notes import Note
from noughts.coach.steps import Step, key_moments
from noughts.coach.words import BY_NUMBER
from noughts.play.session.presenting import remark
from noughts.play.session.view import Scene, View
from noughts.position import Position, grid_of
from noughts.rules.record import Record
from noughts.screens.console.drawing import draw
from noughts.screens.console.terminal import say


def show_remark(view: View) -> None:
    """Print what the coach has to say, and why it could say no more."""
    for text in filter(None, (view.remark.spoken, view.remark.footnote, view.failure)):
        say(text)


def show_review(record: Record, steps: Sequence[Step]) -> None:
    """Lead with the verdict and the moments that decided the game; then list lesser slips."""
    moments = sorted(key_moments(steps, record.loser), key=lambda step: step.number)
    _show_note(game_notes.verdict(record, steps, BY_NUMBER))
    _show_note(Note(game_notes.summary(steps)))
    for step in moments:
        print()
        _show_moment(step)
    if slips := [step for step in steps if move_notes.step_flag(step) and step not in moments]:
        print()
        say("Other slips", "bold")
        for step in slips:
            note = move_notes.step_note(step, BY_NUMBER)
            say(f"{move_notes.step_title(step, BY_NUMBER)}: {note.text}", indent="  ")
    if well_done := game_notes.praise(steps, BY_NUMBER).text:
        print()
        say(well_done)
    print()
    results = {"playing": "Unfinished", "draw": "A tie"}
    say(f"{results.get(record.result, record.outcome)} after move {len(steps)}", "bold")
    print(draw(record.position, record.last))
    say(f"Moves: {BY_NUMBER.sequence(record.start, record.moves)}.")


def _show_note(note: Note, indent: str = "") -> None:
    if note.text:
        say(remark(note, Scene(Position()), BY_NUMBER).spoken, indent=indent)


def _show_moment(step: Step) -> None:
    """Draw a mistake, with what was better and, on a board with room, the line that follows."""
    note, marks, legend = move_notes.step_note(step, BY_NUMBER), {}, []
    if note.line and note.line.start == step.reached and not grid_of(step.position).numbered:
        marks = {cell: str(number) for number, cell in enumerate(note.line.moves, start=1)}
        legend.append("The numbers show the win.")
    if better := {cell: "*" for cell in step.better if cell not in marks}:
        legend.append("A * marks what was better.")
    say(f"{move_notes.step_title(step, BY_NUMBER)}: {move_notes.step_kind(step)}.", "bold")
    print(draw(step.reached, step.cell, marks | better))
    _show_note(note, indent="  ")
    if legend:
        say(" ".join(legend), "dim", indent="  ")
