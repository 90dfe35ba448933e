"""Playing at one screen: against the computer, or between two people who share it."""

from typing import Any

from noughts.bots.commands import plays
from noughts.coach import game_notes, notes
from noughts.coach.notes import Note
from noughts.common.errors import RefusedError
from noughts.common.text import same_name
from noughts.engine.api import THINKING_SECONDS
from noughts.play.session import presenting
from noughts.play.session.activity import Context, offered, refusal
from noughts.play.session.archive import Archive
from noughts.play.session.coaching import Coaching
from noughts.play.session.commands import (
    Action,
    Change,
    Command,
    Look,
    NewGame,
    Open,
    OpenStudy,
    Play,
    PlayOn,
    Resume,
    Retry,
    ShowMove,
)
from noughts.play.session.moment import Moment
from noughts.play.session.review import VERDICT, Review
from noughts.play.session.series import Series
from noughts.play.session.tasks import Task
from noughts.play.session.view import Scene, View
from noughts.play.settings import NAMELESS, Choices
from noughts.play.store.database import OWNER
from noughts.play.store.game_rows import SavedGame
from noughts.play.store.store import HeldGame
from noughts.rules.opponents import Friend, Level
from noughts.rules.record import Record, Seats

STAND_IN = Level.EXPERT  # for a retry against an opponent who is not here
BACK_TO_A_MOVE = "Back to move {}. This try does not count in the score."
PLAYING_ON = "This game does not count in the score. You can change the opponent, and play on."
HURRIED = "The server is busy, so the expert thought for less time."


def look_at(game: SavedGame, archive: Archive, move: int | None = None) -> Look:
    """Return the review of one of a person's saved games, if it may have one."""
    if not game.record.may_be_coached:
        raise RefusedError("That game is still on, by link. It can be reviewed when it ends.")
    if not game.record.moves:
        raise RefusedError("No move was made in that game, so there is nothing to review.")
    record = archive.from_own_side(game)
    return Look(record, game, record.seats.here, move)


