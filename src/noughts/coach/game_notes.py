"""What the coach says of a whole game: the move that mattered, and what was done well."""

from collections.abc import Sequence

from noughts.coach.facts import Role, Shared, facts_of
from noughts.coach.move_notes import better_move, move_title, step_flag, step_title
from noughts.coach.notes import Note, joined
from noughts.coach.steps import Step, losing_step
from noughts.coach.words import Words
from noughts.rules import MARKS, Mark
from noughts.rules.record import Record


def named_step(record: Record, steps: Sequence[Step], own: Sequence[Mark]) -> Step | None:
    """Return the one move to speak of: that which lost the game, or else a chance that was missed.

    If just one side is a person's `own`, and it did not lose, only its moves are looked at.
    """
    marks = own if len(own) == 1 else MARKS
    if record.loser in marks:
        return losing_step(steps, record.loser) or next(
            (step for step in steps if step.slide), None
        )
    theirs = [step for step in steps if step.position.turn in marks]
    chances = [step for step in theirs if step.before == "win" and step_flag(step)]
    slips = [step for step in theirs if step.mistake and step.after == "loss"]
    return max(
        chances or slips, key=lambda step: (step.mistake, _missed_a_win_in_one(step)), default=None
    )


def verdict(record: Record, steps: Sequence[Step], words: Words, own: Sequence[Mark] = ()) -> Note:
    """Sum a game up. One person who has played a computer also hears what they did well."""
    note = _blame(record, steps, words, own)
    if len(own) != 1:
        return note
    well_done = praise(steps, words, own)
    note = note._replace(reasons=joined(note.reasons, well_done.reasons))
    if record.loser == own[0].other:
        return note._replace(headline=well_done.headline or "Well played!")
    if note.headline or record.loser:
        return note
    is_flawless = all(step.proven for step in steps)
    return note._replace(headline="You made no mistakes!" if is_flawless else "Well played!")


def praise(steps: Sequence[Step], words: Words, marks: Sequence[Mark] = MARKS) -> Note:
    """Name one good move: one that set up a win, the only safe one, or a block."""
    sound = [step for step in steps[:-1] if step.position.turn in marks and step.after != "loss"]
    sound = [step for step in reversed(sound) if not step_flag(step)]
    for step in sound:
        for fact, wording in facts_of(step.position, step.cell, Role.MAKES):
            if wording.allowed and step.after == "win":
                does = words.filled(wording.does, step.position, fact)
                reasons = f"{step_title(step, words)}, was well played: it {does}."
                return Note(f"Well played! Move {step.number} set a trap.", reasons)
    for step in sound:
        if step.only_move:
            return Note(
                reasons=f"{step_title(step, words)}, was well played: nothing else was safe."
            )
    for step in sound:
        for fact, wording in facts_of(step.position, step.cell, Role.STOPS):
            does = words.filled(wording.does, step.position, fact)
            return Note(reasons=f"{step_title(step, words)}, was a good one: it {does}.")
    return Note()


def summary(steps: Sequence[Step]) -> str:
    """Say how the game went, when there is no mistake to point at."""
    if any(map(step_flag, steps)):
        return ""
    return "Nobody made a mistake." if all(step.proven for step in steps) else "I found no mistake."


def _blame(record: Record, steps: Sequence[Step], words: Words, own: Sequence[Mark]) -> Note:
    """Name the move that mattered. It blames a move only if the game was not lost before it."""
    step = named_step(record, steps, own)
    if step is None:
        first = (step for step in steps[:2] if step.position.turn == record.loser)
        if any(step.before == "loss" for step in first) and (len(own) != 1 or record.loser in own):
            reasons = "No one move lost it: from this start, the other side can force a win."
            return Note("It was lost from the start.", reasons)
        return Note()
    number, title, better = step.number, step_title(step, words), better_move(step, words)
    move = f"move {number}, {move_title(step.position, step.cell, words)}"
    rival = step.position.turn.other.upper()
    if step.slide:
        guess = joined(f"In my opinion it began to slip at {move}.", better.opinion)
        return Note(f"I think it began to go wrong at move {number}.", opinion=guess)
    headline = f"There was a way to win at move {number}."
    if step == losing_step(steps, record.loser):
        headline = f"It went wrong {'by' if step.before == 'unknown' else 'at'} move {number}."
        text = (
            f"{title}, {'turned a win into a loss' if step.before == 'win' else 'lost the game'}."
        )
        if step.before == "unknown":
            text = f"The game was lost by {move}: after it {rival} can force a win."
    elif step.before != "win":
        headline, text = (
            f"Move {number} gave {rival} a chance.",
            f"After {move}, {rival} had a forced win.",
        )
    elif _missed_a_win_in_one(step):
        text = f"{title}, missed a win in one."
    else:
        text = f"{title}, passed over a forced win."
    return Note(headline, joined(text, better.reasons), better.opinion, not record.board.is_solved)


def _missed_a_win_in_one(step: Step) -> bool:
    return any(fact.kind is Shared.MISSED_WIN for fact in step.facts)
