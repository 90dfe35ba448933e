"""The coach's notes: a few sentences, and what to draw on the board beside them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from noughts.coach.facts import ABOUT_THE_OTHER_SIDE, OVERSIGHTS, Fact, facts_of
from noughts.coach.findings import Finding
from noughts.coach.hints import Hint
from noughts.coach.steps import Step, losing_step
from noughts.coach.values import worth
from noughts.coach.words import Words, telling
from noughts.engine.solvers import is_small
from noughts.position import Position
from noughts.record import Record
from noughts.rules import MARKS, Mark
from noughts.variants import NORMAL

Certainty = Literal["proven", "opinion", ""]
LEVEL_PEGGING = 0.2  # an opinion within this names no leader


class Highlight(NamedTuple):
    """A stretch of the board that matters to one side."""

    mark: Mark
    cells: tuple[str, ...]


class ForcingLine(NamedTuple):
    """Both sides' moves, from a position to a win."""

    start: Position
    moves: tuple[str, ...]


class Note(NamedTuple):
    """`rings` are recommended squares. `certainty` is left empty where all is always proven."""

    text: str = ""
    certainty: Certainty = ""
    highlights: tuple[Highlight, ...] = ()
    rings: tuple[str, ...] = ()
    line: ForcingLine | None = None


def hint_note(hint: Hint, words: Words) -> Note:
    """Recommend a move, and give the reason."""
    position, move = hint.position, hint.move
    square, effect = words.squares(position, [move.cell]), words.reasons(position, hint.facts)
    if move.value == "draw" and hint.equals == len(position.moves) > 1:
        return Note(
            f"Play {square}, or anywhere: with best play every move draws.", rings=(move.cell,)
        )
    kinds = {fact.kind for fact in hint.facts}
    forced = move.value == "unknown" and "block" in kinds
    if "win" in kinds:
        outlook = ""
    elif move.value == "win":
        outlook = f"That is a {worth(move)}." if move.plies else "That wins by force."
    elif move.value == "draw":
        outlook = "No other move holds the draw." if hint.equals == 1 else "That holds the draw."
    elif move.value == "loss":
        outlook = f"Even so, {position.turn.other.upper()} can force a win."
    elif forced:
        outlook = "Any other move loses at once."
    elif not hint.facts:
        outlook = "It looks like the best place to build."
    else:
        outlook = "The rest look worse." if all(fact.is_a_price for fact in hint.facts) else ""
    return Note(
        joined(f"Play {square}{effect}.", outlook),
        _certainty(position, proven=forced or move.value != "unknown"),
        highlights_of(position, hint.facts),
        (move.cell,),
        line_to_draw(position, hint.line),
    )


def step_title(step: Step, words: Words) -> str:
    """Name a move, as in 'Move 2, O on square 5'."""
    return f"Move {step.number}, {move_title(step.position, step.cell, words)}"


def move_title(position: Position, cell: str, words: Words) -> str:
    """Name a move from a position, as in 'O on square 5'."""
    return f"{position.turn.upper()} on {words.squares(position, [cell])}"


def step_flag(step: Step) -> str:
    """Mark a move as chess players do: ?? lost something, ? is a lesser slip, and ?! is dubious."""
    if step.mistake and step.after != "unknown":
        return "??"
    return "?" if step.mistake or step.overlooked else "?!" if step.slide else ""


def step_note(step: Step, words: Words) -> Note:
    """Say what a move did, and what it cost. A quiet, sound move gets no words."""
    position, effect = step.position, words.describe(step.position, step.facts)
    if step.reached.status == "draw" and not step.mistake:
        is_normal = position.variant == NORMAL
        return Note("It fills the board: a tie." if is_normal else "It ends the game in a tie.")
    if step.slide:
        text = f"In my opinion this gives {position.turn.other.upper()} ground."
        return Note(joined(text, _advice(step, words)), "opinion", rings=step.better)
    if not step.mistake:
        worth_telling = effect and step.facts[0].kind != "open two"
        text = f"It {effect}." if worth_telling else ""
        return Note(
            text, "", highlights_of(position, step.facts) if worth_telling else (), step.better
        )

    is_the_reason = position.variant != NORMAL  # there, what a move does is seldom plain to see
    oversight = effect and (is_the_reason or step.facts[0].kind in OVERSIGHTS)
    line = line_to_draw(step.reached, step.line) if step.after == "loss" else None
    highlights = highlights_of(position, step.facts) if oversight else ()
    return Note(
        joined(
            f"It {effect}." if oversight else "",
            _cost(step),
            punishment(step.reached, step.line, words, wins=step.after == "loss"),
            _advice(step, words),
        ),
        _certainty(position, proven=True),
        highlights,
        step.better,
        line or line_to_draw(position, step.missed),
    )


def analysis_note(step: Step | None, position: Position, found: Finding, words: Words) -> Note:
    """Say what a move did and, unless that says it all, how the position after it stands."""
    note = step_note(step, words) if step else Note()
    if not position.moves or (step and (step.mistake or step.slide)):
        return note
    mover, rival = position.turn.upper(), position.turn.other.upper()
    squares = words.squares(position, found.best) if found.best else ""
    effect = words.describe(position, facts_of(position, found.best[0])) if squares else ""
    how = f"{squares}, which {effect}" if effect and len(found.best) == 1 else squares
    if found.value == "win":
        outlook = f"{mover} can force a win" + (f" with {how}." if how else ".")
    elif found.value == "loss":
        outlook = f"{rival} can force a win, whatever {mover} does."
    elif found.value == "draw":
        is_forced = how and len(found.best) < len(position.moves)
        outlook = f"{mover} holds the draw with {how}." if is_forced else "With best play, a draw."
    elif found.opinion is None:
        return note
    else:
        leader = mover if found.opinion > 0 else rival
        lead = f"{leader} is ahead" if abs(found.opinion) > LEVEL_PEGGING else "it is about level"
        outlook = f"In my opinion {lead}" + (f", and {mover} should play {how}." if how else ".")
    return note._replace(
        text=joined(note.text, outlook),
        certainty=_certainty(position, proven=found.is_proven),
        line=line_to_draw(position, found.line),
    )