class Playing:
    """A series of games, with the coach at its side."""

    def __init__(self, series: Series, context: Context) -> None:
        self.series = series
        self._archive, self._rng, self._words = context
        self._now = self._new_moment(Coaching(series.record.position, self._archive))
        self._left: HeldGame | None = None  # unfinished, and played more lately than this one
        self._looked_at: object = None  # what `_left` and the level were last looked up for
        self.refresh()

    @property
    def subject(self) -> str:
        return self.series.game.saved.token

    def refresh(self) -> None:
        series, archive = self.series, self._archive
        if (state := (self.subject, archive.store.changes)) != self._looked_at:
            self._looked_at = state
            series.adapt_the_level()
            last = archive.played_last()
            self._left = last if last and last.saved.token != self.subject else None
        if not self._now.is_now(series):
            reply, self._now = self._now.reply, self._new_moment(self._now.coaching)
            if reply and reply.hurried and series.record.computer == Level.EXPERT:
                self._now.notice = HURRIED
        now, record = self._now, series.record
        if now.review:
            now.review.refresh()
        elif record.to_move is None:
            now.review = Review(record, archive, series.game.saved)
            now.climb = archive.ladder.climb(self.subject) if record.rung else None

    def view(self) -> View:
        record, now, note, words = self.series.record, self._now, self._note(), self._words
        you = None if isinstance(record.seats.opponent, Friend) else record.seats.mark
        part = presenting.game_part(record, you, record.to_move, self.series.tally(), words)
        part = presenting.with_a_climb(part, now.climb)._replace(
            showing_values=now.coaching.showing_values
        )
        if now.review:
            part = part._replace(moves=presenting.move_list(record, words, now.review.steps))
        scene = Scene(record.position, record.last, record.to_move in record.seats.people)
        scene = now.coaching.drawn(scene, note)
        remark = presenting.remark(note, scene, words, prompt=self._prompt())
        return View(part, scene, presenting.headline(record, part), remark, self.actions())

    def actions(self) -> tuple[Action, ...]:
        """Return the buttons, the likeliest first. They stay put while the computer thinks."""
        record, review = self.series.record, self._now.review
        on, people = record.to_move is not None, record.seats.people
        return offered(
            (Action.NEW_GAME, not on),
            (Action.HINT, on),
            (Action.VALUES, on),
            (Action.REVIEW, record.moves),
            (Action.UNDO, record.has_moved(people)),
            (Action.NEW_GAME, on),
            (Action.RETRY, review and review.retry_from(people)),
            (Action.RESUME, self._to_resume()),
        )

    def apply(self, command: Command) -> Command | None:
        series, record, now = self.series, self.series.record, self._now
        people = record.seats.people
        if isinstance(command, Action) and command not in (*self.actions(), Action.ANALYSE):
            raise refusal(command)
        match command:
            case Action.HINT if now.reply:
                raise RefusedError("It is not your turn.")
            case _ if now.coaching.handles(command):
                pass
            case Play():
                series.play(command, people)
                self._left = None
            case Action.UNDO:
                self._undo()
            case Action.REVIEW:
                return Look(record, series.game.saved, people)
            case ShowMove(number) if Action.REVIEW in self.actions():
                return Look(record, series.game.saved, people, number)
            case Action.RETRY if now.review and (before := now.review.retry_from(people)):
                return Retry(before)
            case Action.RESUME if left := self._to_resume():
                return Resume(left)
            case Action.ANALYSE:
                return OpenStudy()
            case Open(game_id):
                return self._open(game_id)
            case Action.NEW_GAME | NewGame():
                series.new_game(command if isinstance(command, NewGame) else None)
            case Change(choices):
                self._change(choices)
            case Resume(game):
                series.resume(game)
            case Retry(start):
                self._practise(start, start.seats, BACK_TO_A_MOVE.format(len(start.moves) + 1))
            case PlayOn(start, mark):
                self._practise(start, series.settings.seats._replace(mark=mark), PLAYING_ON)
            case _:
                raise refusal(command)
        return None

    def task(self) -> Task[Any] | None:
        now = self._now
        return now.review.task(VERDICT) if now.review else now.reply or now.coaching.task()

    def _new_moment(self, coaching: Coaching) -> Moment:
        seconds = self.series.settings.limits.thinking or THINKING_SECONDS
        coaching = coaching.moved_to(self.series.record.position, seconds)
        return Moment(self.series, coaching, seconds, self._rng)

    def _note(self) -> Note:
        """Return a hint, the verdict on a finished game, or a word from the session."""
        record, now, left = self.series.record, self._now, self._to_resume()
        if now.coaching.has_a_hint:
            return notes.hint_note(record.position, now.coaching.found, self._words)
        if now.notice:
            return Note(now.notice)
        if now.review and now.review.is_done(VERDICT):
            return game_notes.verdict(record, now.review.steps, self._words, record.seats.people)
        if left:
            game = f"{left.record.board.name} against {presenting.rival_of(left.record)}"
            return Note(f"Your game of {game} is kept in History.")
        return Note()

    def _prompt(self) -> str:
        """Return what the coach's place says while there is no note."""
        record = self.series.record
        if (record.to_move is None or not record.board.is_solved) and self.task():
            return presenting.THINKING
        goal = self._words.goal(record.board)
        return "" if record.to_move is None else f"{self.series.toss_told} {goal}".strip()

    def _to_resume(self) -> HeldGame | None:
        """Return an unfinished game to offer: the one played last, or one left for practice."""
        record = self.series.record
        left = self._left or (None if record.was_played and record.to_move else self.series.put_by)
        return left if left and self._archive.can_resume(left.record) else None

    def _open(self, game_id: int) -> Command:
        game = self._archive.game(game_id)
        if game is None:
            raise RefusedError(" ".join(self._archive.warnings) or f"There is no game {game_id}.")
        if self._archive.can_resume(game.record):
            return Resume(game)
        return look_at(game.saved, self._archive)

    def _undo(self) -> None:
        """Take a move back. If that reopens a game, it is still between those who played it."""
        series, seats = self.series, self.series.settings.seats
        series.save(series.record.take_back(series.record.seats.people))
        if series.settings.board != series.record.board or series.record.practice:
            return
        series.resume(series.game)
        if series.settings.seats != seats:
            self._say(f"This is still the game of {series.record.seats}.")

    def _change(self, choices: Choices) -> None:
        """Change the settings, and say so if another person is now playing."""
        series, before = self.series, self.series.settings.seats.name
        series.change(choices)
        name, is_shared = series.settings.seats.name, self._archive.person == OWNER
        if series.record.rung and is_shared and not same_name(name, before):
            level = self._archive.ladder.level(name, series.settings.board)
            if before != NAMELESS or level != series.record.rung:
                self._say(f"Hello, {name}! Your level is {level}.")

    def _practise(self, start: Record, seats: Seats, notice: str) -> None:
        """Begin a game that does not count, part of the way through another."""
        seats = seats._replace(name=self.series.settings.seats.name)
        if not self._archive.can_play(seats.opponent) or not plays(seats.opponent, start.board):
            seats = seats._replace(opponent=STAND_IN, opponent_name=STAND_IN)
        self.series.practise(start._replace(seats=seats))
        self._say(notice)

    def _say(self, notice: str) -> None:
        """Put a word in the coach's place, until the next move."""
        self.refresh()
        self._now.notice = notice
