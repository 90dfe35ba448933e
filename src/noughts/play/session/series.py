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
from noughts.play.store.database import OWNER
from noughts.play.store.game_rows import SavedGame, new_token
from noughts.play.store.rooms import Bookmark
from noughts.play.store.store import HeldGame
from noughts.position import Status
from noughts.rules import Mark
from noughts.rules.opponents import Friend, Ladder
from noughts.rules.record import Record, Seats

COIN: tuple[Coin, Coin] = ("heads", "tails")
RECENT_GAMES = 20  # earlier games that could still change the tally; older ones are only a score


def _changes_sides(choices: Choices, seats: Seats) -> bool:
    wanted = choices.mark or seats.mark, choices.opponent or seats.opponent
    return wanted != (seats.mark, seats.opponent)


class Series:
    """A run of games. They are the store's own copies, so they follow any other program."""

    def __init__(self, settings: Settings, archive: Archive, rng: Random, start: NewGame) -> None:
        """Begin the first game. `settings` are for all the games to come."""
        self.settings, self._archive, self._rng = settings, archive, rng
        self.owner = archive.person
        self.guest: str | None = None
        self._earlier: list[HeldGame] = []
        self._left: list[HeldGame] = []  # for another board or for practice, and not given up
        self._score = Score()
        record, self.toss = self._empty_game(start)
        self.game = self._held(record)

    @classmethod
    def at(cls, bookmark: Bookmark, limits: Limits, archive: Archive, rng: Random) -> Self:
        settings = bookmark.settings._replace(limits=limits)
        series = cls(settings, archive, rng, NewGame("x" if bookmark.first == Mark.X else "o"))
        series.guest, series._score = bookmark.guest, bookmark.score
        series._earlier = list(filter(None, map(archive.with_token, bookmark.earlier)))
        series._left = list(filter(None, map(archive.with_token, bookmark.left)))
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
            left=tuple([game.saved.token for game in self._left]),
        )

    @property
    def record(self) -> Record:
        return self.game.record

    @property
    def put_by(self) -> HeldGame | None:
        """The game on the chosen board that was left for practice."""
        own = (game for game in self._left if game.record.board == self.settings.board)
        return next((game for game in own if not game.record.practice), None)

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
            elif old == before.name != new and self.owner != OWNER:  # a visitor is one person
                self._score = self._score.renamed(old, new)
        if choices.starter:
            self.new_game()
        elif choices.board and (choices.board != record.board or record.practice):
            self._go_to_the_board(choices)
        elif record.practice and record.to_move:  # it is in no score, so anybody may take it over
            self.reseat(chosen(Settings(record.board, record.seats), choices).seats)
        elif _changes_sides(choices, record.seats):
            self.new_game()
        elif record.to_move:  # a finished game keeps the names under which it was played
            is_as_chosen = (seats.mark, seats.opponent) == (
                record.seats.mark,
                record.seats.opponent,
            )
            self.reseat(seats if is_as_chosen else record.seats._replace(name=seats.name))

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
        if game.record.practice:
            return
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

    def practise(self, start: Record) -> None:
        """Begin a game that does not count. The settings stay, and any other game is put by."""
        if not self.record.practice:
            self._put_by()
        self.begin(start._replace(practice=True))

    def _go_to_the_board(self, choices: Choices) -> None:
        """Put the game by, and go back to any that was put by on the board that is now chosen."""
        if self.settings.board != self.record.board:
            self._put_by()
        left = [game for game in self._left if game.record.board == self.settings.board]
        if left and left[-1].record.to_move and not _changes_sides(choices, left[-1].record.seats):
            self._switch_to(left[-1])
        else:
            self.new_game()

    def _put_by(self) -> None:
        """Keep the game that is on, in place of any other of its kind on its board."""
        record = self.record
        is_on = record.to_move and (record.was_played or record.practice)
        self._left = [
            game
            for game in self._left
            if game.record.board != record.board or (record.practice and not game.record.practice)
        ]
        self._left += [self.game] if is_on else []

    def _switch_to(self, game: HeldGame) -> None:
        """Make a game the one that is on. Each is in the series once, so none counts twice."""
        played = [each for each in (*self._earlier, self.game) if each.record.was_played]
        earlier = [each for each in played if each.saved.token != game.saved.token]
        self._score = self._score.with_games(each.record for each in earlier[:-RECENT_GAMES])
        self._earlier, self.game, self.toss = earlier[-RECENT_GAMES:], game, None
        self._left = [each for each in self._left if each is not game][-RECENT_GAMES:]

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
