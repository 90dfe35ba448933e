"""The games played at one screen, or by one link: the one that is on, and the score."""

from collections import Counter
from random import Random
from typing import Self

from noughts.common.errors import RefusedError
from noughts.common.text import same_name
from noughts.play.score import Score
from noughts.play.session.archive import Archive
from noughts.play.session.choosing import chosen
from noughts.play.session.commands import Coin, NewGame, Play
from noughts.play.settings import NAMELESS, NAMELESS_FRIEND, Choices, Limits, Settings, is_nameless
from noughts.play.store.game_rows import SavedGame, new_token
from noughts.play.store.rooms import Bookmark
from noughts.play.store.store import HeldGame
from noughts.position import Status
from noughts.rules import Mark
from noughts.rules.opponents import Friend, Ladder
from noughts.rules.record import Record, Seats

COIN: tuple[Coin, Coin] = ("heads", "tails")
RECENT_GAMES = 20  # earlier games that could still change the tally; older ones are only a score


class Series:
    """A run of games. They are the store's own copies, so they follow any other program."""

    def __init__(self, settings: Settings, archive: Archive, rng: Random, start: NewGame) -> None:
        """Begin the first game. `settings` are for all the games to come."""
        self.settings, self._archive, self._rng = settings, archive, rng
        self.owner = archive.person
        self.guest: str | None = None
        self._earlier: list[HeldGame] = []
        self._score = Score()
        record, self.toss = self._empty_game(start)
        self.game = self._held(record)

    @classmethod
    def at(cls, bookmark: Bookmark, limits: Limits, archive: Archive, rng: Random) -> Self:
        settings = bookmark.settings._replace(limits=limits)
        series = cls(settings, archive, rng, NewGame("x" if bookmark.first == Mark.X else "o"))
        series.guest, series._score = bookmark.guest, bookmark.score
        series._earlier = list(filter(None, map(archive.with_token, bookmark.earlier)))
        series.game = archive.with_token(token := bookmark.token) or series._held(
            series.record, token
        )
        return series

    def bookmark(self) -> Bookmark:
        return Bookmark(
            settings=self.settings,
            owner=self.owner,
            guest=self.guest,
            first=self.record.start.turn,
            token=self.game.saved.token,
            earlier=tuple([game.saved.token for game in self._earlier]),
            score=self._score,
        )

    @property
    def record(self) -> Record:
        return self.game.record

    @property
    def toss_told(self) -> str:
        """How the coin fell, while that is still news."""
        if self.toss is None or len(self.record.moves) > 1:
            return ""
        return f"The coin shows {self.toss}, so {self.record.start.turn.upper()} starts."

    def tally(self) -> Counter[Status]:
        """Count the results. It is derived, so undoing the last move also undoes its result."""
        return self._score.tally(self._recent(), self.record)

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
        self._archive.store.save(self.game, record)

    def change(self, choices: Choices) -> None:
        """Change the settings. A new name keeps the game, and anything else leads to another."""
        before, record = self.settings.seats, self.record
        if choices.opponent == Friend.HERE != before.opponent and not choices.friend:
            friends = (
                recent.seats for recent in self._recent() if recent.seats.opponent == Friend.HERE
            )
            others = [
                friend.opponent_name
                for friend in friends
                if not same_name(friend.opponent_name, before.name)
            ]
            choices = choices._replace(friend=others[-1] if others else None)
        settings = chosen(self.settings, choices)
        seats = settings.seats
        if choices.opponent and not self._archive.can_play(choices.opponent):
            raise RefusedError(f"{seats.opponent_name} cannot be played here.")
        kept = choices.friend or before.opponent_name
        if seats.opponent == before.opponent == Friend.HERE and seats.opponent_name != kept:
            raise RefusedError(f"{kept} is playing already, so choose another name.")
        self.settings = settings
        for old, new in (before.name, seats.name), (before.opponent_name, seats.opponent_name):
            if old != new and is_nameless(old) and seats.opponent == before.opponent:
                self._score = self._score.with_a_name(old, new, self._recent())
        has_the_same_sides = (seats.mark, seats.opponent) == (
            record.seats.mark,
            record.seats.opponent,
        )
        can_be_taken_over = record.practice and record.to_move  # as it is in no score
        if (
            not choices.starter
            and settings.board != record.board
            and (left := self._left_on(settings))
        ):
            self.resume(left)
        elif (
            choices.starter
            or settings.board != record.board
            or not (has_the_same_sides or can_be_taken_over)
        ):
            self.new_game()
        elif record.to_move:  # a finished game keeps the names under which it was played
            self.reseat(seats)

    def reseat(self, seats: Seats) -> None:
        """Change who plays the game that is on. Until they move, it takes their level."""
        record = self.record._replace(seats=seats)
        is_settled = record.was_played and seats.opponent == self.record.seats.opponent
        if (record := record if is_settled else self._with_its_rung(record)) != self.record:
            self.save(record)

    def adapt_the_level(self) -> None:
        """Follow a level that has moved in another program, if this game has yet to be played."""
        if self.record.rung and not (self.record.was_played or self.record.practice):
            self.reseat(self.record.seats)

    def resume(self, game: HeldGame) -> None:
        """Go on with an unfinished game and its settings. If it has no names, it gets ours."""
        self._switch_to(game)
        before, seats = self.settings, game.record.seats
        if seats.name == NAMELESS and not same_name(before.seats.name, seats.opponent_name):
            seats = seats._replace(name=before.seats.name)
        if (
            seats.opponent == before.seats.opponent
            and seats.opponent_name == NAMELESS_FRIEND
            and not same_name(seats.name, before.seats.opponent_name)
        ):
            seats = seats._replace(opponent_name=before.seats.opponent_name)
        self.settings = Settings(
            game.record.board, seats, before.starter, before.limits.or_else(game.saved.limits)
        )
        if seats != game.record.seats:
            self.save(game.record._replace(seats=seats))

    def new_game(self, start: NewGame | None = None) -> None:
        self.begin(*self._empty_game(start or NewGame(self.settings.starter)))

    def begin(self, record: Record, toss: Coin | None = None) -> None:
        self._switch_to(self._held(record))
        self.toss = toss
        if record.moves:
            self.save(self.record)

    def _left_on(self, settings: Settings) -> HeldGame | None:
        """Return the last game on a board, if it is unfinished and between the same players."""
        games = [game for game in self._earlier if game.record.board == settings.board]
        last = games[-1].record if games else None
        is_left = last and last.to_move and not last.practice and last.seats == settings.seats
        return games[-1] if is_left else None

    def _switch_to(self, game: HeldGame) -> None:
        """Make a game the one that is on. Each is in the series once, so none counts twice."""
        played = [each for each in (*self._earlier, self.game) if each.record.was_played]
        earlier = [each for each in played if each.saved.token != game.saved.token]
        self._score = self._score.with_games(each.record for each in earlier[:-RECENT_GAMES])
        self._earlier, self.game, self.toss = earlier[-RECENT_GAMES:], game, None

    def _recent(self) -> list[Record]:
        """Return the games that could still change, the one that is on last."""
        return [game.record for game in (*self._earlier, self.game)]

    def _empty_game(self, start: NewGame) -> tuple[Record, Coin | None]:
        settings, toss = self.settings._replace(starter=start.starter), None
        if (first := settings.first) is None:
            toss = self._rng.choice(COIN)
            first = settings.seats.mark if toss == start.call else settings.seats.mark.other
        return Record.begin(settings.board.start(first), settings.seats), toss

    def _held(self, record: Record, token: str = "") -> HeldGame:
        """Have the store hold a new game. It is written at its first change."""
        keeps_its_level = record.rung and isinstance(record.seats.opponent, Ladder)  # a retry does
        if not keeps_its_level:
            record = self._with_its_rung(record)
        saved = SavedGame(
            record, token or new_token(), self.settings.limits, self.owner, self.guest
        )
        return self._archive.store.hold(saved)

    def _with_its_rung(self, record: Record) -> Record:
        """Give a game against the ladder the level that its player has reached."""
        if not isinstance(record.seats.opponent, Ladder):
            return record._replace(rung=None)
        return record._replace(rung=self._archive.ladder.level(record.seats.name, record.board))
