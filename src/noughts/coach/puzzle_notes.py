"""What the coach says in a puzzle."""

from noughts.coach import notes
from noughts.coach.facts import Role, facts_of
from noughts.coach.findings import Finding
from noughts.coach.notes import Note, highlights_of, joined, line_to_draw, punishment
from noughts.coach.puzzles import Attempt, Goal, Puzzle
from noughts.coach.words import Words
from noughts.position import Position
from noughts.rules.game_type import GameType


def task(puzzle: Puzzle) -> str:
    mover, moves = puzzle.position.turn.upper(), puzzle.moves_to_win
    if puzzle.goal == Goal.WIN:
        return f"{mover} to move: find the {f'win in {moves}' if moves else 'forced win'}."
    return f"{mover} to move: {'save the game' if puzzle.goal == Goal.DRAW else 'avoid the loss'}."


def right_note(attempt: Attempt, words: Words, *, is_slow: bool, goes_on: bool) -> Note:
    """Say why a move in a puzzle is right, and what the defence does if the puzzle `goes_on`."""
    position, rival, wins = (
        attempt.position,
        attempt.position.turn.other.upper(),
        attempt.value == "win",
    )
    if attempt.value == "unknown":
        return Note(
            "Good! I can't beat that.", opinion="I cannot refute that, so in my opinion it holds."
        )
    reply = f"{rival} tries {words.squares(position, attempt.line[:1])}." if goes_on else ""
    if is_slow or facts_of(position, attempt.cell, Role.MISSES):
        return Note(
            "That wins too, but there is a quicker way.",
            joined("That still wins, but there is a quicker way.", reply),
        )
    facts = notes.merits(position, attempt.cell, wins=wins)
    reasons = notes.effects("Right", position, facts, words)
    if not facts:
        reasons = (
            f"Right: whatever {rival} does, the win is forced." if wins else "Right: that holds."
        )
    headline = "Right! Keep going." if goes_on else "Well done!"
    return Note(headline, joined(reasons, reply), highlights=highlights_of(position, facts))


def wrong_note(attempt: Attempt, words: Words, can: str = "can now") -> Note:
    """Refute a move in a puzzle, without giving the answer away."""
    position, cell, line = attempt.position, attempt.cell, attempt.line
    after, rival = position.play(cell), position.turn.other.upper()
    if attempt.is_too_slow:
        return Note("That is too slow.", f"No: {rival} can hold out for longer than that.")
    if attempt.value == "unknown":
        return Note(
            "I can't tell if that wins. Try a stronger move.",
            "I can prove neither that this wins nor that it fails. Look for a more forcing move.",
        )
    if attempt.value == "draw":
        escape = punishment(after, line, words, wins=False, can=can)
        return Note("That only ties.", f"No. {escape}" if escape else "No: that ends in a tie.")
    refutation = punishment(after, line, words, wins=True, can=can)
    return notes.beaten_note(position, cell, line, words)._replace(
        reasons=f"No. {refutation}" if refutation else "No: that loses.",
        line=line_to_draw(after, line),
    )


def answer_note(position: Position, found: Finding, last_try: Attempt | None, words: Words) -> Note:
    """Give a puzzle's answer, after the refutation of the last try if there was one."""
    note = notes.hint_note(position, found, words, lead="The answer was")
    refutation = wrong_note(last_try, words, can="could then").reasons if last_try else ""
    headline = "The win starts here." if found.value == "win" else "This was the safe move."
    return note._replace(
        headline=headline if note.rings else note.headline, reasons=joined(refutation, note.reasons)
    )


def clue_note(position: Position, found: Finding, words: Words) -> Note:
    """Point towards the answer without naming its square."""
    wins = found.value == "win"
    facts = notes.merits(position, found.to_play[0], wins=wins) if found.to_play else []
    note = notes.about_one(position, facts, words, lambda wording: wording.clue)
    return note if note.headline else Note(GameType.of(position).coach.plain_clue)
