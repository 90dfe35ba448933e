"""Making the parts of a view, for every activity alike."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, cycle

from noughts.coach import notes, values
from noughts.coach.notes import Note
from noughts.coach.steps import Step
from noughts.coach.words import Words
from noughts.engine.analysis import Move
from noughts.opponents import Level
from noughts.position import Status, won_by
from noughts.record import Record
from noughts.rules import MARKS, Mark
from noughts.session.view import Badge, Ghost, ListedMove, Remark, Scene, Side

THINKING = "Thinking..."


def remark(note: Note, words: Words, *, title: str = "", prompt: str = "") -> Remark:
    """Put a note in the coach's place."""
    win = f"The win: {words.sequence(*note.line)}." if note.line else ""
    length = len(note.line.moves) if note.line else 0
    return Remark(title, note.text, prompt, note.certainty, win, length)


def annotated(scene: Scene, note: Note, shown: int | None) -> Scene:
    """Draw a note on a scene, with `shown` moves of its line.

    A line from an earlier position, such as a missed win, needs that position under it. So it is
    drawn only on request, and any other line is drawn whole until then.
    """
    if note.highlights or note.rings:
        scene = scene._replace(highlights=note.highlights, rings=note.rings)
    if note.line is None:
        return scene
    start, moves = note.line
    if shown is None:
        shown = len(moves) if start == scene.position else 0
    if shown and start != scene.position:
        scene = Scene(start)
    marks = start.turn, start.turn.other
    ghosts = (Ghost(cell, marks[at % 2], at + 1) for at, cell in enumerate(moves[:shown]))
    ticks = tuple(cell for cell in scene.rings if scene.flags and cell in moves[:shown])
    return scene._replace(
        ghosts=tuple(ghosts),
        rings=tuple(cell for cell in scene.rings if cell not in ticks),
        ticks=ticks,
        badges=() if shown else scene.badges,
    )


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
    record: Record, you: Mark | None, turn: Mark | None, tally: Counter[Status] | None
) -> tuple[Side, ...]:
    """Describe both sides, for the person who plays just one of them if there is such a one."""
    seats, found = record.seats, []
    for mark in MARKS:
        name = title = seats.name_of(mark)
        if mark != seats.mark and isinstance(seats.opponent, Level):
            name, title = "Computer", name.title()
        wins = None if tally is None else tally[won_by(mark)]
        found.append(Side(mark, name, "You" if mark == you else title, wins, mark == turn))
    return tuple(found)


def headline(record: Record, both: Sequence[Side], you: Mark | None) -> str:
    """Say whose turn it is, or how the game ended."""
    result, turn = record.result, record.to_move
    if result == "draw":
        return "It's a tie!"
    mark = turn or Mark(result)
    who = both[MARKS.index(mark)].title
    if turn:
        return f"Your turn ({mark.upper()})" if mark == you else f"{who}'s turn ({mark.upper()})"
    won = "You win" if mark == you else f"{who} wins"
    return f"{won} by resignation" if record.resigned else f"{won}!"
