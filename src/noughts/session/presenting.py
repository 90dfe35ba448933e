"""Making the parts of a view, for every activity alike."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, cycle

from noughts.coach import notes, values
from noughts.coach.notes import Note
from noughts.coach.steps import Step
from noughts.coach.words import Words
from noughts.engine.analysis import Move
from noughts.engine.solvers import is_small
from noughts.opponents import Level
from noughts.position import Position, Status, overlay_of, won_by
from noughts.record import Record
from noughts.rules import MARKS, Mark
from noughts.session.view import Badge, Flag, Ghost, ListedMove, Remark, Scene, Side

THINKING = "Thinking..."
MEANINGS = {"??": "a mistake", "?": "a slip", "?!": "a doubtful move"}


def remark(
    note: Note, words: Words, *, title: str = "", prompt: str = "", footnote: str = ""
) -> Remark:
    """Put a note in the coach's place."""
    if note.line is None:
        return Remark(title, note.text, prompt, note.certainty, "", None, 0, footnote)
    start, moves = note.line
    win = f"{start.turn.upper()}'s win: {words.sequence(start, moves)}."
    return Remark(title, note.text, prompt, note.certainty, win, start.turn, len(moves), footnote)


def annotated(scene: Scene, note: Note, shown: int) -> Scene:
    """Draw one idea at a time: a note's squares or, on request, so many moves of its line."""
    if not (note.line and shown):
        has_drawing = note.highlights or note.rings
        return (
            scene._replace(highlights=note.highlights, rings=note.rings) if has_drawing else scene
        )
    start, moves = note.line
    ghosts = map(Ghost, moves[:shown], cycle((start.turn, start.turn.other)), count(1))
    end = Record.begin(start).play(*moves[:shown]).position
    if _marks_on(end) < _marks_on(start) + len(moves[:shown]):
        latest = {ghost.cell: ghost for ghost in ghosts}  # some marks have gone by then
        left = sorted((it for it in latest.values() if end[it.cell]), key=lambda it: it.number)
        return Scene(end, ghosts=tuple(left), flipped=scene.flipped)
    if start != scene.position:  # a missed win needs the earlier position under it
        return Scene(start, ghosts=tuple(ghosts), flipped=scene.flipped)
    return scene._replace(ghosts=tuple(ghosts), badges=(), flags=())


def flags(steps: Sequence[Step], position: Position) -> tuple[Flag, ...]:
    """Sign the mistakes so far whose marks are still on the board."""
    latest = {step.cell: step for step in steps if position[step.cell]}
    return tuple(Flag(cell, sign) for cell in latest if (sign := notes.step_flag(latest[cell])))


def key_to(scene: Scene, words: Words) -> str:
    """Explain what the coach has drawn, or else what the game itself shows."""
    if scene.ghosts:
        return "The numbered marks are the moves to come, in order."
    if any(badge.value == "unknown" for badge in scene.badges):
        return "The numbered squares are my choices, in order. That is opinion, not proof."
    if scene.badges and not is_small(scene.position.rules):
        return "W wins, D draws and L loses, in so many moves. These are proven."
    sign = next((flag.sign for flag in scene.flags if flag.cell == scene.last), "")
    keys = [f"{sign} marks {MEANINGS[sign]}."] if sign else []
    if scene.rings:
        keys.append("Green is what to play instead." if sign else "Green is the move to play.")
    return " ".join(keys) or caption(scene.position, words)


def caption(position: Position, words: Words) -> str:
    """Say what a player must know before moving, in a game that has such things."""
    return overlay_of(position).in_words(lambda cell: words.squares(position, [cell]))


def _marks_on(position: Position) -> int:
    """Count both sides' marks."""
    return sum(mark is not None for row in position.to_rows() for mark in row)


def badges(moves: Sequence[Move]) -> tuple[Badge, ...]:
    """Label moves with their values. Those that are not proven are numbered in order of opinion."""
    return tuple(
        Badge(move.cell, move.value, f"{rank}?", f"choice {rank}")
        if move.value == "unknown"
        else Badge(move.cell, move.value, values.badge(move), values.worth(move))
        for rank, move in enumerate(moves, start=1)
    )


def move_list(record: Record, words: Words, steps: Sequence[Step] = ()) -> tuple[ListedMove, ...]:
    """List a game's moves, with a sign on each that a review has found wanting."""
    flags = [notes.step_flag(step) for step in steps] or [""] * len(record.moves)
    start = record.start
    numbers, marks = count(1), cycle((start.turn, start.turn.other))
    return tuple(map(ListedMove, numbers, marks, words.places(start, record.moves), flags))


def sides(
    record: Record, you: Mark | None, turn: Mark | None, tally: Counter[Status]
) -> tuple[Side, ...]:
    """Describe both sides, for the person who plays just one of them if there is such a one."""
    seats, found = record.seats, []
    for mark in MARKS:
        name = title = seats.name_of(mark)
        if mark != seats.mark and isinstance(record.computer, Level):
            name, title = "Computer", record.computer.caption
        elif you and name.lower() == "you":
            title = "Your friend"
        wins = tally[won_by(mark)]
        found.append(Side(mark, name, "You" if mark == you else title, wins, mark == turn))
    return tuple(found)


def headline(record: Record, both: Sequence[Side]) -> str:
    """Say whose turn it is, or how the game ended."""
    result, turn = record.result, record.to_move
    if result == "draw":
        return "It's a tie!"
    mark = turn or Mark(result)
    who = both[MARKS.index(mark)].title
    is_you = who.lower() == "you"  # which may also be somebody's name
    if turn:
        return f"Your turn ({mark.upper()})" if is_you else f"{who}'s turn ({mark.upper()})"
    won = "You win" if is_you else f"{who} wins"
    ending = f"{won} by resignation" if record.resigned else f"{won}!"
    return f"{ending} {ladder_step(record)}".strip()


def ladder_step(record: Record) -> str:
    """Say so if a game has moved its player on the ladder."""
    if record.rung in (None, rung := record.next_rung):
        return ""
    return f"{'Down' if record.loser == record.seats.mark else 'Up'} to level {rung}."
