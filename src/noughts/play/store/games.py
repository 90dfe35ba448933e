"""Finding one person's saved games, and totalling their results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from noughts.common.text import folded
from noughts.play.store.database import OWNER, Database, Row
from noughts.play.store.game_rows import BAD_DATA, SavedGame, read_board, read_game, read_seats
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Friend, Ladder, Level
from noughts.rules.record import Seats

PAGE = 1000  # games fetched at a time, so that memory and locks stay small however many there are
LOOK_BACK = 50  # unfinished games that are searched for one to carry on
TAUGHT = 100  # the newest games, whose mistakes become lessons
_LAST_ID = 2**63 - 1


class Totals(NamedTuple):
    """One person's results against one opponent, on one board."""

    name: str
    opponent: str
    board: GameType
    wins: int
    losses: int
    ties: int


class Games:
    """The lists hold only games that somebody played. A damaged one is reported, and skipped."""

    def __init__(self, database: Database, person: str, on_damage: Callable[[int], None]) -> None:
        """`person` is OWNER or a visitor."""
        self._database, self._person, self._on_damage = database, person, on_damage
        # Most games are the owner's, so only a visitor's are worth finding by index.
        self._theirs = (
            "(+owner = :person OR +guest = :person)"
            if person == OWNER
            else "(owner = :person AND owner != '' OR guest = :person)"
        )

    def with_id(self, game_id: int) -> SavedGame | None:
        return next(self._sound(self._rows("id = :id", id=game_id)), None)

    def with_token(self, token: str) -> SavedGame | None:
        return next(self._sound(self._rows("token = :token", token=token)), None)

    def unfinished(self) -> Iterator[SavedGame]:
        """Yield the games that were left in the middle, the one played last first."""
        rows = self._rows(f"result = 'playing' ORDER BY +revision DESC LIMIT {LOOK_BACK}")
        yield from (game for game in self._played(rows) if game.record.to_move)

    def newest_first(self) -> Iterator[SavedGame]:
        """Yield the games. The first page is short, as it is often enough."""
        last, size = _LAST_ID, 16
        while rows := self._rows(f"id < :last ORDER BY id DESC LIMIT {size}", last=last):
            yield from self._played(rows)
            last, size = rows[-1]["id"], PAGE

    def oldest_first(self) -> Iterator[SavedGame]:
        last = -_LAST_ID
        while rows := self._rows(f"id > :last ORDER BY id LIMIT {PAGE}", last=last):
            yield from self._played(rows)
            last = rows[-1]["id"]

    def played_last(self) -> SavedGame | None:
        rows = self._rows("opponent != 'link' ORDER BY revision DESC LIMIT 5")
        return next(self._played(rows), None)

    def untaught(self, from_id: int) -> Iterator[SavedGame]:
        """Yield the recent games whose lessons have not all been drawn, newest first."""
        rows = self._rows(f"id >= :id ORDER BY id DESC LIMIT {TAUGHT}", id=from_id)
        yield from self._played([row for row in rows if row["taught"] != row["moves"]])

    def totals(self) -> list[Totals]:
        """Total the finished games, leaving out practice. `Sam` and `sam` are one person."""
        rows = self._database.rows(
            "SELECT name, mark, opponent, opponent_name, width, height, line, variant,"
            " guest IS :person AS as_guest,"
            " sum(result = mark) AS wins, sum(result = 'draw') AS ties, count(*) AS games"
            f" FROM games WHERE {self._theirs} AND result != 'playing' AND NOT retry"
            " GROUP BY name, opponent_name, opponent, width, height, line, variant, guest",
            {"person": self._person},
        )
        counts: dict[tuple[str, str, GameType], Counter[str]] = defaultdict(Counter)
        spellings: dict[tuple[str, str, GameType], Seats] = {}
        for row in rows:
            with suppress(*BAD_DATA):  # whoever lists such a game names it
                seats = read_seats(row)
                wins, losses = row["wins"], row["games"] - row["wins"] - row["ties"]
                if row["as_guest"]:
                    seats, wins, losses = seats.for_the_guest, losses, wins
                key = folded(seats.name), _opponent_key(seats), read_board(row)
                spellings.setdefault(key, seats)
                counts[key].update(wins=wins, losses=losses, ties=row["ties"])
        return [
            _totals(spellings[key], key[2], counts[key]) for key in sorted(counts, key=_in_order)
        ]

    def _rows(self, clauses: str, **parameters: object) -> list[Row]:
        query = f"SELECT * FROM games WHERE {self._theirs} AND {clauses}"
        return self._database.rows(query, {"person": self._person, **parameters})

    def _played(self, rows: list[Row]) -> Iterator[SavedGame]:
        """Yield the games in which a person has taken part."""
        return (game for game in self._sound(rows) if game.record.was_played)

    def _sound(self, rows: list[Row]) -> Iterator[SavedGame]:
        """Yield the games that can be replayed."""
        for row in rows:
            try:
                game = read_game(row)
            except BAD_DATA:
                self._on_damage(row["id"])
            else:
                yield game


def _in_order(key: tuple[str, str, GameType]) -> tuple[object, ...]:
    """Order totals by their people, and then by the size of the board."""
    name, opponent, board = key
    return name, opponent, board.rules, board.variant


def _opponent_key(seats: Seats) -> str:
    """Tell opponents apart: people by name, and levels and bots by what they are."""
    is_a_person = isinstance(seats.opponent, Friend)
    return f"person {folded(seats.opponent_name)}" if is_a_person else str(seats.opponent)


def _totals(seats: Seats, board: GameType, counts: Counter[str]) -> Totals:
    """Name the two sides, so that a friend called `expert` is not taken for the level."""
    opponent = seats.opponent_name
    if isinstance(seats.opponent, Friend) and folded(opponent) in (*Level, *Ladder):
        opponent += " (person)"
    return Totals(seats.name, opponent, board, counts["wins"], counts["losses"], counts["ties"])
