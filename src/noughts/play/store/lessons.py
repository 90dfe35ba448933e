"""Each person's own mistakes, as puzzles, and the day on which each is due."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from noughts.coach.puzzles import Goal, Puzzle
from noughts.common import clock
from noughts.play.store.database import Database
from noughts.play.store.game_rows import BAD_DATA, SavedGame
from noughts.play.store.store import Store
from noughts.position import Position, canonical

UNTRIED = ""  # sorts before any day, so it is always due
_ID = "(SELECT id FROM games WHERE token = :token)"
# The same mistake in a later game, even rotated, is to be learnt again.
_ADD = """INSERT INTO lessons (owner, twin, position, game, rank, goal, level, due)
    SELECT :owner, :twin, :position, id, :rank, :goal, :level, :due FROM games WHERE token = :token
    ON CONFLICT (owner, twin) DO UPDATE SET (position, game, rank, goal, level, due)
    = (:position, excluded.game, :rank, :goal, :level, :due) WHERE excluded.game > game"""
# A longer look can move a game's loss, and so its lessons. Those that were tried keep their days.
_REPLACED = f"""DELETE FROM lessons WHERE game = {_ID} AND (due = :due
    OR goal = 'hold on' AND twin NOT IN (SELECT value FROM json_each(:twins)))"""
_DUE = "FROM lessons WHERE owner = :person AND due <= :today"


def teach(store: Store, game: SavedGame, lessons: Sequence[Puzzle], *, whole: bool) -> None:
    """Give a game's lessons to whoever made each mistake. Once they are `whole`, note that too."""
    seats, found_in = game.record.seats, {"token": game.token, "due": UNTRIED}
    twins = json.dumps([str(canonical(lesson.position)) for lesson in lessons])
    store.queue(("replaced", game.token), _REPLACED, {**found_in, "twins": twins})
    for rank, (position, goal, level, _) in enumerate(lessons):
        if (owner := game.owner if position.turn in seats.here else game.guest) is not None:
            row = {"owner": owner, "twin": str(canonical(position)), "position": str(position)}
            lesson = {**row, "rank": rank, "goal": goal, "level": level, **found_in}
            store.queue(("lesson", game.token, rank), _ADD, lesson)
    if whole:
        taught = {"token": game.token, "moves": " ".join(game.record.moves)}
        store.queue(
            ("taught", game.token), "UPDATE games SET taught = :moves WHERE token = :token", taught
        )


def reschedule(store: Store, person: str, puzzle: Puzzle, *, learnt: bool) -> None:
    """Put a lesson away for good, or until tomorrow."""
    twin = str(canonical(puzzle.position))
    row = {"person": person, "twin": twin, "due": None if learnt else _day(1)}
    statement = "UPDATE lessons SET due = :due WHERE owner = :person AND twin = :twin"
    store.queue(("due", person, twin), statement, row)


def due_lessons(database: Database, person: str) -> list[Puzzle]:
    """Return the lessons that are waiting: those of the newest game first, the weightiest first."""
    query, found = f"SELECT * {_DUE} ORDER BY game DESC, rank LIMIT 600", []
    for row in database.rows(query, {"person": person, "today": _day(0)}):
        with suppress(*BAD_DATA):
            position = Position.parse(row["position"])
            if position.moves:
                found.append(Puzzle(position, Goal(row["goal"]), int(row["level"]), row["game"]))
    return found


def day_due(database: Database, person: str, puzzle: Puzzle) -> str | None:
    """Return the day on which a lesson comes back. Empty if it is due, and None if it is learnt."""
    query = "SELECT due FROM lessons WHERE owner = :person AND twin = :twin"
    key = {"person": person, "twin": str(canonical(puzzle.position))}
    for row in database.rows(query, key):
        return row["due"] and (row["due"] if row["due"] > _day(0) else UNTRIED)
    return UNTRIED


def _day(from_today: int) -> str:
    """Write a day, by this computer's calendar."""
    return (date.fromtimestamp(clock.wall()) + timedelta(from_today)).isoformat()
