"""Saved games: writing one, finding them, and totalling their results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from noughts.position import Position, Status, grid_of, won_by
from noughts.rules import Mark, Rules
from noughts.settings import LEVELS, Settings
from noughts.store.database import OWNER, Database, Row, insertion
from noughts.text import folded, printable, read_name

PAGE = 1000  # games fetched at a time, so that memory and locks stay small however many there are
_LAST_ID = 2**63 - 1
BAD_DATA = (ValueError, TypeError, AttributeError, OverflowError)


class SavedGame(NamedTuple):
    """A game as its settings and moves. `id` is None until it has been stored.

    `owner` is the first person, and `guest` the second in a game by link. A browser's room finds
    its game by `token`, which is known before the id is.
    """

    id: int | None
    started: datetime
    settings: Settings
    first: Mark
    retry: bool
    moves: tuple[str, ...]
    result: Status
    resigned: Mark | None = None
    owner: str = OWNER
    guest: str | None = None
    token: str | None = None

    @property
    def outcome(self) -> str:
        """How it ended, for a list of games."""
        outcome = {"playing": "unfinished", "draw": "tie", "x": "X won", "o": "O won"}[self.result]
        if self.resigned:
            outcome = f"{self.resigned.upper()} resigned"
        return f"{outcome} (retry)" if self.retry else outcome


class Record(NamedTuple):
    """One person's results against one opponent, on one board."""

    name: str
    opponent: str
    rules: Rules
    wins: int
    losses: int
    ties: int


def write_game(database: Connection, game: SavedGame, earlier: SavedGame | None) -> SavedGame:
    """Store a game in place of its earlier state, and return it with its id.

    If another program has changed that state, the game becomes a new one: both are kept.
    """
    state = {
        "started": game.started.isoformat(timespec="seconds"),
        "moves": " ".join(game.moves),
        "result": game.result,
        "resigned": game.resigned,
        "token": game.token,
        "name": game.settings.name,
        "opponent_name": game.settings.opponent_name,
    }
    if earlier:
        update = database.execute(
            "UPDATE games"
            " SET moves = :moves, result = :result, resigned = :resigned, token = :token,"
            " name = :name, opponent_name = :opponent_name"
            " WHERE id = :id AND started = :started AND moves = :earlier_moves",
            state | {"id": earlier.id, "earlier_moves": " ".join(earlier.moves)},
        )
        if update.rowcount:
            return game._replace(id=earlier.id)
    row = {
        **state,
        **settings_columns(game.settings),
        "seconds": game.settings.seconds,
        "first": game.first,
        "retry": game.retry,
        "owner": game.owner,
        "guest": game.guest,
    }
    return game._replace(id=database.execute(insertion("games", row), row).lastrowid)


def settings_columns(settings: Settings) -> Row:
    """Return the columns that say who plays whom, and on what board."""
    return {
        **settings.rules._asdict(),
        "name": settings.name,
        "mark": settings.mark,
        "opponent": settings.opponent,
        "opponent_name": settings.opponent_name,
    }


def read_settings(row: Row) -> Settings:
    """Read those columns back, checking each."""
    size = row["width"], row["height"], row["line"]
    return _settings(size, row["name"], row["mark"], row["opponent"], row["opponent_name"])


@lru_cache(maxsize=PAGE)  # the same few people play most of the games
def _settings(
    size: tuple[int, int, int], name: str, mark: str, opponent: str, opponent_name: str
) -> Settings:
    """Check the values of one row's settings."""
    if "\N{REPLACEMENT CHARACTER}" in opponent + opponent_name:
        raise ValueError("the opponent is not text")
    return Settings(
        rules=Rules(*size),
        name=read_name(name),
        mark=Mark(mark),
        opponent=opponent,
        opponent_name=printable(opponent_name),
    )


