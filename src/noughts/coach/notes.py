"""A note of the coach's, and the parts that all kinds of note are made from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from noughts.coach.facts import Fact, Role, Shared, Wording, facts_of
from noughts.coach.findings import Finding
from noughts.coach.words import Words
from noughts.position import Position
from noughts.rules import Mark
from noughts.rules.game_type import GameType

MOST_WARNED_OF = 6  # losing moves; the list would say nothing if it were longer

Told = Sequence[tuple[Fact, Wording]]


class Highlight(NamedTuple):
    """A stretch of the board that matters to one side."""

    mark: Mark
    cells: tuple[str, ...]


class ForcingLine(NamedTuple):
    """Both sides' moves, from a position to a win."""

    start: Position
    moves: tuple[str, ...]


class Note(NamedTuple):
    """A `headline` for a child, which may point at the `rings` and `highlights`, and the rest.

    The `reasons` stand by themselves, and are all true. They are `proven` if they rest on a search
    in a game that is not solved. Whatever is only believed is in the `opinion`.
    """

    headline: str = ""
    reasons: str = ""
    opinion: str = ""
    proven: bool = False
    highlights: tuple[Highlight, ...] = ()
    rings: tuple[str, ...] = ()
    line: ForcingLine | None = None

    @property
    def text(self) -> str:
        """All of it, for a reader who sees no drawing."""
        return joined(self.reasons, self.opinion) or self.headline


def hint_note(position: Position, found: Finding, words: Words, lead: str = "Play") -> Note:
    """Recommend a move, and give the reason. The reasons begin with `lead`, and the square."""
    rival, is_solved = position.turn.other.upper(), GameType.of(position).is_solved
    if found.value == "loss":
        return _lost_note(position, found, words)
    if not found.to_play:
        guess = f"In my opinion the game is lost: each move that I tried lets {rival} force a win."
        return Note("I can't find a safe move.", opinion=guess)
    move, value = found.to_play[0], found.value if found.best else "unknown"
    start = f"{lead} {words.squares(position, [move])}"
    if value == "draw" and len(found.best) == len(position.moves) > 1:
        reasons = f"{start}, or anywhere: with best play every move draws."
        return Note("Any move is safe. Try here.", reasons, rings=(move,))
    facts = merits(position, move, wins=value == "win")
    pointing = about_one(position, facts, words, lambda wording: wording.advised)
    headline, effect = pointing.headline, effects(start, position, facts, words)
    note = pointing._replace(reasons=effect, proven=not is_solved, rings=(move,))
    if not position.play(move).moves:
        return note._replace(headline=headline or "Play here.")
    if value == "win":
        count = f"a win in {(len(found.line) + 1) // 2}" if is_solved else "a forced win"
        return note._replace(
            headline="You can win! Start here.",
            reasons=joined(effect, f"That is {count}."),
            line=line_to_draw(position, found.line),
        )
    if value == "draw":
        is_alone = len(found.refuted) + 1 == len(position.moves) > 1
        outlook = "No other move holds the draw." if is_alone else "That holds the draw."
        return note._replace(
            headline=headline or "This square is safe.", reasons=joined(effect, outlook)
        )
    if any(fact.kind is Shared.BLOCK for fact, _ in facts):
        return note._replace(reasons=joined(effect, "Any other move loses at once."))
    guess = joined(effect, "In my opinion it is the best move.")
    losing = found.losing_moves if len(found.refuted) <= MOST_WARNED_OF else []
    warning = f"Playing {words.squares(position, losing)} would lose." if losing else ""
    return note._replace(
        headline=headline or "I would play here.",
        reasons=warning,
        opinion=guess,
        proven=bool(warning),
    )


