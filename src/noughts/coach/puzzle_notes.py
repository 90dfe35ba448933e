"""What the coach says in a puzzle."""

from noughts.coach.facts import ABOUT_THE_OTHER_SIDE
from noughts.coach.hints import Hint
from noughts.coach.notes import Note, highlights_of, hint_note, joined, line_to_draw, punishment
from noughts.coach.puzzles import Attempt, Goal, Puzzle
from noughts.coach.words import Words
from noughts.variants import NORMAL, part_of


def task(puzzle: Puzzle) -> str:
    """Say what a puzzle asks."""
    mover, moves = puzzle.position.turn.upper(), puzzle.moves_to_win
    if puzzle.goal == Goal.WIN:
        return f"{mover} to move: find the {f'win in {moves}' if moves else 'forced win'}."
    return f"{mover} to move: {'save the game' if puzzle.goal == Goal.DRAW else 'avoid the loss'}."


def is_slow(attempt: Attempt, puzzle: Puzzle) -> bool:
    """Tell whether a puzzle's first move wins, but later than was asked for."""
    is_first = attempt.position == puzzle.position
    return is_first and bool(puzzle.moves_to_win) and len(attempt.line) >= puzzle.level


def right_note(attempt: Attempt, puzzle: Puzzle, words: Words) -> Note:
    """Say why a move in a puzzle is right, and what the defence does."""
    position, rival = attempt.position, attempt.position.turn.other.upper()
    facts = attempt.facts
    if attempt.value == "unknown":
        return Note("I cannot refute that, so in my opinion it holds.", "opinion")
    if attempt.value == "win":  # what it stops is not why it wins
        facts = tuple(
            fact for fact in facts if fact.kind not in ABOUT_THE_OTHER_SIDE | {"open two"}
        )
    if facts and facts[0].kind == "missed win":
        return Note(f"That still wins, but it {words.describe(position, facts)}.")
    effect = words.reasons(position, facts)
    quiet = f"whatever {rival} does, the win is forced" if attempt.value == "win" else "that holds"
    text = f"Right{effect}." if effect else f"Right: {quiet}."
    if is_slow(attempt, puzzle):
        text = f"That still wins, but not in {puzzle.moves_to_win}."
    if attempt.value == "win" and attempt.line and puzzle.goal != Goal.HOLD_ON:
        text += f" {rival} tries {words.squares(position, attempt.line[:1])}."
    return Note(text, highlights=highlights_of(position, facts))


def wrong_note(attempt: Attempt, words: Words, can: str = "can now") -> Note:
    """Refute a move in a puzzle, without giving the answer away."""
    after = attempt.position.play(attempt.cell)
    if attempt.value == "unknown":
        return Note(
            "I can prove neither that this wins nor that it fails. Look for a more forcing move."
        )
    if not attempt.line:
        return Note("No: that ends in a tie." if attempt.value == "draw" else "No: that loses.")
    refutation = punishment(after, attempt.line, words, wins=attempt.value == "loss", can=can)
    line = line_to_draw(after, attempt.line) if attempt.value == "loss" else None
    return Note(f"No. {refutation}", line=line)


def answer_note(hint: Hint, last_try: Attempt | None, words: Words) -> Note:
    """Give a puzzle's answer, after the refutation of the last try if there was one."""
    refutation = wrong_note(last_try, words, can="could then").text if last_try else ""
    square = words.squares(hint.position, [hint.move.cell])
    answer = f"The answer was {square}{words.reasons(hint.position, hint.facts)}."
    return hint_note(hint, words)._replace(text=joined(refutation, answer))


def puzzle_hint(hint: Hint) -> Note:
    """Point towards the answer without naming its square."""
    clues = {
        "win": "You can win at once.",
        "block": "Look at what the other side threatens.",
        "threat": "Start with a threat that must be answered.",
        "fork": "One move makes two threats at once.",
        "open four": "One move threatens to win at both ends of a line.",
        "four and three": "One move forces a reply, and prepares a second attack.",
        "open three": "Start with a move that prepares two threats on one line.",
        "double three": "One move attacks along two lines at once.",
    }
    if hint.position.variant != NORMAL:
        clues |= part_of(hint.position.variant, "coach").CLUES
    fact = next((fact for fact in reversed(hint.facts) if fact.kind in clues), None)
    if fact is None:
        return Note("The move is a quiet one: it makes no threat yet.")
    return Note(clues[fact.kind], highlights=highlights_of(hint.position, [fact]))
