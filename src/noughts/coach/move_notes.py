"""What the coach says of one move of a game that is reviewed."""

from noughts.coach.facts import Role, Shared, facts_of
from noughts.coach.findings import Finding
from noughts.coach.notes import (
    Note,
    Told,
    about_one,
    beaten_note,
    highlights_of,
    joined,
    line_to_draw,
    merits,
    punishment,
)
from noughts.coach.steps import Step
from noughts.coach.words import Words
from noughts.position import Position
from noughts.rules.game_type import GameType

ABOUT_LEVEL = 0.2  # an opinion within this names no leader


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


def step_kind(step: Step) -> str:
    """Name what was wrong with a move that has a flag."""
    if step.before == "unknown":
        return "a doubtful move" if step.slide else "lost by now"
    return "a missed win" if step.before == "win" and step.after != "loss" else "a mistake"


def step_note(step: Step, words: Words) -> Note:
    """Say what a move did, or what it cost. A quiet, sound move gets no words."""
    if step.mistake:
        return _mistake_note(step, words)
    if step.slide:
        return _slide_note(step, words)
    if step.reached.status == "draw":
        return Note("It's a tie.", "It ends the game in a tie.")
    position, facts = step.position, _oversights(step)
    if not facts:
        facts = [told for told in merits(position, step.cell) if told[1].role != Role.PREPARES]
    telling = [told for told in facts if told[1].role != Role.COSTS or step.after != "win"]
    note, reasons = _played(position, telling, words), _does(position, facts, words)
    headline = note.headline
    if step.only_move:
        headline = headline or "Well done! That was the only safe move."
        reasons = joined(reasons, "It is the only move that does not lose.")
    elif step.before == "loss" and any(wording.role == Role.IGNORES for _, wording in facts):
        headline = joined(headline, "It was too late to save the game.")
    return note._replace(headline=headline, reasons=reasons, rings=step.better)


def position_note(step: Step | None, position: Position, found: Finding, words: Words) -> Note:
    """Say what a move did and, unless that says it all, how the position after it stands."""
    note = step_note(step, words) if step else Note()
    if not position.moves:
        return (
            note
            if note.headline
            else Note(f"{position.winner.upper()} has won." if position.winner else "It's a tie.")
        )
    if step and (step.mistake or step.slide):
        return note
    outlook = _outlook(position, found, words)
    is_in_vain = found.value == "win" and not (step and _oversights(step))  # no block will help
    if is_in_vain or not note.headline:
        note = note._replace(headline=outlook.headline, highlights=())
    return note._replace(
        reasons=joined(note.reasons, outlook.reasons),
        opinion=outlook.opinion,
        proven=found.is_proven and not GameType.of(position).is_solved,
        line=outlook.line,
    )


def better_move(step: Step, words: Words) -> Note:
    """Say what should have been played, if that is known."""
    if not step.better:
        return Note()
    squares = words.squares(step.position, step.better)
    if step.before == "unknown":
        return Note(opinion=f"In my opinion {squares} was better.")
    result = "kept the win" if step.before == "win" else "held the draw"
    return Note(reasons=f"Playing {squares} would have {result}.")


def _mistake_note(step: Step, words: Words) -> Note:
    """Give the reason for a mistake first, and then what it cost and what was better."""
    position, facts, loses = step.position, _oversights(step), step.after == "loss"
    game, better, rings = GameType.of(position), better_move(step, words), step.better
    if missed := next((fact for fact, _ in facts if fact.kind is Shared.MISSED_WIN), None):
        note, rings = _played(position, facts, words), missed.cells
    elif loses:
        note = beaten_note(position, step.cell, step.line, words)
        is_a_block = any(
            fact.kind is Shared.IGNORED_THREAT and fact.cells == rings for fact, _ in facts
        )
        pointer = "Try green instead." if step.before == "unknown" else "Green was better."
        pointer = "Block it here." if is_a_block else pointer
        note = note._replace(headline=joined(note.headline, pointer if rings else ""))
    else:
        note = Note(
            f"{position.turn.upper()} had a way to win{', starting on green' if rings else ''}."
        )
    return note._replace(
        reasons=joined(
            _does(position, facts, words),
            _cost(step, is_told=bool(missed)),
            words.filled(game.coach.losing, position) if loses and step.reached.moves else "",
            punishment(step.reached, step.line, words, wins=loses),
            better.reasons,
        ),
        opinion=better.opinion,
        proven=not game.is_solved,
        rings=rings,
        line=(line_to_draw(step.reached, step.line) if loses else None)
        or line_to_draw(position, step.missed),
    )


