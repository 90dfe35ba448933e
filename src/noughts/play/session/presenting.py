"""Making the parts of a view, for every activity alike."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, cycle

from noughts.coach import move_notes, values
from noughts.coach.notes import Note
from noughts.coach.steps import Step
from noughts.coach.words import Words
from noughts.engine.analysis import Move
from noughts.play.session.view import Badge, Flag, GamePart, ListedMove, Remark, Scene, Side
from noughts.play.settings import is_nameless
from noughts.play.store.ladder import Climb
from noughts.position import Position, Status, overlay_of, won_by
from noughts.rules import MARKS, Mark
from noughts.rules.opponents import Friend, Level
from noughts.rules.record import Record

THINKING = "Thinking..."
GREEN = "Green is the coach's move.", "Green is the coach's move, in place of the last."
MEANINGS = {"??": "a mistake", "?": "a slip", "?!": "a doubtful move"}


def remark(note: Note, scene: Scene, words: Words, *, title: str = "", prompt: str = "") -> Remark:
    """Put a note in the coach's place, with a key to the scene."""
    start, moves = note.line or (None, ())
    caption = overlay_of(scene.position).in_words(lambda at: words.squares(scene.position, [at]))
    return Remark(
        title=title,
        text=words.as_drawn(note.headline),
        prompt=prompt,
        reasons=words.as_drawn(note.reasons),
        proven=note.proven and bool(note.reasons),
        opinion=words.as_drawn(note.opinion),
        win=f"{start.turn.upper()}'s win: {words.sequence(start, moves)}." if start else "",
        winner=start.turn if start else None,
        line_length=len(moves),
        key=_key_to(scene),
        caption=words.as_drawn(caption),
    )


def flags(steps: Sequence[Step], position: Position) -> tuple[Flag, ...]:
    """Sign the mistakes so far whose marks are still on the board."""
    latest = {step.cell: step for step in steps if position[step.cell]}
    return tuple(Flag(at, sign) for at in latest if (sign := move_notes.step_flag(latest[at])))


def _key_to(scene: Scene) -> str:
    if scene.ghosts:
        return "The numbered marks are the moves to come, in order."
    if any(badge.value == "unknown" for badge in scene.badges):
        return "The numbered squares are my choices, in order. That is opinion, not proof."
    if scene.badges:
        return "Each square shows if it wins (W), draws (D) or loses (L), and in how many moves."
    sign = next((flag.sign for flag in scene.flags if flag.cell == scene.last), "")
    keys = [f"{sign} marks {MEANINGS[sign]}."] if sign else []
    return " ".join([*keys, *([GREEN[scene.rings_replace]] if scene.rings else [])])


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
    flags = [move_notes.step_flag(step) for step in steps] or [""] * len(record.moves)
    start = record.start
    numbers, marks = count(1), cycle((start.turn, start.turn.other))
    return tuple(map(ListedMove, numbers, marks, words.places(start, record.moves), flags))


def game_part(
    record: Record, you: Mark | None, turn: Mark | None, tally: Counter[Status], words: Words
) -> GamePart:
    """Describe a game, for the person who plays just one side of it if there is such a one."""
    seats, sides = record.seats, []
    for mark in MARKS:
        name = title = seats.name_of(mark)
        if mark != seats.mark and isinstance(record.computer, Level):
            name, title = "Computer", record.computer.caption
        elif you and (name.lower() == "you" or is_nameless(name)):
            title = "Your friend"
        wins = tally[won_by(mark)]
        side = Side(mark, name, "You" if mark == you else title, wins, mark == turn)
        is_your_level = mark != seats.mark and bool(record.rung) and not record.practice
        sides.append(side._replace(is_your_level=is_your_level))
    part = GamePart(tuple(sides), tally["draw"], move_list(record, words), record.to_move is None)
    part = part._replace(is_practice=record.practice)
    if not part.over:
        return part
    return part._replace(
        outcome="tied" if not record.loser else "lost" if record.loser == you else "won"
    )


def with_a_climb(part: GamePart, climb: Climb | None) -> GamePart:
    """Say so if a game has moved its player on the ladder."""
    if climb is None or climb.after == climb.before:
        return part
    step = f"{'Up' if climb.after > climb.before else 'Down'} to level {climb.after}."
    return part._replace(
        ladder_step=step, next_level=climb.after, is_best_level=climb.after > climb.best
    )


def headline(record: Record, part: GamePart) -> str:
    """Say whose turn it is, or how the game ended."""
    result, turn = record.result, record.to_move
    if result == "draw":
        return "It's a tie!"
    mark = turn or Mark(result)
    who = part.sides[MARKS.index(mark)].title
    is_you = who.lower() == "you"  # which may also be somebody's name
    if turn:
        return f"Your turn ({mark.upper()})" if is_you else f"{who}'s turn ({mark.upper()})"
    won = "You win" if is_you else f"{who} wins"
    if record.resigned:
        return f"{won} by resignation"
    return f"{won} this time" if part.outcome == "lost" else f"{won}!"


def rival_of(record: Record) -> str:
    """Name the first person's opponent, as the scoreboard does."""
    if isinstance(record.computer, Level):
        return record.computer.caption
    name = record.seats.opponent_name
    return "a friend" if isinstance(record.seats.opponent, Friend) and is_nameless(name) else name