class Games:
    """One person's saved games. A damaged one is reported by its id, and skipped."""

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
        """Return the game with that id."""
        return next(self.newest_first("id = :id", id=game_id), None)

    def with_token(self, token: str) -> SavedGame | None:
        """Return the game with that token."""
        return next(self.newest_first("token = :token", token=token), None)

    def played(self) -> Iterator[SavedGame]:
        """Yield the games that have a move, newest first."""
        return self.newest_first("moves != ''")

    def unfinished(self) -> Iterator[SavedGame]:
        """Yield the games that were left in the middle, newest first."""
        found = self.newest_first("result = 'playing' AND moves != ''")
        return (game for game in found if game.result == "playing")

    def newest_first(self, condition: str = "1", **parameters: object) -> Iterator[SavedGame]:
        """Yield the games that meet a condition. The first page is short, as it is often enough."""
        last, size = _LAST_ID, 16
        while True:
            rows = self._page(
                f"{condition} AND id < :last ORDER BY id DESC", last, size, parameters
            )
            yield from self._sound(rows)
            if len(rows) < size:
                return
            last, size = rows[-1]["id"], PAGE

    def oldest_first(self) -> Iterator[SavedGame]:
        """Yield every game."""
        last = -_LAST_ID
        while rows := self._page("id > :last ORDER BY id", last, PAGE, {}):
            yield from self._sound(rows)
            last = rows[-1]["id"]

    def records(self) -> list[Record]:
        """Total the finished games, leaving out retries. `Sam` and `sam` are one person."""
        rows = self._database.rows(
            "SELECT name, mark, opponent, opponent_name, width, height, line,"
            " guest IS :person AS as_guest,"
            " sum(result = mark) AS wins, sum(result = 'draw') AS ties, count(*) AS games"
            f" FROM games WHERE {self._theirs} AND result != 'playing' AND NOT retry"
            " GROUP BY name, opponent_name, opponent, width, height, line, guest",
            {"person": self._person},
        )
        totals: dict[tuple[str, str, Rules], Counter[str]] = defaultdict(Counter)
        spellings: dict[tuple[str, str, Rules], Settings] = {}
        for row in rows:
            with suppress(*BAD_DATA):  # whoever lists such a game names it
                settings = read_settings(row)
                wins, losses = row["wins"], row["games"] - row["wins"] - row["ties"]
                if row["as_guest"]:
                    settings, wins, losses = settings.for_the_guest, losses, wins
                key = folded(settings.name), _opponent_key(settings), settings.rules
                spellings.setdefault(key, settings)
                totals[key].update(wins=wins, losses=losses, ties=row["ties"])
        return [_record(spellings[key], totals[key]) for key in sorted(totals)]

    def _page(self, clauses: str, last: int, size: int, parameters: Row) -> list[Row]:
        """Fetch some rows."""
        query = f"SELECT * FROM games WHERE {self._theirs} AND {clauses} LIMIT {size}"
        return self._database.rows(query, {"person": self._person, "last": last, **parameters})

    def _sound(self, rows: list[Row]) -> Iterator[SavedGame]:
        """Yield the games that can be replayed."""
        for row in rows:
            try:
                game = _replayed(row)
            except BAD_DATA:
                self._on_damage(row["id"])
            else:
                yield game


def _opponent_key(settings: Settings) -> str:
    """Tell opponents apart: people by name, and levels and bots by what they are."""
    return settings.opponent if settings.computer else f"person {folded(settings.opponent_name)}"


def _record(settings: Settings, totals: Counter[str]) -> Record:
    """Name the two sides, so that a friend called `expert` is not taken for the level."""
    opponent = settings.opponent_name
    if not settings.computer and folded(opponent) in LEVELS:
        opponent += " (person)"
    results = totals["wins"], totals["losses"], totals["ties"]
    return Record(settings.name, opponent, settings.rules, *results)


def _replayed(row: Row) -> SavedGame:
    """Rebuild a game, and take its result from the rules."""
    seconds, started = row["seconds"], datetime.fromisoformat(row["started"])
    if not 1971 <= started.year <= 2999:  # every system can show these in local time
        raise ValueError("no game was played then")
    if seconds is not None and not 0 < seconds < float("inf"):
        raise ValueError("that is no time to think")
    settings = read_settings(row)
    position = start = Position(settings.rules, row["first"])
    moves, cells = tuple(row["moves"].split()), grid_of(start).cells
    for move in moves:
        if move not in cells:
            raise ValueError("a move is not a cell")
        position = position.play(move)
    resigned = row["resigned"] and Mark(row["resigned"])
    return SavedGame(
        id=row["id"],
        started=started,
        settings=settings if seconds is None else settings._replace(seconds=seconds),
        first=start.turn,
        retry=bool(row["retry"]),
        moves=moves,
        result=won_by(resigned.other) if resigned else position.status,
        resigned=resigned,
        owner=row["owner"],
        guest=row["guest"],
        token=row["token"],
    )
