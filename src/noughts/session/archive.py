"""One person's saved games and puzzle levels, for a session: no failure here ever stops play."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Self, TypeVar

from noughts.errors import StoreBusyError
from noughts.players.names import is_present
from noughts.rules import Rules
from noughts.settings import HUMAN, LEVELS, Settings
from noughts.store import puzzle_levels
from noughts.store.database import OWNER, Database
from noughts.store.games import Games, Record, SavedGame
from noughts.store.saver import Saver, Slot

READ_SECONDS = 0.3  # of waiting for another program's lock; then a screen does without
LOOK_BACK = 50  # games searched for one that can be played on

Found = TypeVar("Found")


class Archive:
    """Without a saver it reads and writes nothing."""

    def __init__(
        self, saver: Saver | None = None, person: str = OWNER, *, served: bool = False
    ) -> None:
        """One that is `served` over a network never waits for a commit, and offers no bots."""
        self.person = person
        self._saver, self._served = saver, served
        self._problems: dict[str, None] = {}  # in order, and each once
        self._levels: dict[Rules, int] = {}
        self._levels_read = self.busy = False

    @classmethod
    def at(cls, path: Path | None) -> Self:
        """Open the owner's archive. It must be closed."""
        return cls(Saver(path) if path else None)

    @property
    def warnings(self) -> tuple[str, ...]:
        """All that has gone wrong so far."""
        unsaved = self._saver and self._saver.warning
        return (*self._problems, unsaved) if unsaved else tuple(self._problems)

    def can_play(self, opponent: str) -> bool:
        """Tell whether a game against this opponent can be started or resumed here."""
        return opponent in (HUMAN, *LEVELS) or (not self._served and is_present(opponent))

    def save(self, slot: Slot, game: SavedGame) -> None:
        """Store a game. Unless the file is locked, it is safe before the move is shown."""
        if self._saver:
            self._saver.save(slot, game)
            if not self._served:
                self._saver.settle()

    def last_settings(self) -> Settings:
        """Return the newest game's settings, with the usual opponent if its own has gone."""
        mine = self._first(lambda games: (g for g in games.played() if g.owner == self.person))
        if mine is None:
            return Settings()
        if self.can_play(mine.settings.opponent):
            return mine.settings
        return Settings(name=mine.settings.name, mark=mine.settings.mark)

    def unfinished(self) -> SavedGame | None:
        """Return the newest game that can be resumed."""
        return self._first(lambda games: resumable(games, self.can_play))

    def game(self, game_id: int) -> SavedGame | None:
        """Return one of this person's games."""
        return self._read(lambda database: self._games(database).with_id(game_id))

    def recent(self, count: int) -> list[SavedGame]:
        """Return the newest games that have a move."""
        return (
            self._read(lambda database: list(islice(self._games(database).played(), count))) or []
        )

    def records(self) -> list[Record]:
        """Return the totals against each opponent."""
        return self._read(lambda database: self._games(database).records()) or []

    def puzzle_level(self, rules: Rules) -> int | None:
        """Return the level reached on a board."""
        if not self._levels_read:
            stored = self._read(lambda database: puzzle_levels.read_levels(database, self.person))
            self._levels, self._levels_read = self._levels | (stored or {}), not self.busy
        return self._levels.get(rules)

    def save_puzzle_level(self, rules: Rules, level: int) -> None:
        """Remember a level, but never in place of one that could not be read."""
        self._levels[rules] = level
        if self._saver and self._levels_read:
            puzzle_levels.save_level(self._saver, self.person, rules, level)

    def close(self) -> None:
        """Finish saving. `warnings` then says whether that worked."""
        if self._saver:
            self._saver.close()

    def _games(self, database: Database) -> Games:
        """Return this person's games, warning of each damaged one."""

        def warn(game_id: int) -> None:
            self._problems[database.skipping(game_id)] = None

        return Games(database, self.person, warn)

    def _first(self, search: Callable[[Games], Iterator[SavedGame]]) -> SavedGame | None:
        """Return the first game that a search finds."""
        return self._read(lambda database: next(search(self._games(database)), None))

    def _read(self, read: Callable[[Database], Found]) -> Found | None:
        """Read if that is possible now, and note whether a lock was in the way."""
        try:
            self.busy = False
            return self._saver.read(read, READ_SECONDS) if self._saver else None
        except StoreBusyError:
            self.busy = True
            return None


def resumable(games: Games, can_play: Callable[[str], bool]) -> Iterator[SavedGame]:
    """Yield the unfinished games whose opponent is still there, newest first."""
    return (
        game for game in islice(games.unfinished(), LOOK_BACK) if can_play(game.settings.opponent)
    )
