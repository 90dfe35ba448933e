"""The games between the same two sides: the one that is on, and those that count in the tally."""

from collections import Counter
from random import Random
from typing import Self

from noughts.errors import RefusedError
from noughts.opponents import Ladder
from noughts.position import Status
from noughts.record import Record, Seats, tally
from noughts.rules import Mark
from noughts.session.archive import Archive
from noughts.session.commands import Coin, NewGame, Play
from noughts.settings import Limits, Settings
from noughts.store.game_rows import SavedGame, new_token
from noughts.store.rooms import Bookmark
from noughts.store.store import HeldGame

COIN: tuple[Coin, Coin] = ("heads", "tails")
FOLLOWED = 20  # earlier games that could still change the tally; older ones are only a score


def match_of(record: Record) -> tuple[object, ...]:
    """Return what must stay the same for the tally to go on."""
    return record.board, record.seats.mark, record.seats.opponent


class Series:
    """Its games are the store's own copies, so they and the tally follow any other program."""

    def __init__(self, settings: Settings, archive: Archive, rng: Random, start: NewGame) -> None:
        """Begin the first game. `settings` are for all the games to come."""
        self.settings, self._archive, self._rng = settings, archive, rng
        self.owner = archive.person
        self.guest: str | None = None
        self._earlier: list[HeldGame] = []
        self._carried: Counter[Status] = Counter()
        record, self.toss = self._drawn(start)
        self.game, self._match = self._held(record), match_of(record)

    @classmethod
    def at(cls, bookmark: Bookmark, limits: Limits, archive: Archive, rng: Random) -> Self:
        """Carry on from a bookmark, or raise StoreError."""
        settings = bookmark.settings._replace(limits=limits)
        series = cls(settings, archive, rng, NewGame("x" if bookmark.first == Mark.X else "o"))
        series.guest, series._carried = bookmark.guest, bookmark.carried
        series._earlier = list(filter(None, map(archive.with_token, bookmark.earlier)))
        series.game = archive.with_token(bookmark.token) or series._held(series.record)
        series._match = match_of([series.game, *series._earlier][-1].record)
        return series

    def bookmark(self) -> Bookmark:
        """Note where the series has got to."""
        return Bookmark(
            settings=self.settings,
            owner=self.owner,
            guest=self.guest,
            first=self.record.start.turn,
            token=self.game.saved.token,
            earlier=tuple([game.saved.token for game in self._earlier]),
            carried=self._carried,
        )

    @property
    def record(self) -> Record:
        """The game that is on."""
        return self.game.record

    @property
    def toss_told(self) -> str:
        """How the coin fell, while that is still news."""
        if self.toss is None or len(self.record.moves) > 1:
            return ""
        return f"The coin shows {self.toss}, so {self.record.start.turn.upper()} starts."

    def tally(self) -> Counter[Status]:
        """Count the results. It is derived, so undoing the last move also undoes its result."""
        if match_of(self.record) != self._match:
            return tally([self.record])
        counts = tally([game.record for game in (*self._earlier, self.game)])
        return counts + self._carried if self._carried else counts

    def play(self, play: Play, marks: tuple[Mark, ...]) -> None:
        """Make a move for somebody who plays these marks, if it is theirs to make."""
        record = self.record
        if play.seen is not None and play.seen != str(record.position):
            raise RefusedError("The game had moved on, so that move was not made.")
        if record.to_move is None:
            raise RefusedError("The game is over.")
        if record.to_move not in marks:
            raise RefusedError("It is not your turn.")
        self.save(record.play(play.move))

    def save(self, record: Record) -> None:
        """Change the game that is on."""
        self._archive.store.save(self.game, record)

    def reseat(self, seats: Seats) -> None:
        """Change who plays the game that is on. Until they have moved, the ladder adapts."""
        record = self.record._replace(seats=seats)
        is_settled = record.was_played and seats.opponent == self.record.seats.opponent
        self.save(record if is_settled else self._with_its_rung(record))

    def new_game(self, start: NewGame | None = None) -> None:
        """Go on to another game, by default started as the settings say."""
        self.begin(*self._drawn(start or NewGame(self.settings.starter)))

    def begin(self, record: Record, toss: Coin | None = None) -> None:
        """Go on to a game that is not in the store yet."""
        self.switch_to(self._held(record))
        self.toss = toss
        if record.moves:
            self.save(self.record)

    def switch_to(self, game: HeldGame) -> None:
        """Make a game the one that is on. Each is in the series once, so none counts twice.

        The score of another match is dropped only once a game of the new one has been played.
        """
        if self.record.was_played and match_of(self.record) != self._match:
            self._earlier, self._carried, self._match = [], Counter(), match_of(self.record)
        played = [each for each in (*self._earlier, self.game) if each.record.was_played]
        earlier = [each for each in played if each is not game]
        self._carried = self._carried + tally(each.record for each in earlier[:-FOLLOWED])
        self._earlier, self.game, self.toss = earlier[-FOLLOWED:], game, None

    def _drawn(self, start: NewGame) -> tuple[Record, Coin | None]:
        """Make an empty game, tossing for its starter if need be."""
        settings, toss = self.settings._replace(starter=start.starter), None
        if (first := settings.first) is None:
            toss = self._rng.choice(COIN)
            first = settings.seats.mark if toss == start.call else settings.seats.mark.other
        return Record.begin(settings.board.start(first), settings.seats), toss

    def _held(self, record: Record) -> HeldGame:
        """Have the store hold a new game. It is written at its first change."""
        if not (record.rung and isinstance(record.seats.opponent, Ladder)):  # a retry keeps its own
            record = self._with_its_rung(record)
        saved = SavedGame(record, new_token(), self.settings.limits, self.owner, self.guest)
        return self._archive.store.hold(saved)

    def _with_its_rung(self, record: Record) -> Record:
        """Give a game against the ladder the level that its player has reached."""
        if not isinstance(record.seats.opponent, Ladder):
            return record._replace(rung=None)
        return record._replace(rung=self._archive.rung_reached(record.seats.name, record.board))