def _slide_note(step: Step, words: Words) -> Note:
    """Doubt a move, and give the best reason that can be seen: what it cost, or what came next."""
    position, rival = step.position, step.position.turn.other.upper()
    facts = _oversights(step) or facts_of(position, step.cell, Role.COSTS)
    reasons, highlights = _does(position, facts, words), highlights_of(position, facts)
    if not facts and step.reply and (made := merits(step.reached, step.reply)[:1]):
        does = words.filled(made[0][1].does, step.reached, made[0][0])
        reasons = f"{rival} answered with {words.squares(position, [step.reply])}, which {does}."
        highlights = highlights_of(step.reached, made)
    doubt = f"In my opinion this gives {rival} ground"
    doubt += "." if reasons else ": it makes no threat, and stops none."
    if not reasons and facts_of(position, step.cell, Role.MAKES, Role.STOPS):
        doubt = (
            f"In my opinion this gives {rival} ground: what it gains is worth less than the turn."
        )
    headline = joined(f"I think this helped {rival}.", "I like green more." if step.better else "")
    guess = joined(doubt, better_move(step, words).opinion)
    return Note(headline, reasons, guess, highlights=highlights, rings=step.better)


def _outlook(position: Position, found: Finding, words: Words) -> Note:
    """Say how an unfinished position stands."""
    mover, rival = position.turn.upper(), position.turn.other.upper()
    squares = words.squares(position, found.best) if found.best else ""
    if found.value == "win":
        reasons = f"{mover} can force a win{f' with {squares}' if squares else ''}."
        return Note(
            f"{mover} has a sure way to win.", reasons, line=line_to_draw(position, found.line)
        )
    if found.value == "loss":
        return Note(
            f"{rival} has a sure way to win.", f"{rival} can force a win, whatever {mover} does."
        )
    if found.value == "draw":
        is_forced = squares and len(found.best) < len(position.moves)
        reasons = (
            f"{mover} holds the draw with {squares}." if is_forced else "With best play, a draw."
        )
        return Note("With no mistakes, it will be a tie.", reasons)
    if found.opinion is None:
        return Note()
    leader = mover if found.opinion > 0 else rival
    lead = f"{leader} is ahead" if abs(found.opinion) > ABOUT_LEVEL else "it is about level"
    advice = (
        f", and {mover} should play {words.squares(position, found.to_play)}"
        if found.advice
        else ""
    )
    return Note(f"I think {lead}.", opinion=f"In my opinion {lead}{advice}.")


def _oversights(step: Step) -> Told:
    return facts_of(step.position, step.cell, Role.MISSES, Role.IGNORES)


def _played(position: Position, facts: Told, words: Words) -> Note:
    """Point at one thing that a move did. What it makes outranks a block."""
    ranked = sorted(facts, key=lambda told: not told[1].allowed)
    return about_one(position, ranked, words, lambda wording: wording.played)


def _does(position: Position, facts: Told, words: Words) -> str:
    return joined(
        *(
            f"{'It also' if at else 'The move'} {words.filled(wording.does, position, fact)}."
            for at, (fact, wording) in enumerate(facts)
        )
    )


def _cost(step: Step, *, is_told: bool) -> str:
    """Say what a mistake did to the value, unless a missed win that `is_told` says it all."""
    if step.before == "unknown":
        return "The game is lost by this move."
    if step.after == "unknown":
        doubt = "This passes over a forced win, and I cannot tell whether it still wins."
        return "" if is_told else doubt
    if (step.before, step.after) == ("win", "loss"):
        return "This turns a win into a loss."
    return f"This gives away the {step.before}."
