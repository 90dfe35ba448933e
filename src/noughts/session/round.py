"""One game of a session: its moves, how it ended, and its place among the saved games."""

from datetime import UTC, datetime
from typing import Self

from noughts.game import Game
from noughts.position import Position, Status, won_by
from noughts.rules import Mark
from noughts.settings import Settings
from noughts.store.games import SavedGame
from noughts.store.saver import Slot


class Round:
    """`retry` keeps it out of the tally. One that is `closed` is only there to be reviewed."""

    def __init__(
        self, settings: Settings, first: Mark, moves: tuple[str, ...] = (), *, retry: bool = False
    ) -> None:
        """Start from the empty board, or after some moves."""
        self.settings = settings
        self.game = Game(settings.rules, first=first)
        for move in moves:
            self.game.play(move)
        self.start = Position(settings.rules, first)
        self.retry = retry
        self.closed = False
        self.resigned: Mark | None = None
        self.slot = Slot()
        self.started: datetime | None = None  # set by the first move that is saved
        self.token: str | None = None
        self._take_stock()

    @classmethod
    def of(cls, saved: SavedGame) -> Self:
        """Take up a saved game where it was left."""
        loaded = cls(saved.settings, saved.first, saved.moves, retry=saved.retry)
        loaded.started, loaded.token = saved.started, saved.token
        loaded.resign(saved.resigned)
        loaded.slot = Slot(saved)
        return loaded

    def play(self, move: str) -> None:
        """Move for the side whose turn it is."""
        self.game.play(move)
        self._take_stock()

    def resign(self, mark: Mark | None) -> None:
        """Note who has given up, if anyone has."""
        self.resigned = mark
        self._take_stock()

    def close(self) -> None:
        """Allow no more moves."""
        self.closed = True
        self._take_stock()

    def has_moved(self, mark: Mark) -> bool:
        """Tell whether a side has a move to take back."""
        return len(self.game.moves) > (0 if mark == self.game.first else 1)

    def take_back(self, mark: Mark) -> None:
        """Go back to just before a side's last move."""
        self.game.undo()
        if self.game.position.turn != mark:
            self.game.undo()
        self._take_stock()

    def as_saved(self, owner: str, guest: str | None) -> SavedGame:
        """Describe the game as it now stands."""
        self.started = self.started or datetime.now(UTC)
        return SavedGame(
            id=None,
            started=self.started,
            settings=self.settings,
            first=self.game.first,
            retry=self.retry,
            moves=self.game.moves,
            result=self.result,
            resigned=self.resigned,
            owner=owner,
            guest=guest,
            token=self.token,
        )

    def _take_stock(self) -> None:
        """Work out the `result`, and the side `to_move` if any. Each view asks many times."""
        position = self.game.position
        self.result: Status = won_by(self.resigned.other) if self.resigned else position.status
        self.to_move = position.turn if self.result == "playing" and not self.closed else None
