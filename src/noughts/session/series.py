"""Rounds between the same two sides: turns, the tally, saving and the review.

What else each seat may do depends on where the sides sit, and is left to the two subclasses.
"""

import os
from abc import abstractmethod
from collections import Counter
from random import Random
from typing import Any

from noughts.coach import notes
from noughts.engine.api import THINKING_SECONDS
from noughts.errors import RefusedError
from noughts.position import Status
from noughts.rules import MARKS, Mark
from noughts.session.activity import Activity, refusal
from noughts.session.archive import Archive
from noughts.session.coaching import Coaching
from noughts.session.commands import Action, Coin, Command, NewRound, Play, Seat, ShowLine, ShowMove
from noughts.session.jobs import Job
from noughts.session.round import Round
from noughts.session.view import Scene, Side, View, entries
from noughts.settings import HUMAN, LEVELS, Settings
from noughts.store.games import SavedGame
from noughts.store.rooms import Bookmark

COIN: tuple[Coin, Coin] = ("heads", "tails")


class Series(Activity):
    """`settings` and `starter` are for the rounds to come."""

    def __init__(self, settings: Settings, archive: Archive, rng: Random, start: NewRound) -> None:
        """Begin the first round."""
        self.settings, self.starter = settings, start.starter
        self._archive, self._rng = archive, rng
        self._earlier: Counter[Status] = Counter()
        self._guest: str | None = None
        self._showing_values = False
        self._round = self._drawn(start)
        self._moved_on()

    def bookmark(self) -> Bookmark:
        """Note where the series has got to. The token ties it to the round's saved game."""
        round_ = self._round
        if round_.token is None:
            round_.token = os.urandom(8).hex()
            if round_.game.moves and not round_.closed:
                self._archive.save(round_.slot, round_.as_saved(self._archive.person, self._guest))
        token = "" if round_.closed else round_.token
        return Bookmark(self.settings, self.starter, round_.game.first, token, self._earlier)

    def return_to(self, bookmark: Bookmark, game: SavedGame | None) -> None:
        """Carry on from a bookmark, and from its game if that had begun."""
        self.settings, self.starter = bookmark.settings, bookmark.starter
        self._earlier = bookmark.earlier
        fits = game and game.settings.rules == self.settings.rules
        self._round = Round.of(game) if game and fits else Round(self.settings, bookmark.first)
        self._round.settings, self._round.token = self.settings, bookmark.token or None
        self._moved_on()

    def leave(self, seat: Seat) -> None:
        """Forget a screen that has closed."""
        self._coaching.end_review(seat)

    def view(self, seat: Seat) -> View:
        """Return what that seat's screen shows."""
        round_, coaching, marks = self._round, self._coaching, self._marks(seat)
        position, moves, first = round_.game.position, round_.game.moves, round_.start.turn
        review, you = coaching.review(seat), marks[0] if len(marks) == 1 else None
        now = Scene(position, moves[-1] if moves else None, self._turn() in marks and not review)
        scene, note = coaching.picture(seat, now, you, values=self._showing_values)
        tally = Counter[Status]() if round_.closed else self._tally()
        sides = self._sides(you, tally)
        if review:
            headline = f"Move {review.number} of {len(moves)}"
            title = notes.move_title(round_.start, moves[: review.number])
        else:
            headline, title = self._headline(seat, sides), ""
        return View(
            revision=self.revision,
            scene=scene,
            settings=round_.settings,
            headline=headline,
            actions=self._actions(seat),
            title=title,
            note=note,
            line=entries(*note.line) if note.line else (),
            moves=coaching.move_list,
            sides=sides,
            ties=tally["draw"],
            starter="coin" if self.starter == "coin" else "x" if first == "x" else "o",
            toss=self._toss,
            review=review,
            record=(first, moves) if moves and not round_.to_move else None,
            showing_values=self._showing_values,
            over=round_.to_move is None,
            thinking=self.pending() is not None,
            warnings=self._archive.warnings,
        )

    def pending(self) -> Job | None:
        """Return the coach's work."""
        return self._coaching.pending(values=self._showing_values and bool(self._round.to_move))

    @abstractmethod
    def _marks(self, seat: Seat) -> tuple[Mark, ...]:
        """Return the sides for which a seat moves."""

    @abstractmethod
    def _actions(self, seat: Seat) -> tuple[Action, ...]:
        """Return what a seat may do now, the likeliest first."""

    def _obey(self, seat: Seat, command: Command) -> None:
        """Carry out the commands that every series knows."""
        reviewing = self._coaching.is_reviewing(seat)
        match command:
            case Play(move, seen):
                self._check_turn(seat, seen)
                self._round.play(move)
                self._save()
            case ShowLine(moves):
                self._coaching.lines_shown[seat] = max(0, moves)
            case ShowMove(number) if reviewing or Action.REVIEW in self._actions(seat):
                self._coaching.show_move(seat, max(1, number))
            case Action.REVIEW if command in self._actions(seat):
                self._coaching.forget_failure()
                self._coaching.show_move(seat, None)
            case Action.END_REVIEW if reviewing:
                self._coaching.end_review(seat)
            case _:
                raise refusal(command)

    def _take(self, job: Job, result: Any) -> None:
        """Pass a result to the coach."""
        self._coaching.take(job, result)

    def _give_up(self, job: Job, reason: str) -> None:
        """Pass a failure to the coach."""
        self._coaching.give_up(job, reason)

    def _check_turn(self, seat: Seat, seen: str | None) -> None:
        """Refuse a move that is not this seat's to make, on this board."""
        if seen is not None and seen != str(self._round.game.position):
            raise RefusedError("The game had moved on, so that move was not made.")
        if self._round.to_move is None:
            raise RefusedError("The game is over.")
        if self._turn() not in self._marks(seat):
            raise RefusedError("It is not your turn.")
        if self._coaching.is_reviewing(seat):
            raise RefusedError("Go back to the game to move.")

    def _drawn(self, start: NewRound) -> Round:
        """Make a round, tossing for its starter if need be."""
        starter, mark = start.starter, self.settings.mark
        self._toss = self._rng.choice(COIN) if starter == "coin" else None
        if starter == "coin":
            starter = "me" if self._toss == start.call else "opponent"
        first = {"me": mark, "opponent": mark.other, "x": Mark.X, "o": Mark.O}[starter]
        return Round(self.settings, first)

    def _begin(self, round_: Round) -> None:
        """Go on to another round. The last one's result stands."""
        self._earlier, self._round = self._tally(), round_
        self._moved_on()

    def _save(self) -> None:
        """Store the round, which has just changed."""
        self._moved_on()
        self._archive.save(
            self._round.slot, self._round.as_saved(self._archive.person, self._guest)
        )

    def _moved_on(self) -> None:
        """Drop all advice. With a bot, `seconds` is its deadline and not the coach's time."""
        own_time = self.settings.opponent in (*LEVELS, HUMAN) and self.settings.seconds
        self._coaching = Coaching(self._round, own_time or THINKING_SECONDS)

    def _tally(self) -> Counter[Status]:
        """Count the results. It is derived, so undoing the last move also undoes its result."""
        round_ = self._round
        if round_.result == "playing" or round_.retry or round_.closed:
            return self._earlier
        return self._earlier + Counter([round_.result])

    def _turn(self) -> Mark | None:
        """Return the side that may move now."""
        return self._round.to_move

    def _absent(self) -> set[Mark]:
        """Return the sides whose people are not looking."""
        return set()

    def _sides(self, you: Mark | None, tally: Counter[Status]) -> tuple[Side, ...]:
        """Describe both sides, for the person who plays just one of them if there is such a one."""
        settings, turn, absent = self._round.settings, self._turn(), self._absent()
        sides = []
        for mark, wins in zip(MARKS, (tally["x"], tally["o"]), strict=True):
            name = title = settings.name if mark == settings.mark else settings.opponent_name
            if mark != settings.mark and settings.opponent in LEVELS:
                name, title = "Computer", name.title()
            title = "You" if mark == you else title
            sides.append(Side(mark, name, title, wins, mark == turn, mark not in absent))
        return tuple(sides)

    def _headline(self, seat: Seat, sides: tuple[Side, ...]) -> str:
        """Say whose turn it is, or how the round ended."""
        round_ = self._round
        if round_.result == "draw":
            return "It's a tie!"
        if round_.result == "playing" and round_.closed:
            return "This game was left unfinished"
        mark = round_.to_move or Mark(round_.result)
        who, is_you = sides[MARKS.index(mark)].title, self._marks(seat) == (mark,)
        if round_.to_move:
            return f"Your turn ({mark.upper()})" if is_you else f"{who}'s turn ({mark.upper()})"
        won = "You win" if is_you else f"{who} wins"
        return f"{won} by resignation" if round_.resigned else f"{won}!"