def named_step(record: Record, steps: Sequence[Step], own: Sequence[Mark]) -> Step | None:
    """Return the one move to speak of: that which lost the game, or else a chance that was missed.

    If just one side is a person's `own`, and it did not lose, only its moves are looked at.
    """
    marks = own if len(own) == 1 else MARKS
    if record.loser in marks:
        return losing_step(steps, record.loser) or next((it for it in steps if it.slide), None)
    theirs = [step for step in steps if step.position.turn in marks]
    chances = [step for step in theirs if step.before == "win" and step_flag(step)]
    slips = [step for step in theirs if step.mistake and step.after == "loss"]
    return max(
        chances or slips, key=lambda it: (it.mistake, _missed_a_win_in_one(it)), default=None
    )


def verdict(record: Record, steps: Sequence[Step], words: Words, own: Sequence[Mark] = ()) -> Note:
    """Sum a game up in one line. It blames a move only if the game was not lost before it."""
    step = named_step(record, steps, own)
    if step is None:
        was_doomed = any(
            it.before == "loss" for it in steps[:2] if it.position.turn == record.loser
        )
        if was_doomed and (len(own) != 1 or record.loser in own):
            return Note("No one move lost it: from this start, the other side can force a win.")
        return Note()
    title, rival = step_title(step, words), step.position.turn.other.upper()
    move = f"move {step.number}, {move_title(step.position, step.cell, words)}"
    if step.slide:
        text = f"In my opinion it began to slip at {move}."
    elif step is losing_step(steps, record.loser) and step.before == "unknown":
        text = f"The game was lost by {move}: after it {rival} can force a win."
    elif step is losing_step(steps, record.loser):
        text = (
            f"{title}, {'turned a win into a loss' if step.before == 'win' else 'lost the game'}."
        )
    elif step.before != "win":
        text = f"After {move}, {rival} had a forced win."
    elif _missed_a_win_in_one(step):
        text = f"{title}, missed a win in one."
    else:
        text = f"{title}, passed over a forced win."
    advice = _advice(step, words)
    return Note(joined(text, advice), _certainty(step.position, proven=not step.slide))


def summary(steps: Sequence[Step]) -> str:
    """Say how the game went, when there is no mistake to point at."""
    if any(map(step_flag, steps)):
        return ""
    return "Nobody made a mistake." if all(step.proven for step in steps) else "I found no mistake."


def _missed_a_win_in_one(step: Step) -> bool:
    """Tell whether the mover could have ended the game."""
    return any(fact.kind == "missed win" for fact in step.facts)


def _cost(step: Step) -> str:
    """Say what a mistake did to the value."""
    if step.before == "unknown":
        return "The game is lost by this move."
    if step.after == "unknown":
        doubt = "This passes over a forced win, and I cannot tell whether it still wins."
        return "" if _missed_a_win_in_one(step) else doubt
    if (step.before, step.after) == ("win", "loss"):
        return "This turns a win into a loss."
    return f"This gives away the {step.before}."


def punishment(
    position: Position, line: Sequence[str], words: Words, *, wins: bool, can: str = "can now"
) -> str:
    """Say how the side to move takes its chance."""
    if not line:
        return ""
    mover, square = position.turn.upper(), words.squares(position, line[:1])
    if wins and len(line) == 1:
        return f"{mover} {can} win on {square}."
    effect = words.describe(position, facts_of(position, line[0]))
    goal = "force a win" if wins else "hold the draw"
    return f"{mover} {can} {goal} with {square}" + (f", which {effect}." if effect else ".")


def _advice(step: Step, words: Words) -> str:
    """Say what should have been played, if that is known."""
    if not step.better:
        return ""
    squares = words.squares(step.position, step.better)
    if step.before == "unknown":
        return f"I would play {squares}." if step.slide else f"In my opinion {squares} was better."
    return f"Playing {squares} would have {'won' if step.before == 'win' else 'held the draw'}."


def highlights_of(position: Position, facts: Sequence[Fact]) -> tuple[Highlight, ...]:
    """Return the lines of the facts that are told, each in its owner's name."""
    return tuple(
        Highlight(position.turn.other if fact.kind in ABOUT_THE_OTHER_SIDE else position.turn, line)
        for fact in telling(facts)
        for line in fact.lines
    )


def line_to_draw(start: Position, moves: tuple[str, ...]) -> ForcingLine | None:
    """Return a line that is long enough to be worth drawing."""
    return ForcingLine(start, moves) if len(moves) > 1 else None


def _certainty(position: Position, *, proven: bool) -> Certainty:
    """Tell proof from opinion, on a board where there are both."""
    if is_small(position.rules):
        return ""
    return "proven" if proven else "opinion"


def joined(*sentences: str) -> str:
    """Join those that are not empty."""
    return " ".join(filter(None, sentences))