def _lost_note(position: Position, found: Finding, words: Words) -> Note:
    """Say that the game is lost, and how even the best defence fails."""
    game, mover, rival = GameType.of(position), position.turn.upper(), position.turn.other.upper()
    headline = f"{rival} can win, whatever {mover} does."
    reasons = joined(
        f"The game is lost: {rival} can force a win.", words.filled(game.coach.losing, position)
    )
    if not found.best:
        return Note(headline, reasons, proven=not game.is_solved)
    move = found.best[0]
    after, line = position.play(move), found.refutation(move) or ()
    defence = f"The hardest to beat is {words.squares(position, [move])}."
    return Note(
        f"{headline} Green makes it hardest.",
        joined(reasons, defence, punishment(after, line, words, wins=True, can="can then")),
        proven=not game.is_solved,
        highlights=highlights_of(position, facts_of(position, move, Role.STOPS, Role.IGNORES)),
        rings=(move,),
        line=line_to_draw(after, line),
    )


def merits(position: Position, move: str, *, wins: bool = False) -> Told:
    """Return what speaks for a good move, and then what it costs. A win is never won by a block."""
    gains = facts_of(position, move, Role.MAKES, *([] if wins else [Role.STOPS]))
    gains = gains or facts_of(position, move, Role.PREPARES)[:1]
    return [*gains, *facts_of(position, move, Role.COSTS)]


def effects(start: str, position: Position, facts: Told, words: Words) -> str:
    """Go on from a move's name to what it does, with a sentence for each fact."""
    sentences: list[str] = []
    for fact, wording in facts:
        does, is_a_cost = words.filled(wording.does, position, fact), wording.role == Role.COSTS
        if sentences:
            sentences.append(f"{'But it' if is_a_cost else 'It also'} {does}.")
        else:
            sentences.append(f"{start}{', though' if is_a_cost else ':'} it {does}.")
    return joined(*sentences) or f"{start}."


def punishment(
    position: Position, line: Sequence[str], words: Words, *, wins: bool, can: str = "can now"
) -> str:
    """Say how the side to move takes its chance."""
    if not line:
        return ""
    mover, square = position.turn.upper(), words.squares(position, line[:1])
    if wins and len(line) == 1:
        return f"{mover} {can} win on {square}."
    start = f"{mover} {can} {'force a win' if wins else 'hold the draw'} with {square}"
    for fact, wording in facts_of(position, line[0], Role.MAKES, *([] if wins else [Role.STOPS])):
        return f"{start}, which {words.filled(wording.does, position, fact)}."
    return f"{start}."


def beaten_note(position: Position, move: str, line: Sequence[str], words: Words) -> Note:
    """Say in a headline why a move loses, and draw the start of the `line` that beats it."""
    after, oversights = position.play(move), facts_of(position, move, Role.MISSES, Role.IGNORES)
    if oversights and oversights[0][0].kind is not Shared.MISSED_WIN:
        return about_one(position, oversights, words, lambda wording: wording.played)
    made = facts_of(after, line[0], Role.MAKES) if line else []
    note = about_one(after, made, words, lambda wording: wording.allowed)
    now_lost = GameType.of(position).coach.now_lost
    return note if note.headline else Note(words.filled(now_lost, position))


def about_one(
    position: Position, facts: Told, words: Words, sentence: Callable[[Wording], str]
) -> Note:
    """Make a headline of the first fact that has such a `sentence`, and draw that fact alone."""
    for fact, wording in facts:
        if sentence(wording):
            headline = words.filled(sentence(wording), position, fact)
            return Note(headline, highlights=highlights_of(position, [(fact, wording)]))
    return Note()


def highlights_of(position: Position, facts: Told) -> tuple[Highlight, ...]:
    return tuple(
        Highlight(
            position.turn.other if wording.role in (Role.STOPS, Role.IGNORES) else position.turn,
            line,
        )
        for fact, wording in facts
        for line in fact.lines
    )


def line_to_draw(start: Position, moves: tuple[str, ...]) -> ForcingLine | None:
    """Return a line that is long enough to be worth drawing."""
    return ForcingLine(start, moves) if len(moves) > 1 else None


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
