"""A `Game` between named sides that saves itself: what both the console and the window drive."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Self, TypeVar

from noughts.engine.choice import THINKING_SECONDS
from noughts.errors import StoreError
from noughts.game import Game
from noughts.position import Position
from noughts.referee.entrants import Entrant, is_file, read_player, short_name
from noughts.rules import Mark
from noughts.settings import HUMAN, Settings
from noughts.store import SavedGame, Store
from noughts.text import same_name

Found = TypeVar("Found")


class Autosave:
    """A store whose first failure gives one warning, after which play goes on without it."""

    def __init__(self, store: Store | None, warn: Callable[[str], None]) -> None:
        """With no store, nothing is read or written."""
        self._store = store
        self.warn = warn

    def attempt(self, action: Callable[[Store], Found]) -> Found | None:
        """Use the store if there still is one."""
        try:
            return action(self._store) if self._store else None
        except StoreError as error:
            self._store = None
            self.warn(f"{error} Play goes on unsaved.")
            return None

    def last_settings(self) -> Settings:
        """Return the settings of the newest game, or the defaults."""
        last = self.attempt(Store.last)
        return last.settings if last else Settings()


def against(settings: Settings, opponent: str, friend: str | None = None) -> Settings:
    """Set the opponent and its name. A file's path is made absolute, to resume from anywhere."""
    if opponent == HUMAN:
        names = filter(None, (friend, "Friend", "Player"))
        name = next(name for name in names if not same_name(name, settings.name))
        return settings._replace(opponent=HUMAN, opponent_name=name)
    spec = str(Path(opponent).absolute()) if is_file(opponent) else opponent
    return settings._replace(opponent=spec, opponent_name=short_name(opponent))


class Sitting(Game):
    """Rounds with the same settings. It must be closed, as the opponent may be a process."""

    def __init__(self, settings: Settings, first: Mark, rng: Random, autosave: Autosave) -> None:
        """Start a round, which is saved from its first move on."""
        self.settings = settings
        self._opponent = None
        if settings.opponent != HUMAN:
            self._opponent = Entrant(read_player(settings.opponent), rng, settings.seconds)
        sides = {settings.mark: None, settings.mark.other: self._opponent}
        super().__init__(settings.rules, first=first, x=sides[Mark.X], o=sides[Mark.O])
        self._autosave = autosave
        self._saved: SavedGame | None = None

    @classmethod
    def resume(cls, saved: SavedGame, rng: Random, autosave: Autosave) -> Self:
        """Carry on a saved game."""
        sitting = cls(saved.settings, saved.first, rng, autosave)
        for move in saved.moves:
            Game.play(sitting, move)
        sitting._saved, sitting._retrying = saved, saved.retry
        return sitting

    @property
    def start(self) -> Position:
        """The empty board of this round."""
        return self._positions[0]

    @property
    def coaching_seconds(self) -> float:
        """The time allowed for a hint or a review."""
        return self.settings.seconds or THINKING_SECONDS

    @property
    def beaten_person(self) -> Mark | None:
        """The side that has lost this round, if a person played it."""
        winner = self.position.winner
        return winner.other if winner and self._players[winner.other] is None else None

    @property
    def tally_line(self) -> str:
        """The tally as wins and losses or, between two people, by name."""
        tally, settings = self.tally, self.settings
        own, other = settings.name, settings.opponent_name
        if self._opponent:
            own, other = "Wins", "Losses"
        won, lost = tally[settings.mark.value], tally[settings.mark.other.value]
        return f"{own}: {won}  {other}: {lost}  Ties: {tally['draw']}"

    def play(self, move: str | int) -> None:
        """Move, and save."""
        super().play(move)
        self._save()

    def undo(self) -> None:
        """Undo, and save."""
        super().undo()
        self._save()

    def restart(self, first: Mark = Mark.X) -> None:
        """Start another round, to be saved as a new game."""
        super().restart(first)
        self._saved = None

    def retry(self, moves_kept: int) -> None:
        """Go back, and save what follows as a new game."""
        super().retry(moves_kept)
        self._saved = None

    def close(self) -> None:
        """Let the opponent go."""
        if self._opponent:
            self._opponent.close()

    def _save(self) -> None:
        """Store the round as it now stands."""
        started = self._saved.started if self._saved else datetime.now(UTC)
        state = self.first, self._retrying, self.moves, self.position.status
        game = SavedGame(None, started, self.settings, *state)
        self._saved = self._autosave.attempt(lambda store: store.save(game, self._saved))
